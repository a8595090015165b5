// "Accepted" stands only beside what casts no doubt on it.
import assert from "node:assert/strict";
import { isDecided } from "../../lib/adr/read/links.ts";
import { BODY, first, read, withHead } from "../support/adr.ts";

const withStatus = (text) => withHead(`## Status\n\n${text}`);
const withMatter = (matter, head = "") =>
  first({ "0001-a.md": `---\n${matter}\n---\n# A\n\n${head}${BODY}` });
const history = (...steps) =>
  `| Date | Status |\n|-|-|\n${steps.map((step) => `| ${step.replace(" ", " | ")} |`).join("\n")}`;

function assertInDoubt(texts, recordOf) {
  const misread = texts.filter((text) => {
    const record = recordOf(text);
    return record.status !== "unknown" || isDecided(record) ||
      !/^\d+: the status .*; imported as an open topic/.test(record.said);
  });
  assert.deepEqual(misread, []);
}

Deno.test("an acceptance that is ended, denied or conditional is unknown and reported", () => {
  assertInDoubt([
    "Accepted (2021), withdrawn (2023)",
    "Accepted but later abandoned",
    "Accepted, then rolled back",
    "Was accepted, no longer applies",
    "Accepted - OUTDATED",
    "Accepted (suspended)",
    "Akzeptiert (nicht mehr gültig)",
    "Accepté puis annulé",
    "Done reviewing, rejected",
    "Accepted: no",
    "Accepted: false",
    "Accepted in principle; final vote next week",
    "Accepted\n\nNo longer in effect since March 2024.",
    "Accepted\n\n> **Note:** ADR-0002 replaces this decision.",
    "Accepted\n\nActive: no",
    "Accepted\n\nUnder review",
    "Accepted\n\nOn hold",
    "Conditionally accepted",
    "Originally accepted",
    "承認済み（現在は無効）",
  ], withStatus);
});

Deno.test("a sign, a question or an ending that is no status puts an acceptance in doubt", () => {
  assertInDoubt([
    "Accepted (mothballed)",
    "Accepted In Theory",
    "Accepted until the merger",
    "Accepted (2019–2021)",
    "Accepted ❌",
    "Accepted. We moved to Kafka in 2023.",
    "Accepted. The rollout was halted.",
    "Accepted\n\nIs this still true?",
    "Accepted\n\nSee ADR-2 instead",
    "Accepted → ADR-2",
    "Hyväksytty, myöhemmin kumottu",
  ], withStatus);
});

Deno.test("a condition of any length puts an acceptance in doubt", () => {
  assertInDoubt([
    "Accepted on condition that the benchmark passes",
    "Accepted, contingent on funding",
    "Accepted, assuming the budget is approved",
    "Accepted, provided that the security team agrees to the new data flow before the launch",
    "Accepted, pending a benchmark",
    "Accepted. This decision is subject to the outcome of the audit in the spring.",
    "Akzeptiert, vorbehaltlich der Zustimmung des Vorstands im nächsten Quartal",
    "Accepté sous réserve du budget",
    "Aceptado, siempre que el equipo de seguridad lo apruebe",
    "条件付き承認",
  ], withStatus);
});

Deno.test("a harmless remark leaves it accepted in every language", () => {
  const misread = [
    "Accepted (2024-01-02), later amended by [ADR-2](0002-streams.md)",
    "Accepted (amended 2024-06-01: the old limit was removed from section 3)",
    "Accepted (phase 2 deferred)",
    "Accepted\n\nThe notion of partner tasks is no longer relevant after the split.",
    "Accepted\n\nRelates to ADR-2. The model\nproposed in this record gives a way to define trust.",
    "Partially implemented in [#12](https://example.com/12) and [#34](https://example.com/34)",
    "Akzeptiert (ergänzt am 04.03.2021, siehe Protokoll)",
    "Accepté (complété par l'ADR 2)",
    "Aceptada (ampliada en marzo con el apartado de reintentos)",
    "Aceito — revisado após a reunião de arquitetura",
    "Принято (дополнено 2021-03-04)",
    "已接受（2021-03-04，后由 ADR-2 修订）",
    "承認（2021年3月4日、一部追記あり）",
    "승인 (2021-03-04 개정)",
  ].filter((text) => withStatus(text).status !== "accepted");
  assert.deepEqual(misread, []);
});

Deno.test("a later section called Status does not undo the header, unless it states one", () => {
  const below = (section) =>
    first({ "0001-a.md": `# A\n\nStatus: Implemented${BODY}\n${section}\n` }).status;
  assert.equal(below("### Status\n\nThis call tells how far a valve is open."), "accepted");
  assert.equal(below("### Status\n\nPending"), "accepted");
  assert.equal(below("## Status\n\nTwo of the five services have moved."), "accepted");
  assert.equal(below("## Status\n\nDeprecated"), "deprecated");
});

Deno.test("the approval's date is taken from a list, and other labels give a date too", () => {
  for (
    const head of [
      "- Date(s):\n  - Drafted: 2024-02-01\n  - Approved: 2024-05-20",
      "Date: 2024-02-01 (proposed), 2024-05-20 (accepted)",
      "Date: 2024-05-20 (proposed); 2024-08-01 (implemented)",
      "Date started: 2024-02-01\nDate accepted: 2024-05-20",
      "Date started: 2024-05-20\nDate revised: 2024-08-01",
      "## Version history\n\n| Date | Change |\n|-|-|\n| 2024-05-20 | First |\n| 2024-06-01 | More |",
      "## Status\n\nAccepted at the planning day of 20 May 2024, with the whole team present",
    ]
  ) assert.equal(withHead(head).date, "2024-05-20", head);
});

Deno.test("a harmless form does not hide what follows it", () => {
  assertInDoubt([
    "Accepted by mistake",
    "Accepted by the board, later withdrawn",
    "Accepted by Ann but vetoed",
    "Accepted by the board before the platform changed",
    "Implemented in v2, then removed",
    "Accepted\n\nAmends ADR-2, but was never applied",
    "Accepted\n\nAmended by [2. Streams](0002-streams.md). We gave it up in May.",
    "Accepted\n\nDate: 2021-03-04 (withdrawn in May)",
    "Accepted. The whole approach is superseded by ADR-2.",
  ], withStatus);
});

Deno.test("a date, a decider, progress, a relation or a field leaves it accepted", () => {
  const misread = [
    "Accepted on 4th March 2021",
    "Accepted (Week 4, 2021-03-04)",
    "Accepted 2021-03-04 (proposed 2021-02-01)",
    "Accepted by Ann Lee, Bo Chen and @cy on 2021-03-04",
    "Accepted at the architecture review (PR #12, OPS-7)",
    "Akzeptiert am 04.03.2021 durch das Team",
    "Acceptée le 4 mars 2021",
    "承認済み（2021年3月4日）",
    "Accepted — implemented in `src/queue.ts`",
    "Accepted (Implementation Pending)",
    "Accepted, not yet implemented",
    "Accepted\n\nImplemented: yes",
    "Accepted. Implementation started. Some details still need to be polished.\n\nSpec version: 0.",
    "Accepted. Amends 0002 and 0003.",
    "Accepted\n\nAmends [2. Drop deprecated calls, not all](0002-streams.md)",
    "Accepted (see [the minutes](https://example.com/minutes))",
    "Accepted\n\nAuthor: Ann Lee\nDeciders: the board\nDeprecated: no",
    "Accepted\n\nProposed: 2021-02-01",
    "Draft\n\nAccepted",
  ].filter((text) => withStatus(text).status !== "accepted");
  assert.deepEqual(misread, []);
});

Deno.test("free text about the work leaves it accepted, with a report", () => {
  const misread = [
    "Accepted (M2 billing, 2021-03-04)",
    "Accepted (plan item 4), built in the second quarter",
    "Accepted (describes the existing queue)",
    "Accepted — **cut-over executed (round 3)**",
    "Accepted, recorded after the fact.",
    "Accepted, installation of the broker complete. Topics are being created one by one.",
    "Accepted. Retires the polling calls in `worker.ts`.",
    "Accepted, 4 March 2021. This decision settles the retry clause of the platform guide.",
    "Accepted, and applied across every service — no service in the codebase polls any more",
    "Accepted\n\nThe limits that the old notes held are kept in the handbook.",
  ].filter((text) => {
    const { status, said } = withStatus(text);
    return status !== "accepted" || !/imported as accepted; check/.test(said);
  });
  assert.deepEqual(misread, []);
  assertInDoubt([
    "Accepted (M2 billing). This decision does not hold for long.",
    "Accepted (M2 billing), obsolete",
    "Accepted (M2 billing)\n\nThe approach was abandoned when the vendor left the market.",
    "Accepted, subject to a load test",
    "Accepted (dropped from the roadmap)",
    "Akzeptiert (siehe Protokoll, zurückgenommen)",
  ], withStatus);
});

Deno.test("the dates of a history say which verdict holds, in either order", () => {
  for (
    const [steps, status, date] of [
      [["2020-01-01 Rejected", "2021-01-01 Accepted"], "accepted", "2021-01-01"],
      [["2020-01-01 On hold", "2021-01-01 Accepted"], "accepted", "2021-01-01"],
      [["2020-01-01 Accepted", "2021-01-01 Rejected"], "rejected"],
      [["2020-01-01 Accepted", "2022-01-01 On hold"], "deferred"],
      [["2020 Rejected", "2021 Accepted"], "accepted"],
    ]
  ) {
    for (const order of [steps, steps.toReversed()]) {
      const list = order.map((step) => `- ${step}`).join("\n");
      const labels = order.map((step) => step.replace(/(\S+) (.*)/, "- $2: $1")).join("\n");
      for (const text of [history(...order), list, labels]) {
        const record = withStatus(text);
        assert.equal(record.status, status, text);
        if (date) assert.deepEqual([record.date, record.said], [date, ""], text);
      }
    }
  }
  assertInDoubt([
    history("2020-01-01 Accepted", "2021-01-01 Proposed"),
    history("2020-01-01 Deprecated", "2021-01-01 Accepted"),
    history("2020 Rejected", "2020 Accepted"),
  ], withStatus);
});

Deno.test("a flag in the front matter is a status", () => {
  assert.equal(withMatter("draft: true").status, "proposed");
  for (const flag of ["deprecated: true", "deprecated: 2023-01-02"]) {
    const { status, said } = withMatter(`status: accepted\n${flag}`);
    assert.deepEqual([status, said.split("\n")[0]], [
      "deprecated",
      "2: also says accepted; imported as deprecated",
    ]);
  }
  assertInDoubt(
    ["status: accepted\ndraft: true", "status: accepted\nactive: false", "accepted: false"],
    withMatter,
  );
  const unset = withMatter("status: accepted\ndraft: false\ndeprecated: no\nimplemented: false");
  assert.deepEqual([unset.status, unset.said], ["accepted", ""]);
});

Deno.test("a plain acceptance in one place does not outweigh a doubt in another", () => {
  assertInDoubt([
    "Status: Accepted but later abandoned",
    "Status: On hold",
    "Status: Mothballed",
    "> ADR-2 replaces this decision.",
  ], (head) => withMatter("status: accepted", head));
  assert.equal(withHead("Status: Accepted\nNo longer in effect since May.").status, "deprecated");
});

Deno.test("a status that is struck out, or only a sign, is not taken for none", () => {
  assertInDoubt([
    "## Status\n\n~~Accepted~~",
    "## Status\n\n~~Accepted~~ 2021-03-04",
    "Status: <del>Accepted</del>",
    "~~Status: Accepted~~",
    "| Field | Value |\n|-|-|\n| Status | ~~Accepted~~ |",
    "Status: ❌",
    "Status: ?",
  ], withHead);
  assert.ok(isDecided(withHead("We use ~~cron~~ a queue.\n\n~~~\nx\n~~~")));
});

Deno.test("a file with no number is still a record when its acceptance is in doubt", () => {
  const { records } = read({ "queue.md": "# Queue\n\nStatus: Accepted (mothballed)\n" });
  assert.deepEqual(records.map(({ status }) => status), ["unknown"]);
});

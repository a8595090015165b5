// Statuses and dates that stand outside a status field, and the forms of logs and proposal folders.
import assert from "node:assert/strict";
import { isDecided } from "../../lib/adr/read/links.ts";
import { BODY, first, NEXT, read, withHead } from "../support/adr.ts";

const STREAMS = "0002-streams.md";
const withTail = (tail) => first({ "0001-a.md": `# A${BODY}\n${tail}\n`, ...NEXT });

Deno.test("a banner ends a record, whatever its old status says", () => {
  for (
    const [banner, status, next = ""] of [
      ["> **Superseded (2024-05-06).** Kept for the record.", "superseded"],
      ["> DEPRECATED: use the gateway", "deprecated"],
      [
        "> **Old text** — This ADR has been superseded by `0002-streams.md`.",
        "superseded",
        STREAMS,
      ],
      [":::warning\n\nThe proposal in this ADR was rejected!\n\n:::", "rejected"],
      ["This decision is no longer valid.", "deprecated"],
    ]
  ) {
    for (const old of ["", "Status: Accepted", "Status: Draft"]) {
      const found = withHead(`${banner}\n\n${old}`);
      assert.deepEqual([found.status, found.next], [status, next], `${banner} ${old}`);
    }
  }
  assert.equal(withTail("## Later\n\nThis ADR is deprecated, as we left.").status, "deprecated");
});

Deno.test("words that only look like a banner end nothing", () => {
  for (
    const head of [
      "Rejected: a cron job",
      "DEPRECATED: no",
      "This ADR is deprecated once the broker is gone.",
      "This ADR is superseded in part by ADR-2.",
      "An earlier draft of this ADR was rejected.",
      'Write "This ADR is deprecated" at the top.',
    ]
  ) assert.equal(withHead(`${head}\n\nStatus: Accepted`).status, "accepted", head);
  for (const tail of ["This decision was reversed twice.", "This ADR is superseded by ADR-XXXX."]) {
    assert.equal(withTail(tail).status, "unknown", tail);
  }
});

Deno.test("a wrapped sentence is read whole", () => {
  const part = withHead("## Status\n\nAccepted. Its rule on retries is\nsuperseded by ADR-2.");
  assert.deepEqual([part.status, part.next], ["accepted", ""]);
  assert.equal(withHead(`Status: Superseded in part by\n[ADR-2](${STREAMS})`).next, STREAMS);
});

Deno.test("an acceptance that waits for a person is no decision yet", () => {
  for (const text of ["Accepted, pending the lead's sign-off", "Approved (subject to review)"]) {
    const record = withHead(`Status: ${text}`);
    assert.deepEqual([record.status, isDecided(record)], ["unknown", false], text);
    assert.match(record.said, /"accepted" with a condition/);
  }
  for (const text of ["Accepted, pending rollout", "Accepted. The launch is pending approval"]) {
    assert.equal(withHead(`Status: ${text}`).status, "accepted", text);
  }
});

Deno.test("a checklist of statuses gives the ticked one, or a report", () => {
  const ticked = (mark) => withHead(`## Status\n\n- [ ] Decided\n- [${mark}] Decided against`);
  assert.equal(ticked("x").status, "rejected");
  assert.equal(isDecided(ticked(" ")), false);
  assert.match(ticked(" ").said, /the template's list/);
});

Deno.test("a status is found under other labels, in a badge, and at the end", () => {
  for (
    const [head, status, date] of [
      ["Stage: Draft", "proposed"],
      ["Stand: abgelehnt", "rejected"],
      ["Stage: 2", "unknown"],
      ["Status: Accepted\nDecision: Rejected", "accepted"],
      ["| Item | Value |\n|-|-|\n| Decision | Rejected |", "rejected"],
      ["| Status | Rejected |\n| Date | 2021-03-04 |", "rejected", "2021-03-04"],
      ["状态 Status: Rejected", "rejected"],
      ["Status: Active review", "proposed"],
      ["Approved by the board on 2021-03-04. It starts in May.", "accepted", "2021-03-04"],
      ['<img src="https://img.shields.io/badge/status-on_hold-grey">', "deferred"],
      ["![](https://img.shields.io/badge/Date-4_Mar_2021-blue)", "unknown", "2021-03-04"],
      [
        "Status: Replaced by ADR-2 (2022-01-02). Originally accepted 2021-03-04",
        "superseded",
        "2021-03-04",
      ],
    ]
  ) {
    const found = withHead(head);
    assert.deepEqual([found.status, found.date], [status, date], head);
  }
  const fields = "Status: Rejected\nDate: 2021-03-04";
  assert.equal(withTail(`## Sign-off\n\n${fields}`).status, "rejected");
  assert.equal(withTail(`## Option B\n\n${fields}`).status, "unknown");
});

Deno.test("a two-digit year is read only where its place is sure", () => {
  assert.equal(withHead("Date: 12/25/22").date, "2022-12-25");
  assert.equal(withHead("Date: 15/12/22", { dateOrder: "dmy" }).date, "2022-12-15");
  const { date, said } = withHead("Date: 15/12/22");
  assert.equal(date, undefined);
  assert.match(said, /--date-order settles it/);
});

Deno.test("a folder's name gives the status that a file lacks, or ends it", () => {
  const inFolder = (folder, head = "") =>
    first({ [`${folder}/0001-a.md`]: `# A\n\n${head}${BODY}` });
  assert.equal(inFolder("drafts").status, "proposed");
  assert.equal(inFolder("rfc").status, "unknown");
  assert.equal(inFolder("proposed", "Status: Accepted").status, "accepted");
  const { status, said } = inFolder("deprecated", "Status: Accepted");
  assert.deepEqual([status, said], ["deprecated", "3: also says accepted; imported as deprecated"]);
});

Deno.test("a successor is found in a hyphenated status, a title and a proposal's header", () => {
  assert.equal(withHead("Status: superseded-by-0002").next, STREAMS);
  assert.equal(withHead("ステータス: 廃止（ADR-2 により置換）").next, STREAMS);
  const tagged = first({ "0001-a.md": `# Use a queue — replaced by ADR-2${BODY}`, ...NEXT });
  assert.deepEqual([tagged.title, tagged.next], ["Use a queue", STREAMS]);
  const { next } = first({
    "pep-0007.rst": "PEP: 7\nTitle: Queues\nStatus: Superseded\nSuperseded-By: 12\n",
    "pep-0012.rst": "PEP: 12\nTitle: Streams\nStatus: Final\n",
  });
  assert.equal(next, "pep-0012.rst");
});

Deno.test("a log's entries are told from the numbered parts of one record", () => {
  const entries = (text) =>
    read({ "choices.md": text }).records.map(({ title, status, date }) => [title, status, date]);
  const log = "## 1. Poll\n\nDate: 2021-03-04\nStatus: Superseded (see #2)\n\n" +
    "## 2. Queue\n\nDate: 2022-05-06\nStatus: Accepted\n";
  assert.deepEqual(entries(log), [
    ["Poll", "superseded", "2021-03-04"],
    ["Queue", "accepted", "2022-05-06"],
  ]);
  assert.equal(first({ "choices.md": log }).next, "choices.md");
  assert.equal(entries(`# Orders\n\nStatus: Accepted\n\n${log}`).length, 1);
  assert.deepEqual(
    entries("## Decision 001: Poll (2021-03-04)\n\nx\n\n## Decision 002: Queue\n\nx"),
    [
      ["Poll (2021-03-04)", "unknown", "2021-03-04"],
      ["Queue", "unknown", undefined],
    ],
  );
});

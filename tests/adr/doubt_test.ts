// Records that invite a misreading: each is read rightly, or reported.
import assert from "node:assert/strict";
import { isDecided } from "../../lib/adr/read/links.ts";
import { BODY, first, NEXT, read, withHead } from "../support/adr.ts";

const withStatus = (text) => withHead(`## Status\n\n${text}`);

const STATUSES = {
  rejected:
    `不採用; 不承認; 採用しない; 不予采纳; 未通过的方案已否决; 불승인; 채택되지 않음; Não aceito;
    Non accettato; Niet geaccepteerd; Не принято; No aceptado; Inte godkänd; Wasn't approved;
    Rejected (first accepted in May)`,
  proposed: `未承認; 承認待ち; 未采纳; 待批准; 尚未接受; 승인 대기; 미승인; Ainda não aprovado;
    Pendiente de ser aprobado; Not accepted yet; Hasn't been approved yet; In consideration;
    Last Call; Draft (-> Approved); Experimental; Needs approval; Draft, to be accepted in May; Em análise`,
  deferred: "Stagnant; Shelved",
  deprecated: "承認取り消し; Historical; This is no longer in force",
  accepted:
    `承認済み; 採用中; 已接受; 已完成; 승인됨; 承認（条件あり）; ✅ Completed; Partially implemented;
    This ADR was formally accepted; Discussed and agreed; Amended by ADR-2: the queue\nis now a draft table; Vedtatt; Εγκρίθηκε (Accepted);
    Accepted / Implemented; Accepted, not implemented; Accepted\n\nAmends ADR-2, a draft;
    Accepted\n\nWhy not sooner?`,
  superseded: `Overridden by ADR-2; Merged into ADR-2; Supersed by ADR-2; Заменён ADR-2;
    Sostituito da ADR-2; Vervangen door ADR-2; Accepted | Superseded by ADR-2;
    Accepted. Superseded entirely by ADR-2; Proposed\n\nSuperseded by ADR-2;
    Superseded. See ADR-2; Superseded → ADR-2; ADR-2 により置換`,
};

for (const [expected, texts] of Object.entries(STATUSES)) {
  Deno.test(`the ways to say ${expected}`, () => {
    const next = expected === "superseded" ? "0002-streams.md" : "";
    const misread = texts.split(/;\s+/).map((text) => ({ ...withStatus(text), text }))
      .filter((found) => found.status !== expected || found.next !== next || found.said !== "");
    assert.deepEqual(misread.map(({ text, status, said }) => [text, status, said]), []);
  });
}

Deno.test("a status that cannot be read is reported, and is no decision", () => {
  for (
    const text of [
      "> Accepted or Rejected",
      "Proposed / Accepted",
      "Angenommen oder Abgelehnt",
      "- Accepted\n- Rejected",
      "Sizing completed. Load test in spring",
      "The budget is approved",
      "Will be accepted after the load test",
      "Accepted if the load test passes",
      "Accepted?",
      "Mulling\n\nThe first half is done. Agreed so far: nothing",
      "Δεν accepted",
      "承認者募集",
      "TBD",
    ]
  ) {
    const record = withStatus(text);
    assert.deepEqual([record.status, isDecided(record)], ["unknown", false], text);
    assert.match(record.said, /^5: the status is/, text);
  }
  assert.ok(isDecided(withStatus("Amends ADR-2")));
});

Deno.test("two statuses that disagree are reported, and an ended record is not accepted", () => {
  const { status, said } = first({
    "0001-a.md": `---\nstatus: accepted\n---\n# A\n\nStatus: Rejected${BODY}`,
  });
  assert.deepEqual([status, said], ["rejected", "2: also says accepted; imported as rejected"]);
});

Deno.test("a stale link yields to better evidence", () => {
  const successor = (status, third = "") =>
    first({
      "0001-queue.md": `# 1. Use a queue\n\nStatus: Superseded by ${status}${BODY}`,
      ...NEXT,
      "0003-batch-nightly.md": `# ADR003: Batch at night\n\nStatus: Accepted\n${third}${BODY}`,
    });
  for (
    const [status, third] of [
      ["[ADR 2](0002-batch-nightly.html)"],
      ["[2. Batch at night](0002-old-name.md)"],
      ["[ADR 2](0002-old-name.md)", "Supersedes: ADR-1"],
      ["[AD003: Batches](ADR003-old-name.md)"],
      ["[the new plan](0003-old-name.md)"],
    ]
  ) assert.equal(successor(status, third).next, "0003-batch-nightly.md", status);

  const disputed = successor("ADR-2", "Supersedes: ADR-1");
  assert.equal(disputed.next, "0002-streams.md");
  assert.match(disputed.said, /0003-batch-nightly.md also says that it supersedes this/);
  const twice = successor("ADR-2\nSuperseded by: ADR-3", "Supersedes: ADR-1");
  assert.equal(twice.next, "0003-batch-nightly.md");
  assert.match(twice.said, /also names 0002-streams.md/);
});

Deno.test("a link that is given as background is no successor", () => {
  for (
    const text of [
      "Superseded. See [ADR-2](0002-streams.md) for background.",
      "Superseded (for context, see ADR-2 and its history)",
      "Superseded by the vendor's service (background: ADR-2)",
      "Superseded\n\nAmends [2. Use streams](0002-streams.md)",
      "Superseded\n\nThe load was first measured in [ADR-2](0002-streams.md).",
    ]
  ) {
    const { status, next, said } = withStatus(text);
    assert.deepEqual([status, next], ["superseded", ""], text);
    assert.match(said, /its successor is not one record/);
  }
  assert.equal(
    withStatus("Superseded by [Bounded context](0002-streams.md)").next,
    "0002-streams.md",
  );
});

Deno.test("a title is found in its other forms, or its absence is reported", () => {
  for (
    const top of [
      "#\u00A01. Use a queue",
      "#\u30001．Use a queue",
      "#1. Use a queue",
      "\u200B# 1 Use a queue",
      '<h1 align="center">Use a queue</h1>',
      "# ADR-0001\n\n## Use a queue",
      "# Architecture Decision Record (ADR)\n\nUse a queue",
      "**ADR 1: Use a queue**",
      "# Architectural decision record (ADR) 001: Use a queue",
      "# ADR-2021-001: Use a queue",
    ]
  ) {
    const { title, said } = first({ "0001-a.md": `${top}\n\nStatus: Accepted${BODY}` });
    assert.deepEqual([title, said], ["Use a queue", ""], top);
  }
  assert.match(first({ "0001-a.md": BODY }).said, /^1: no title was found/);
});

Deno.test("a date below a closing rule is read, and one under another label is reported", () => {
  const footer = first({ "0001-a.md": `# A${BODY}\n---\n\n**Date**: 2021-03-04\n` });
  assert.equal(footer.date, "2021-03-04");
  for (const head of ["Last updated: 2021-03-04", "Meeting: 4 March 2021"]) {
    const { date, said } = withHead(head);
    assert.deepEqual([date, said], [undefined, "3: this date may not be the decision's; left out"]);
  }
});

Deno.test("an index named ADR.md has no companions, and a filled-in template is a record", () => {
  const record = `# Keep a log\n\nStatus: Accepted\nDate: 2021-03-04${BODY}`;
  for (const folder of ["", "docs/"]) {
    const { records, skipped } = read({
      [`${folder}ADR.md`]: "# Decisions\n\nOne to a file.",
      [`${folder}keep-a-log.md`]: record,
      [`${folder}0000-adr-template.md`]: record,
      [`${folder}template.md`]: record,
    });
    assert.equal(records.length, 2);
    assert.deepEqual(skipped.map(({ reason }) => reason), ["index", "template"]);
  }
  assert.equal(read({ "ADR.md": record, "0001-log.md": record }).records.length, 2);
});

Deno.test("the reason for a rejection is found beside the status or in a field", () => {
  for (
    const head of [
      "## Status\n\nRejected\n\nIt costs too much.",
      "Status: Rejected: It costs too much.",
      "Status: Rejected on 2021-03-04 — It costs too much.",
      "Status: Rejected (It costs too much.)",
      "Status: Rejected\n\n## Reason for rejection\n\nIt costs too much.",
    ]
  ) assert.equal(withHead(head).statusReason, "It costs too much.", head);
  for (const status of ["Rejected", "Rejected (2021-03-04)", "Proposed\n\nRejected"]) {
    assert.equal(withStatus(status).statusReason, undefined, status);
  }
});

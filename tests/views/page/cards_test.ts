// What the cards say, in a real browser.
import assert from "node:assert/strict";
import {
  assertAccessible,
  assertShows,
  browserTest,
  cardOf,
  press,
  titles,
  unfold,
} from "../../support/browser.ts";
import { Lines, mixedLedger } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";

async function assertSideBySide(locator, count) {
  const boxes = await Promise.all((await locator.all()).map((each) => each.boundingBox()));
  assert.equal(boxes.length, count);
  assert.equal(new Set(boxes.map(({ y }) => y)).size, 1);
}

browserTest("a card leads with the commitment, and shows the whole record", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, ...is } = mixedLedger();
  const prepare = () => Date.now = () => Date.parse("2026-01-08T12:00:00Z");
  const page = await open(lines.writePage(repo), { prepare });
  await assertShows(page.getByRole("banner"), "generated; do not edit", "Open\n7", "Blockers\n1");
  await assertShows(page.getByRole("banner"), "Oldest open\n3 days", "run-2026-01-05a");
  assert.doesNotMatch(await cardOf(page, is.untriaged).innerText(), /review-ack|run-2026/);
  await cardOf(page, is.untriaged).getByText("Run and command").click();
  await assertShows(
    cardOf(page, is.untriaged),
    ...["needs sign-off", "Tier 1 choice", "irreversible", "worker", "3 days ago"],
    ...["Acking commits you to", "Keep billing data in Postgres", "Running one more service."],
    ...["The café reports need joins", "What's decided", "We use Postgres.", "SQLite", "DynamoDB"],
    ...[
      "db/pool.ts:12",
      "docs/storage.md#choice",
      "run-2026-01-05a",
      `decisionctl review-ack ${is.untriaged.id}`,
    ],
  );
  await cardOf(page, is.untriaged).getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied").waitFor();
  const copied = await page.evaluate("navigator.clipboard.readText()");
  assert.equal(copied, `decisionctl review-ack ${is.untriaged.id}`);

  await assertShows(cardOf(page, is.blocker), "needs answer", "Owner", "legal");
  await assertShows(
    cardOf(page, is.flagged),
    "needs attention",
    "No timeout is named",
    "Never retry",
  );
  await assertShows(cardOf(page, is.sound), "needs sign-off", "Advisor: sound.");

  await press(page, "8");
  await assertShows(
    await unfold(page, is.old),
    "superseded",
    "Fine for the beta",
    "Short sessions",
  );
  assert.doesNotMatch(await cardOf(page, is.old).innerText(), /review-ack/);
  await assertShows(await unfold(page, is.notable), "価格の読み込みが遅い");
  assert.doesNotMatch(await cardOf(page, is.routine).innerText(), /It is short|re-score/);
  await cardOf(page, is.underscored).getByText("re-score", { exact: true }).click();
  await assertShows(cardOf(page, is.underscored), "sensitive path: auth/guard.ts");
});

browserTest("a successor stands beside the old rule and its rival, with branches", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, rival, other } = mixedLedger();
  const branches = new Map([[rival.id, ["short", "main"]], [other.id, ["sliding-branch"]]]);
  const page = await open(lines.writePage(repo, { branches, covers: ["worktrees"] }), {
    hash: `#${rival.id}`,
  });
  await assertShows(
    cardOf(page, rival),
    ...["competing", "short", "main", "Replaces", "after 30 days", "after 12 hours"],
    ...["Competes with", "Expire idle sessions", "sliding-branch"],
  );
  await assertSideBySide(cardOf(page, rival).locator(".rule-box"), 3);
  await press(page, "a");
  const command = await page.locator("#batch-command").textContent();
  assert.match(command, /\| decisionctl review --worktrees --batch -$/);
  await cardOf(page, rival).getByText("Run and command").click();
  await assertShows(cardOf(page, rival), `decisionctl review-ack ${rival.id} --choose --worktrees`);
});

browserTest("on a phone no line starts with a dot, and the command is whole", async (open) => {
  using repo = await Repo.create({ init: false });
  const lines = new Lines();
  lines.record(1, "Wrapped", { agent: "an-agent-whose-name-fills-most-of-a-line" });
  const page = await open(lines.writePage(repo));
  await page.setViewportSize({ width: 390, height: 800 });
  const meta = page.locator(".meta");
  const { x, y, height } = await meta.boundingBox();
  assert.ok(height > 30, "the facts wrap");
  const lineStarts = () => page.screenshot({ clip: { x: 0, y, width: x + 24, height } });
  const withDots = await lineStarts();
  await page.evaluate(`document.styleSheets[0]
    .insertRule(".meta > ::before { visibility: hidden }")`);
  assert.ok(withDots.equals(await lineStarts()));
  const isCut = (code) => code.scrollWidth > code.clientWidth;
  assert.equal(await page.locator(".command code").evaluate(isCut), false);
});

browserTest("a chain is queued once, and says when the old rule still binds", async (open) => {
  using repo = await Repo.create({ init: false });
  const lines = new Lines();
  const first = lines.record(1, "First", { constraint: "Rule one" });
  const second = lines.record(1, "Second", { constraint: "Rule two", supersedes: first.id });
  const third = lines.record(1, "Third", { constraint: "Rule three", supersedes: second.id });
  const signed = lines.record(1, "Signed", { constraint: "Signed rule" });
  lines.ack(signed);
  lines.ruling(signed, "amend", { reason: "Narrower", attributes: { scope: ["billing/**"] } });
  const routine = lines.record(3, "Drop it", { supersedes: signed.id, constraint: "Weak rule" });
  const page = await open(lines.writePage(repo));
  assert.deepEqual(await titles(page), ["Third", "Drop it"]);
  await assertShows(cardOf(page, third), "Rule two", "Rule three", "Earlier", "Rule one");
  await assertShows(cardOf(page, routine), "still binds", "Signed rule", "billing/**");
  await assertShows(cardOf(page, routine), "commits you", "Weak rule", "will not bind");

  await cardOf(page, third).getByRole("link", { name: "First" }).click();
  await page.locator(`[id="${first.id}"][aria-current]`).waitFor();
});

browserTest("a card leads with the rules that acking ends, and those that stay", async (open) => {
  using repo = await Repo.create({ init: false });
  const lines = new Lines();
  const [ended, staying, displaced] = ["Ended", "Staying", "Displaced"].map((name) => {
    const rule = lines.record(1, name, { constraint: `${name} rule` });
    lines.ack(rule);
    return rule;
  });
  const after = (tier, { id }) => lines.record(tier, `Tier ${tier} step`, { supersedes: id });
  const rejected = after(1, staying);
  lines.ruling(rejected, "reject", { reason: "No" });
  const cases = [
    [after(3, after(3, ended)), /^Acking ends this rule.*\s+Ended rule/],
    [after(1, rejected), /^Still binds.*\s+Staying rule[^]*Follows a rejected decision/],
    [after(1, after(1, displaced)), /^Signed earlier.*\s+Displaced rule/],
  ];
  const page = await open(lines.writePage(repo));
  for (const [record, lead] of cases) {
    const text = await cardOf(page, record).locator(".card-body").innerText();
    assert.match(text, lead);
    assert.doesNotMatch(text, /Earlier in this chain/);
  }
  await assertAccessible(page);
});

browserTest("a rule under review shows its case, and a challenge outlasts a keep", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, reviewed, fire } = mixedLedger();
  const page = await open(lines.writePage(repo), { hash: `#${reviewed.id}` });
  const card = cardOf(page, reviewed);
  await assertShows(
    card,
    ...["under review", "Slow for a week", "p95 > 300", "Add no search service", "No incident"],
    ...["ops log", "p95 is 480 ms", "Only the largest tenant", "Keep", "Retire", "Revise"],
  );
  await assertSideBySide(card.locator(".evidence"), 3);

  lines.ruling(reviewed, "keep", { reason: "An index fixed it", settles: [fire.id] });
  lines.writePage(repo);
  await page.reload();
  await assertShows(
    card,
    ...["acknowledged", "Recorded", "Acknowledged", "Supports", "Challenges", "p95 is 480 ms"],
    ...["Narrows", "Trigger fired", "Kept", "An index fixed it"],
  );
});

browserTest("topics have a part of their own, where no key gives a verdict", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(mixedLedger().lines.writePage(repo));
  await press(page, "j");
  assert.doesNotMatch(await page.locator("main").innerText(), /Shard orders/);
  await page.getByRole("link", { name: "Topics 1" }).click();
  await page.getByText("Shard orders").waitFor();
  await assertShows(page.locator("main"), "never bind", "Deferred", "Resume when", "50M rows");
  await press(page, "a");
  assert.equal(await page.locator("#tray .entries li").count(), 0);
});

browserTest("text that looks like markup stays text in every field", async (open) => {
  using repo = await Repo.create({ init: false });
  const text = '</script><script>ran=1</script><!--<img src=x onerror="ran=1">&amp;';
  const lines = new Lines();
  const fields = { agent: text, why: text, constraint: text, briefing: text, owner: text };
  const old = lines.record(1, text, fields);
  const record = lines.record(1, text, {
    ...fields,
    supersedes: old.id,
    alternatives: [text, "safe\u202eexe.txt"],
    detail: { file: text, anchor: text },
    code_refs: [{ file: text }],
  });
  lines.ack(record, text);
  lines.advise(record, "needs_attention", text);
  lines.event(record, "annotate", { attributes: { tags: [text], triggers: [text] } });
  lines.event(record, "evidence", { stance: "challenges", text, source: text, by: text });
  lines.event(record, "fire", { reason: text, trigger: text });
  lines.topic({ title: text, context: text, reason: text });
  lines.files['.decisions/active/<img src=x onerror="ran=1">.jsonl'] = [];

  const page = await open(lines.writePage(repo, { branches: new Map([[record.id, [text]]]) }));
  assert.deepEqual(await titles(page), [text]);
  await assertShows(cardOf(page, record), "safe\\u202eexe.txt");
  await page.getByRole("link", { name: "Topics" }).click();
  await page.locator(".topic").waitFor();
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("script").count(), 5);
  assert.equal(await page.evaluate("globalThis.ran"), undefined);
});

browserTest("a long list is drawn as it is needed, and a link reaches any card", async (open) => {
  using repo = await Repo.create({ init: false });
  const lines = new Lines();
  const records = Array.from({ length: 300 }, (_, index) => lines.record(1, `Rule ${index}`));
  const path = lines.writePage(repo);
  const page = await open(path);
  const drawn = await page.locator(".card").count();
  assert.ok(drawn < 100);
  await cardOf(page, records[drawn - 1]).scrollIntoViewIfNeeded();
  await cardOf(page, records[drawn]).waitFor();

  const linked = await open(path, { hash: `#${records[280].id}` });
  const current = linked.locator(".card[aria-current] h3");
  assert.equal(await current.textContent(), "Rule 280");
  await press(linked, "k");
  assert.equal(await current.textContent(), "Rule 279");
  await press(linked, "j", "j");
  assert.equal(await current.textContent(), "Rule 281");
});

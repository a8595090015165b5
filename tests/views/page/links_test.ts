// Following links, coming back, and reading, in a real browser.
import assert from "node:assert/strict";
import {
  assertShows,
  browserTest,
  cardOf,
  currentTitle,
  filterButton,
  press,
  titles,
  unfold,
} from "../../support/browser.ts";
import { short } from "../../support/hooks.ts";
import { Lines, pendingRules } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";

browserTest("Back restores the filter, the search and the place", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines } = pendingRules(30);
  const old = lines.record(2, "Old way");
  const successor = lines.record(1, "Rule 30", { supersedes: old.id });
  const page = await open(lines.writePage(repo));
  for (const query of ["", "rule"]) {
    await page.getByRole("searchbox").fill(query);
    await filterButton(page, "Tier 1").click();
    await page.evaluate((id) => location.hash = id, successor.id);
    const link = cardOf(page, successor).getByRole("link", { name: "Old way" });
    await link.scrollIntoViewIfNeeded();
    const before = await link.boundingBox();
    await link.click();
    assert.equal(await currentTitle(page), "Old way");

    await page.goBack();
    await page.locator(`[id="${successor.id}"][aria-current]`).waitFor();
    assert.equal(await filterButton(page, "Tier 1").getAttribute("aria-pressed"), "true");
    assert.equal(await page.getByRole("searchbox").inputValue(), query);
    const { y } = await link.boundingBox();
    assert.ok(Math.abs(y - before.y) < 2, `${query}: ${y}, and before ${before.y}`);
    await page.getByRole("link", { name: "Decisions" }).click();
  }
});

browserTest("a short link shows its decision or topic, or says why not", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines } = pendingRules(2);
  const archived = (tier, summary) =>
    lines.record(tier, summary, { run: "run-2025-12-01a" }, "archive/2025-12");
  const [rule, routine] = [archived(1, "Archived rule"), archived(3, "Routine")];
  lines.ack(rule);
  const topic = lines.topic({ title: "Shard orders", status: "deferred", until: "50M rows" });
  const path = lines.writePage(repo);
  for (const { id, summary } of [rule, routine]) {
    assert.equal(await currentTitle(await open(path, { hash: `#${short(id)}` })), summary);
  }
  const page = await open(path, { hash: `#${topic.id.slice(2, 10)}` });
  assert.equal(await currentTitle(page), "Shard orders");
  assert.equal(await cardOf(page, topic).getByRole("link").getAttribute("href"), `#${topic.id}`);

  const missing = await open(path, { hash: "#0123abcd" });
  await assertShows(missing.getByRole("alert"), "is not on this page", "another branch");
  assert.equal(await missing.locator(".card[aria-current]").count(), 0);
});

browserTest("an imported ADR has its own date, and a verdict the reader's day", async (open) => {
  using repo = await Repo.create();
  repo.write(
    "doc/adr/0001-use-queues.md",
    "# 1. Use queues\n\nDate: 2019-03-04\n\n## Status\n\nAccepted\n\n## Decision\n\nQueues.\n",
  );
  await repo.ok("adr", "import", "doc/adr");
  const lines = new Lines();
  const rule = lines.record(1, "Refused");
  lines.ruling(rule, "reject", { reason: "No", ts: "2026-01-06T03:00:00Z" });
  const page = await open(await lines.generate(repo), { timezoneId: "America/Los_Angeles" });
  await filterButton(page, "All").click();
  await assertShows(
    page.locator(".card", { hasText: "Use queues" }).locator(".meta"),
    "2019-03-04",
  );
  await filterButton(page, "Rejected").click();
  assert.deepEqual(await titles(page), ["Refused"]);
  await assertShows(await unfold(page, rule), "Rejected by lead on 2026-01-05");
});

browserTest("on a phone a table keeps its words whole, and help opens at its top", async (open) => {
  using repo = await Repo.create({ init: false });
  const lines = new Lines();
  const words = Array(6).fill("interoperability");
  const briefing = [words, words.map(() => "---"), words].map((row) => `|${row.join("|")}|`);
  lines.record(1, "Tabled", { briefing: briefing.join("\n") });
  const page = await open(lines.writePage(repo));
  await page.setViewportSize({ width: 360, height: 500 });
  const lineCounts = await page.locator("td").evaluateAll((cells) =>
    cells.map((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    })
  );
  assert.deepEqual(lineCounts, words.map(() => 1));
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);

  await press(page, "?");
  const isAtTop = (dialog) => dialog.scrollHeight > dialog.clientHeight && dialog.scrollTop === 0;
  assert.ok(await page.getByRole("dialog").evaluate(isAtTop));
});

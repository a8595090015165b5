// Nothing on a card or in the tray says "waived" of a waiver that lifts nothing.
import assert from "node:assert/strict";
import { assertShows, browserTest, cardOf, press } from "../../support/browser.ts";
import { lacks, says } from "../../support/observe.ts";
import { Repo } from "../../support/repo.ts";
import { review } from "../../support/terminal.ts";

async function ruleWithWaiver(repo) {
  const rule = await repo.record(1, { constraint: "No floats" });
  await repo.ok("ack", rule);
  const terms = ["--scope", "import/**", "--reason", "The bank", "--until", "2090-01-01"];
  const waiver = await repo.ok("waive", rule, "--agent", "api", ...terms);
  await repo.ok("generate");
  return { rule: { id: rule }, waiver: { id: waiver }, path: repo.path("review.html") };
}

function click(page, record, name) {
  return cardOf(page, record).getByRole("button", { name }).click();
}

browserTest("the waiver of a retired rule says that it lifts nothing", async (open) => {
  using repo = await Repo.create();
  const { rule, waiver, path } = await ruleWithWaiver(repo);
  await repo.ok("retire", rule.id, "--reason", "Gone");
  await repo.ok("generate");
  const page = await open(path, { hash: `#${waiver.id}` });
  const card = await cardOf(page, waiver).innerText();
  for (const shown of [card, await repo.ok("show", waiver.id)]) {
    says(shown, "This waiver lifts nothing", "its rule is retired");
  }
  for (const shown of [card, await review(repo, "q")]) lacks(shown, "binds everywhere else");
});

browserTest("a waiver is over once the browser's day is past its last", async (open) => {
  using repo = await Repo.create();
  const { rule, waiver, path } = await ruleWithWaiver(repo);
  const prepare = () => Date.now = () => Date.UTC(2090, 0, 2);
  const page = await open(path, { prepare });
  await press(page, "a");
  await assertShows(page.locator("#consequences"), "lifts nothing", "last day was 2090-01-01");
  lacks(await page.locator("#consequences").innerText(), "Waived");

  await repo.ok("ack", waiver.id);
  await repo.ok("generate");
  const hash = `#${rule.id}`;
  assert.match(await cardOf(await open(path, { hash }), rule).innerText(), /waived/i);
  assert.doesNotMatch(
    await cardOf(await open(path, { hash, prepare }), rule).innerText(),
    /waived/i,
  );
});

browserTest("the tray says when its own revision leaves a waiver nothing to lift", async (open) => {
  using repo = await Repo.create();
  const { rule, waiver, path } = await ruleWithWaiver(repo);
  const page = await open(path, { hash: `#${rule.id}` });
  await click(page, rule, "Revise");
  await page.keyboard.type(" in invoices\n");
  await click(page, waiver, "Acknowledge");
  const effects = page.locator("#consequences");
  await assertShows(effects, "Signed, but lifts nothing", "its rule is superseded");

  await page.setViewportSize({ width: 1440, height: 400 });
  assert.ok(await effects.evaluate((box) => box.scrollHeight <= box.clientHeight));
});

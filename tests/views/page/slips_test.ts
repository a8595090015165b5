// No verdict that the person did not mean, and no words lost.
import assert from "node:assert/strict";
import {
  assertShows,
  browserTest,
  cardOf,
  copyCommand,
  currentTitle,
  inTray,
  press,
  withNote,
} from "../../support/browser.ts";
import { mixedLedger, pendingRules } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";

/** Each entry of the command that the page would copy, as its verdict and its note. */
async function batched(page) {
  const pieces = (await copyCommand(page)).matchAll(/^'(.*)' \\$/gm);
  const { verdicts } = JSON.parse(Array.from(pieces, ([, piece]) => piece).join(""));
  return verdicts.map(({ verdict, note }) => [verdict, note]);
}

browserTest("a key never signs a card that has all but left the window", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, records } = pendingRules(20);
  const page = await open(lines.writePage(repo));
  await cardOf(page, records[0]).evaluate((card) => {
    scrollBy(0, card.getBoundingClientRect().bottom - 48);
    return new Promise((done) => addEventListener("scroll", done));
  });
  assert.equal(await currentTitle(page), "Rule 1");
  await press(page, "a");
  assert.deepEqual(await inTray(page), ["Rule 1"]);

  // The key comes before the page has heard of the scrolling.
  await page.evaluate(() => {
    scrollBy(0, 900);
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
  });
  assert.deepEqual(await inTray(page), ["Rule 1"]);
  await assertShows(page.locator("#toast"), "No verdict was given");
});

browserTest("keys act at once, at any pace", async (open) => {
  for (const delay of [0, 100, 450]) {
    using repo = await Repo.create({ init: false });
    const page = await open(pendingRules(3).lines.writePage(repo));
    await page.keyboard.type("arNo", { delay });
    await page.keyboard.type(", we must not\n");
    assert.deepEqual(await batched(page), [["ack", undefined], ["reject", "No, we must not"]]);
  }
});

browserTest(
  "a run of keys goes on after a choice, and stops at the end of the list",
  async (open) => {
    using repo = await Repo.create({ init: false });
    const { lines, rival } = mixedLedger();
    const page = await open(lines.writePage(repo), { hash: `#${rival.id}` });
    await press(page, "t", "j", "a", "a");
    await assertShows(page.locator("#toast"), "end of the list", "3 open cards have no verdict");
    await press(page, "a", "a");
    assert.deepEqual((await batched(page)).map(([kind]) => kind), ["ack", "ack", "ack", "reject"]);
    await assertShows(page.locator(".ending"), "end of the list", "u undoes any step");
  },
);

browserTest("no key replaces a verdict unasked, and undo brings the old one back", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(pendingRules(1).lines.writePage(repo));
  await withNote(page, "r", "No");
  await press(page, "a", "a", "a");
  await assertShows(page.getByRole("alert"), "You have chosen Reject", "with Acknowledge?");
  await press(page, "Enter", "Escape", "y");
  assert.deepEqual(await batched(page), [["reject", "No"]]);
  await press(page, "a", "y");
  assert.deepEqual(await batched(page), [["ack", undefined]]);
  await withNote(page, "v", " in billing");
  await press(page, "y");
  await page.reload();
  await press(page, "u", "u");
  assert.deepEqual(await batched(page), [["reject", "No"]]);
  await press(page, "u");
  assert.deepEqual(await inTray(page), []);
});

browserTest("a rival that a choice rejects is not signed unasked", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, rival } = mixedLedger();
  const page = await open(lines.writePage(repo), { hash: `#${rival.id}` });
  await press(page, "t", "k", "a");
  await assertShows(page.getByRole("alert"), "You have chosen Reject, “Sliding sessions”");
  assert.deepEqual(await inTray(page), ["Short sessions"]);
});

browserTest(
  "after a reload, typing goes on in the open form, which says what changed",
  async (open) => {
    using repo = await Repo.create({ init: false });
    const { lines, records } = pendingRules(12);
    const page = await open(lines.writePage(repo));
    await press(page, "a", ..."j".repeat(9), "r");
    await page.keyboard.type("half a");
    lines.advise(records[10], "needs_attention", "No timeout");
    lines.event(records[0], "evidence", { stance: "challenges", text: "It failed" });
    lines.brief(records[0], "Other words");
    lines.writePage(repo);
    await page.reload();
    await cardOf(page, records[10]).locator("textarea:focus").waitFor();
    await assertShows(page.locator(".editor"), "Changed since you began", "flagged it: No timeout");
    await assertShows(page.locator("#tray"), "new briefing", "evidence challenges it: It failed");
    await page.keyboard.type(" thought\n");
    assert.deepEqual(await batched(page), [["reject", "half a thought"]]);
  },
);

browserTest("the tray shows its verdicts in a low window", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(pendingRules(10).lines.writePage(repo));
  for (let count = 0; count < 10; count++) await withNote(page, "r", "No");
  for (const [width, height] of [[1280, 800], [1366, 650], [390, 660]]) {
    await page.setViewportSize({ width, height });
    if (width < 1000) await page.getByRole("button", { name: "Verdicts" }).click();
    const box = await page.locator("#tray .entries").boundingBox();
    assert.ok(box.height > 200 && box.y >= 0 && box.y + box.height < height, JSON.stringify(box));
  }
});

browserTest("Enter and Esc leave the name box, and the keys work again", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(pendingRules(3).lines.writePage(repo));
  await press(page, "a");
  for (const key of ["Enter", "Escape"]) {
    await page.getByPlaceholder("Your name").fill("lead");
    await press(page, key, "a");
  }
  assert.equal((await inTray(page)).length, 3);
  assert.equal(await page.getByPlaceholder("Your name").inputValue(), "lead");
});

browserTest("an open form holds up the command, and outlives a reload", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, records: [first] } = pendingRules(2);
  const page = await open(lines.writePage(repo));
  await withNote(page, "n", "Fine by me");
  await cardOf(page, first).getByRole("button", { name: "Reject" }).click();
  assert.equal(await page.getByRole("textbox", { name: /why/i }).inputValue(), "");
  await page.keyboard.type("On second thought");
  await page.evaluate("navigator.clipboard.writeText('earlier')");
  await page.getByRole("button", { name: "Copy command" }).click();
  await assertShows(page.locator("#toast"), "Nothing was copied");
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), "earlier");

  await page.reload();
  await cardOf(page, first).getByRole("textbox").press("Enter");
  await press(page, "y");
  assert.deepEqual(await batched(page), [["reject", "On second thought"]]);
  await cardOf(page, first).getByRole("button", { name: "Acknowledge" }).click();
  await page.getByRole("button", { name: "Replace" }).click();
  assert.deepEqual(await batched(page), [["ack", undefined]]);
});

browserTest("what `u` takes out can be put back, with its note", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(pendingRules(2).lines.writePage(repo));
  await withNote(page, "r", "A long reason");
  await press(page, "u");
  assert.deepEqual(await inTray(page), []);
  await press(page, "z");
  assert.deepEqual(await batched(page), [["reject", "A long reason"]]);
  await press(page, "u");
  await page.reload();
  await press(page, "r", "Enter");
  assert.deepEqual(await batched(page), [["reject", "A long reason"]]);
});

browserTest(
  "keys work with Caps Lock and other layouts, or say why they do not apply",
  async (open) => {
    using repo = await Repo.create({ init: false });
    const page = await open(pendingRules(4).lines.writePage(repo));
    await press(page, "x");
    await assertShows(page.locator("#toast"), '"Retire" is only for a signed rule');
    // Caps Lock, Russian, and French, where A is on the key that has Q elsewhere.
    for (const [key, code] of [["A", "KeyA"], ["ф", "KeyA"], ["a", "KeyQ"]]) {
      await press(page, "Escape");
      await page.locator("body").dispatchEvent("keydown", { key, code });
    }
    assert.deepEqual(await inTray(page), ["Rule 2", "Rule 1", "Rule 0"]);
  },
);

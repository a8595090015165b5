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
  type,
  withNote,
} from "../../support/browser.ts";
import { pendingRules } from "../../support/page_ledger.ts";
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

browserTest(
  "words typed after a verdict become its note, and rule on nothing else",
  async (open) => {
    for (
      const words of [
        "agreed, a sane approach",
        "a fair rule",
        "Looks right",

        "and no more",
        "are we sure",
      ]
    ) {
      using repo = await Repo.create({ init: false });
      const page = await open(pendingRules(5).lines.writePage(repo));
      await press(page, "a");
      await type(page, `${words}\n`, 120);
      assert.deepEqual([await inTray(page), await batched(page)], [["Rule 0"], [["ack", words]]]);
    }
  },
);

browserTest("a form that a word's first letter has opened asks before it is sent", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(pendingRules(3).lines.writePage(repo));
  await press(page, "a", "Escape");
  await type(page, "right, go on\n", 120);
  await assertShows(page.locator("#toast"), "This is not a note on “Rule 0”");
  assert.deepEqual(await inTray(page), ["Rule 0"]);
  await press(page, "Escape");
  await type(page, "good call\n", 120);
  assert.deepEqual(await batched(page), [["ack", "good call"]]);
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
  assert.deepEqual(await batched(page), [["reject", "On second thought"]]);
  await cardOf(page, first).getByRole("button", { name: "Acknowledge" }).click();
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

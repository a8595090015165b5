// On the page, typing stages no verdict, and brisk keys do.
import assert from "node:assert/strict";
import {
  assertShows,
  browserTest,
  cardOf,
  currentTitle,
  inTray,
  press,
  type,
} from "../../support/browser.ts";
import { EVERYDAY_TYPING, TYPING_GAPS_MS } from "../../support/pace.ts";
import { mixedLedger, pendingRules } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";

/** The note of each verdict in the tray, or its title if it has none. The latest is first. */
function notes(page) {
  return page.locator("#tray .entries a").evaluateAll((links) => links.map(({ title }) => title));
}

async function startOver(page) {
  await page.evaluate("localStorage.clear()");
  await page.reload();
}

for (const [turn, card] of ["blocker", "rival", "reviewed", "untriaged"].entries()) {
  browserTest(`no everyday word at any speed stages a verdict: ${card}`, async (open) => {
    using repo = await Repo.create({ init: false });
    const { lines, [card]: { id } } = mixedLedger();
    const page = await open(lines.writePage(repo));
    for (const [index, words] of EVERYDAY_TYPING.entries()) {
      await page.evaluate((id) => {
        history.replaceState(null, "", `#${id}`);
        dispatchEvent(new PopStateEvent("popstate"));
      }, id);
      // The four cards share out the speeds, so that each word meets them all.
      await type(page, `${words}\n\n`, TYPING_GAPS_MS[(index + turn) % TYPING_GAPS_MS.length]);
      await press(page, "Escape");
      assert.deepEqual(await inTray(page), [], words);
    }
  });
}

browserTest("a word after a verdict is its whole note, or waits to be confirmed", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(pendingRules(4).lines.writePage(repo));
  for (const words of ["just a nit", "kafka", "ack", "2 retries are enough", "undo it", "ok"]) {
    await press(page, "a");
    await type(page, `${words}\n`, 120);
    assert.deepEqual([await inTray(page), await notes(page)], [["Rule 0"], [words]]);
    await startOver(page);
  }
  await press(page, "a");
  await type(page, "RFC 9110 says so\n", 120);
  await assertShows(page.locator("#toast"), "Not in the tray yet", "not a note on “Rule 0”");
  assert.deepEqual(await inTray(page), ["Rule 0"]);
});

browserTest("a word leaves the place and the clipboard alone, and says so", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(pendingRules(4).lines.writePage(repo));
  await page.evaluate("navigator.clipboard.writeText('earlier')");
  await type(page, "jack", 120);
  await assertShows(page.locator("#toast"), "taken back");
  assert.equal(await currentTitle(page), "Rule 0");
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), "earlier");
});

browserTest("brisk keys give their verdicts", async (open) => {
  using repo = await Repo.create({ init: false });
  const page = await open(pendingRules(5).lines.writePage(repo));
  for (const [keys, signed] of Object.entries({ aaa: "210", ja: "1", aja: "20", aaau: "10" })) {
    await type(page, keys, 100);
    assert.deepEqual(await inTray(page), Array.from(signed, (digit) => `Rule ${digit}`), keys);
    await startOver(page);
  }
  await type(page, "jrToo slow\n", 100);
  assert.deepEqual(await inTray(page), []);
  await press(page, "Enter", "r");
  await type(page, "Too dear\n", 100);
  assert.deepEqual(await notes(page), ["Too dear", "Too slow"]);
  await type(page, "ac", 100);
  await page.getByText("Copied", { exact: true }).waitFor();
  assert.equal((await page.evaluate("navigator.clipboard.readText()")).match(/D-/g).length, 3);
});

browserTest("after a reload, typing goes on in the form that was open", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, records } = pendingRules(12);
  const page = await open(lines.writePage(repo));
  await press(page, "a", ..."j".repeat(9), "r");
  await type(page, "half a", 120);
  await page.reload();
  await cardOf(page, records[10]).locator("textarea:focus").waitFor();
  await type(page, " thought\n", 120);
  assert.deepEqual(await notes(page), ["half a thought", "Rule 0"]);
});

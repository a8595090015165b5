// A whole sitting in Firefox. Playwright cannot drive a stock one, so this uses Puppeteer.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findOnPath } from "../../../tools/browser.ts";
import { assertState, says } from "../../support/observe.ts";
import { mixedLedger } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";
import { liveShell } from "../../support/terminal.ts";

const executablePath = findOnPath(["firefox-esr", "firefox"]);

async function sitting(page, repo) {
  const { lines, ...is } = mixedLedger();
  const url = pathToFileURL(await lines.generate(repo)).href;
  const text = (selector) => page.$eval(selector, ({ innerText }) => innerText);
  const shows = (selector, words) =>
    page.waitForFunction(
      (at, part) => document.querySelector(at)?.innerText.includes(part),
      {},
      selector,
      words,
    );
  const type = (keys) => page.keyboard.type(keys);
  await page.goto(url);
  await type("aFrankfurt only\nrNo timeout\nteAn index fixed it\nv for invoices\n");
  says(await text("#tray"), "settles 6 of 7", "Stops binding", "Postgres for invoices");

  await type("rNot yet");
  await page.reload();
  assert.equal(await page.$eval(".editor textarea", ({ value }) => value), "Not yet");
  await page.keyboard.press("Escape");

  await page.click(`[id="${is.rival.id}"] a[href="#${is.old.id}"]`);
  await shows(".card[aria-current] h3", "Long sessions");
  await page.evaluate("history.back()");
  await shows(".card[aria-current] h3", "Short sessions");

  await page.click("#copy-batch");
  await shows("#copy-batch", "Copied");
  await using terminal = await liveShell(repo, "bash");
  says(await terminal.paste(await page.evaluate("navigator.clipboard.readText()")), "exit 0");
  assertState(repo, is.other.id, "rejected", "rejected", false);
  assert.deepEqual((await repo.json("review")).map(({ id }) => id), [is.sound.id]);

  await page.reload();
  says(await text("#tray"), "Recorded: 5 verdicts");
  await type("/databsae");
  await shows("#list h3", "Search in the database");
  await page.setViewport({ width: 390, height: 800 });
  for (const view of ["rules", "activity", "topics"]) {
    await page.click(`nav a[href="#${view}"]`);
    assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view);
  }
}

Deno.test({
  name: "in Firefox, a queue goes by keyboard, the clipboard and a live shell into the ledger",
  ignore: !executablePath && !Deno.env.get("CI"),
  sanitizeOps: false,
  sanitizeResources: false,
  async fn() {
    using repo = await Repo.create();
    await using browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      defaultViewport: { width: 1440, height: 900 },
      extraPrefsFirefox: { "dom.events.testing.asyncClipboard": true },
      timeout: 120_000,
    });
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    await sitting(page, repo);
    assert.deepEqual(faults, []);
  },
});

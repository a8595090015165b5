// Real Chromium for the review page: one launch for the files that run together.
// Each test gets a fresh profile.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { BROWSER_ADVICE, findBrowser, launchBrowser } from "../../tools/browser.ts";
import { succeeded } from "./repo.ts";
import { runScript } from "./shell.ts";

let launched;

// A launch that failed has already failed each test.
Deno.test.afterAll(() => launched?.then((browser) => browser.close(), () => {}));

/**
 * `run` gets `open(path, { prepare, ...media })`, which loads a page from disk. The test fails if a
 * page logs an error or asks for anything but itself.
 */
export function browserTest(name, run) {
  const skipped = !findBrowser() && !Deno.env.get("CI");
  Deno.test({
    name: skipped ? `${name} (skipped: ${BROWSER_ADVICE})` : name,
    ignore: skipped,
    // The browser outlives the test that launched it.
    sanitizeOps: false,
    sanitizeResources: false,
    async fn() {
      const browser = await (launched ??= launchBrowser());
      const context = await browser.newContext({
        viewport: { width: 1440, height: 900 },
        permissions: ["clipboard-read", "clipboard-write"],
        offline: true,
      });
      context.setDefaultTimeout(120_000);
      const faults = [];
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (entry) => entry.type() === "error" && faults.push(entry.text()));
      context.on("request", (sent) => sent.url().startsWith("file:///") || faults.push(sent.url()));
      try {
        await run(async (path, { prepare, hash = "", timezoneId, ...media } = {}) => {
          const page = await context.newPage();
          await page.emulateMedia(media);
          if (timezoneId) {
            const session = await context.newCDPSession(page);
            await session.send("Emulation.setTimezoneOverride", { timezoneId });
          }
          if (prepare) await page.addInitScript(prepare);
          await page.goto(pathToFileURL(path).href + hash);
          return page;
        });
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    },
  });
}

export async function assertAccessible(page) {
  if (!await page.evaluate("'axe' in globalThis")) await page.evaluate(axe.source);
  // Every rule still runs, but axe is spared describing each element that passed.
  const violations = await page.evaluate(
    "axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)",
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`)
  );
  assert.deepEqual(found, []);
}

/** The summaries of the cards of a short list, once all are drawn. */
export async function titles(page) {
  await page.getByRole("button", { name: "Show more" }).waitFor({ state: "hidden" });
  return page.locator("#list h3").allTextContents();
}

export function cardOf(page, { id }) {
  return page.locator(`[id="${id}"]`);
}

/** Opens a row into its card. */
export async function unfold(page, record) {
  await cardOf(page, record).locator("h3").click();
  return cardOf(page, record);
}

export function filterButton(page, label) {
  return page.getByRole("toolbar").getByRole("button", { name: new RegExp(`^${label} \\d+$`) });
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * Presses a letter many times. `press` waits for each key, and the browser draws the page meanwhile;
 * these keys are queued together, and still arrive one by one.
 */
export async function repeatKey(page, key, count) {
  const session = await page.context().newCDPSession(page);
  const event = { key, text: key, code: `Key${key.toUpperCase()}` };
  await Promise.all(
    Array(count).fill(["keyDown", "keyUp"]).flat()
      .map((type) => session.send("Input.dispatchKeyEvent", { type, ...event })),
  );
}

/** Presses a key that opens the note, writes the note, and submits it. */
export async function withNote(page, key, note) {
  await page.keyboard.press(key);
  await page.keyboard.insertText(note);
  await page.keyboard.press("Enter");
}

/** Asserts that these texts can be seen, in this order. */
export async function assertShows(locator, ...texts) {
  let rest = await locator.innerText();
  for (const text of texts) {
    assert.ok(rest.includes(text), `${JSON.stringify(text)} is not in:\n${rest}`);
    rest = rest.slice(rest.indexOf(text) + text.length);
  }
}

export function inTray(page) {
  return page.locator("#tray .entries a").allTextContents();
}

export function currentTitle(page) {
  return page.locator(".card[aria-current] h3").textContent();
}

export async function copyCommand(page) {
  await page.locator("#copy-batch").click();
  await page.getByText("Copied", { exact: true }).waitFor();
  return page.evaluate("navigator.clipboard.readText()");
}

/** Runs text from the page in bash, where `decisionctl` is the built program. */
export async function paste(repo, text) {
  return succeeded(await runScript(repo, text));
}

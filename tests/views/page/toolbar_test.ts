// The filters, the search and the look of the page, in a real browser.
import assert from "node:assert/strict";
import {
  assertAccessible,
  browserTest,
  cardOf,
  filterButton,
  press,
  titles,
  withNote,
} from "../../support/browser.ts";
import { Lines, mixedLedger } from "../../support/page_ledger.ts";
import { Repo } from "../../support/repo.ts";

const summaries = (...records) => records.map(({ summary }) => summary);

function pressedLabels(page) {
  return page.locator('#filters button:not([aria-pressed="false"])').allTextContents();
}

function styleOf(locator) {
  return locator.evaluate((element) =>
    getComputedStyle(element)[Symbol.iterator]().reduce(
      (style, name) => Object.assign(style, { [name]: getComputedStyle(element)[name] }),
      {},
    )
  );
}

browserTest("the toolbar is single-select, and the list always matches it", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, queue, ...is } = mixedLedger();
  const page = await open(lines.writePage(repo));
  const toolbar = page.getByRole("toolbar", { name: "Decision filters" });
  assert.equal(await toolbar.locator('> :not(button[type="button"][aria-pressed])').count(), 0);
  assert.deepEqual(await pressedLabels(page), ["Open items 7"]);
  assert.deepEqual(await titles(page), summaries(...queue));

  const expected = {
    "Open blockers": [is.blocker],
    "Tier 1": [...queue, is.old],
    "Tier 2": [is.notable],
    "Tier 3": [is.underscored, is.routine],
    "Acknowledged": [is.reviewed, is.old],
    "Advisor-flagged": [is.flagged],
    "Re-score": [is.underscored],
    "All": [...queue, is.underscored, is.routine, is.notable, is.old],
    "Open items": queue,
  };
  for (const [label, records] of Object.entries(expected)) {
    await filterButton(page, label).click();
    assert.deepEqual(await pressedLabels(page), [`${label} ${records.length}`]);
    assert.deepEqual(await titles(page), summaries(...records));
  }

  await press(page, "Tab", "Space");
  assert.deepEqual(await pressedLabels(page), ["Open blockers 1"]);
  await press(page, "ArrowRight", "ArrowRight", "Enter");
  assert.deepEqual(await titles(page), ["Cache prices"]);
  await press(page, "7");
  assert.deepEqual(await pressedLabels(page), ["Advisor-flagged 1"]);
});

for (const colorScheme of ["light", "dark"]) {
  browserTest(`a filter's four states differ in ${colorScheme}`, async (open) => {
    using repo = await Repo.create({ init: false });
    const path = mixedLedger().lines.writePage(repo);
    const page = await open(path, { colorScheme });
    const button = filterButton(page, "Open blockers");
    assert.notEqual((await styleOf(button))["transition-duration"], "0s");
    await page.emulateMedia({ reducedMotion: "reduce" });

    const plain = await styleOf(button);
    assert.equal(plain["transition-duration"], "0s");
    assert.equal(plain.cursor, "pointer");
    assert.equal(plain["border-top-style"], "solid");
    assert.notEqual(plain["border-top-color"], plain["background-color"]);
    assert.match(plain["background-color"], /^rgb\(/);
    assert.equal(plain["outline-style"], "none");
    assert.ok((await button.boundingBox()).height >= 40);

    await button.hover();
    const hovered = await styleOf(button);
    await assertAccessible(page);
    await button.click();
    await assertAccessible(page);
    await page.mouse.move(0, 0);
    const selected = await styleOf(button);
    for (const name of ["background-color", "border-top-color"]) {
      assert.equal(new Set([plain[name], hovered[name], selected[name]]).size, 3, name);
    }
    assert.ok(Number(selected["font-weight"]) > Number(plain["font-weight"]));
    assert.match(selected["box-shadow"], /inset/);

    await press(page, "Tab", "Shift+Tab");
    await button.hover();
    const focused = await styleOf(button);
    assert.deepEqual([focused["outline-style"], focused["outline-width"]], ["solid", "3px"]);
  });

  browserTest(`every part is accessible in ${colorScheme}, wide and narrow`, async (open) => {
    using repo = await Repo.create({ init: false });
    const media = { colorScheme, reducedMotion: "reduce" };
    await assertAccessible(await open(new Lines().writePage(repo), media));

    const { lines, rival, reviewed } = mixedLedger();
    const branches = new Map([[rival.id, ["feature/sessions"]]]);
    const page = await open(lines.writePage(repo, { branches }), media);
    await withNote(page, "a", "Frankfurt");
    await withNote(page, "r", "No");
    await press(page, "8");
    await cardOf(page, reviewed).getByRole("button", { name: "Keep" }).click();
    await page.locator("details").evaluateAll((all) => all.forEach((each) => each.open = true));
    await page.evaluate("scrollTo(0, 0)");
    await assertAccessible(page);

    await page.setViewportSize({ width: 390, height: 800 });
    await page.getByRole("button", { name: "Verdicts" }).click();
    assert.ok(await page.getByRole("button", { name: "Copy command" }).isVisible());
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
    await assertAccessible(page);

    await page.getByRole("link", { name: "Topics" }).click();
    await page.getByText("Shard orders").waitFor();
    await assertAccessible(page);
    await page.getByRole("button", { name: "Help" }).click();
    await assertAccessible(page);
  });
}

browserTest("search and the menus narrow the list and the counts", async (open) => {
  using repo = await Repo.create({ init: false });
  const { lines, untriaged } = mixedLedger();
  const page = await open(lines.writePage(repo));
  await press(page, "8", "/");
  await page.keyboard.type("CAFE joins");
  assert.deepEqual(await titles(page), ["Use Postgres"]);
  assert.equal(await filterButton(page, "Tier 1").textContent(), "Tier 1 1");

  const found = {
    "読み込み": ["Cache prices"],
    "running a service": ["Use Postgres", "Search in the database"],
    "largest tenant": ["Search in the database"],
    "for the beta": ["Long sessions"],
    [untriaged.id]: ["Use Postgres"],
    "h4>": [],
  };
  for (const [query, expected] of Object.entries(found)) {
    await page.getByRole("searchbox").fill(query);
    assert.deepEqual(await titles(page), expected, query);
  }
  await page.getByRole("button", { name: "Clear the search" }).click();
  await page.getByRole("combobox", { name: "Agent" }).selectOption("api-agent");
  assert.deepEqual(await titles(page), ["Skip retries"]);
  await page.getByRole("combobox", { name: "Agent" }).selectOption("");
  await page.getByRole("combobox", { name: "Run" }).selectOption("run-2026-01-05b");
  assert.deepEqual(await titles(page), ["Rename a guard"]);
});

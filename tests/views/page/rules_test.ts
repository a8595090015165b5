// All that binds, and finding it, in a real browser.
import assert from "node:assert/strict";
import {
  assertAccessible,
  assertShows,
  browserTest,
  cardOf,
  copyCommand,
  filterButton,
  paste,
  press,
  titles,
  withNote,
} from "../../support/browser.ts";
import { Lines } from "../../support/page_ledger.ts";
import { BRIEFING, Repo } from "../../support/repo.ts";

const OLD = [{ run: "run-2025-12-01a", briefing: BRIEFING }, "archive/2025-12"];

function showView(page, name) {
  return page.getByRole("navigation").getByRole("link", { name }).click();
}

browserTest(
  "a cleared queue leaves every rule in view, and a slip can be taken back",
  async (open) => {
    using repo = await Repo.create();
    const lines = new Lines();
    lines.record(3, "Routine", { run: "run-2025-12-01b" }, "archive/2025-12");
    lines.ack(lines.record(1, "Archived rule", ...OLD));
    const slip = lines.record(1, "Rejected by mistake", ...OLD);
    const page = await open(await lines.generate(repo));
    await withNote(page, "r", "Wrong card");
    await paste(repo, await copyCommand(page));
    await page.reload();
    await assertShows(page.locator("#tray"), "Recorded: 1 verdict");

    await showView(page, "Rules 1");
    assert.deepEqual(await titles(page), ["Archived rule"]);
    await filterButton(page, "Awaiting undo").click();
    assert.deepEqual(await titles(page), ["Rejected by mistake"]);
    await filterButton(page, "Recent verdicts").click();
    assert.deepEqual(await titles(page), ["Rejected by mistake", "Archived rule"]);
    await assertAccessible(page);

    await press(page, "f");
    await assertShows(cardOf(page, slip), "Rejected by", "Wrong card", "this does not bind");
    assert.doesNotMatch(await cardOf(page, slip).innerText(), /commits you/);
    await cardOf(page, slip).getByRole("button", { name: "Reopen" }).click();
    await page.keyboard.type("A slip\n");
    await assertShows(page.locator("#consequences"), "Comes back", slip.constraint, "Still open");
    await paste(repo, await copyCommand(page));
    assert.equal((await repo.json("show", slip.id)).signoff, "pending");
  },
);

browserTest("a path gives the rules that `context --paths` gives", async (open) => {
  using repo = await Repo.create();
  const scopes = [
    "src/billing/**",
    "src/**/*.sql",
    "docs/**",
    "*.md",
    "Dockerfile",
    "src/{api,ui}/**",
  ];
  for (const scope of scopes) {
    await repo.record(1, { summary: scope, constraint: `In ${scope};`, scope: [scope] });
  }
  await repo.record(1, { summary: "anywhere", constraint: "In anywhere;" });
  await repo.ok("retire", await repo.record(1, { constraint: "In retired;" }), "--reason", "Done");
  const files = [
    "src/billing/tax.ts",
    "src/billing/db/up.sql",
    "src/ui/my page.tsx",
    "README.md",
    "docs/a.md",
    "Dockerfile",
    "Makefile",
    "LICENSE",
    "tools/x.ts",
  ];
  for (const file of files) repo.write(file, "");
  await repo.ok("generate");
  const page = await open(repo.path("review.html"), { hash: "#rules" });
  for (const path of [...files, "src/billing", "src/", "./docs/a.md", repo.path("docs/a.md")]) {
    const told = await repo.ok("context", "--paths", path);
    await page.getByRole("searchbox").fill(path);
    const expected = Array.from(told.matchAll(/In (\S+);/g), ([, scope]) => scope);
    assert.deepEqual((await titles(page)).sort(), expected.sort(), path);
  }
});

browserTest("the page finds what `search` finds, in its order", async (open) => {
  using repo = await Repo.create();
  const lines = new Lines();
  const money = lines.record(1, "Store money as integer cents", ...OLD);
  lines.ruling(money, "keep", { by: "treasurer", reason: "Fine", settles: [] });
  lines.record(2, "Retry payments", { why: "Money must not be lost" });
  lines.record(2, "Keep the time zone of each user");
  lines.topic({ title: "A GraphQL gateway", status: "ruled_out", reason: "Too much to run" });
  const page = await open(await lines.generate(repo));
  const first = {
    "why is money stored as cents": "Store money as integer cents",
    "treasurer": "Store money as integer cents",
    "graphql": "A GraphQL gateway",
    "paymnets": "Retry payments",
    "timezone": "Keep the time zone of each user",
  };
  for (const [query, title] of Object.entries(first)) {
    await page.getByRole("searchbox").fill(query);
    assert.equal((await titles(page))[0], title);
    const ids = await page.locator(".card").evaluateAll((cards) => cards.map(({ id }) => id));
    assert.deepEqual(ids, (await repo.json("search", query)).map(({ id }) => id), query);
  }
});

browserTest(
  "a later visit shows what is new, however old by the clock, and what is overdue",
  async (open) => {
    using repo = await Repo.create({ init: false });
    const lines = new Lines();
    const [retired, dated] = ["Retired", "Dated"].map((name) => lines.record(1, name));
    lines.ack(retired);
    const page = await open(lines.writePage(repo), { hash: "#activity" });
    await page.getByRole("link", { name: "Decisions" }).click();
    lines.ruling(retired, "retire", { reason: "Done" });
    lines.record(1, "Merged late", { ts: "2020-01-01T00:00:00Z" });
    lines.event(dated, "annotate", { attributes: { review_on: "2026-01-06" } });
    lines.writePage(repo);
    await page.reload();
    await page.reload();
    await showView(page, "News 2");
    assert.deepEqual(await titles(page), ["Merged late", "Retired"]);
    await assertShows(page.locator("#list"), "Rules that began", "Merged late", "Rules that ended");
    await assertAccessible(page);

    await page.locator("#figures").getByRole("link").click();
    assert.deepEqual(await titles(page), ["Dated"]);
    await assertShows(cardOf(page, dated), "review overdue since 2026-01-06");
  },
);

browserTest("Keep settles an overdue review, and Reopen takes back only that", async (open) => {
  using repo = await Repo.create();
  const lines = new Lines();
  const [due, later] = ["2026-01-06", "2999-01-01"].map((review_on) => {
    const rule = lines.record(1, review_on);
    lines.event(rule, "annotate", { attributes: { review_on } });
    lines.ack(rule);
    return rule;
  });
  const page = await open(await lines.generate(repo), { hash: `#${later.id}` });
  assert.equal(await cardOf(page, later).getByRole("button", { name: "Keep" }).count(), 0);
  for (const [name, overdue] of [["Keep", []], ["Reopen", [due.id]]]) {
    await page.evaluate((id) => location.hash = id, due.id);
    await cardOf(page, due).getByRole("button", { name }).click();
    await page.keyboard.type("Weighed it\n");
    await paste(repo, await copyCommand(page));
    assert.deepEqual((await repo.json("list", "--due")).map(({ id }) => id), overdue);
    await page.reload();
  }
  assert.equal((await repo.json("show", due.id)).signoff, "acknowledged");
});

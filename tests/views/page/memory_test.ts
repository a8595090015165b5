// Archiving does not decide what a reader sees, in a real browser.
import assert from "node:assert/strict";
import { MOST_DECISIONS } from "../../../lib/views/page/data.ts";
import { at, Team } from "../../support/branches.ts";
import { assertShows, browserTest, filterButton, titles } from "../../support/browser.ts";
import { lacks, PAGE, says } from "../../support/observe.ts";
import { contentsOf, Lines, pendingRules } from "../../support/page_ledger.ts";
import { Repo, succeeded } from "../../support/repo.ts";

const idsOf = (items) => [...new Set(items.map(({ id }) => id))].sort();

async function shownIds(page) {
  await titles(page);
  return (await page.locator(".card").evaluateAll((cards) => cards.map(({ id }) => id))).sort();
}

function showView(page, name) {
  return page.getByRole("navigation").getByRole("link", { name, exact: true }).click();
}

browserTest("after rotation, every view and count equals list, log or context", async (open) => {
  using repo = await Repo.create();
  const ids = [];
  for (const tier of [1, 1, 1, 1, 2, 2, 3, 3, 3]) {
    ids.push(await repo.record(tier, { constraint: `Rule ${ids.length};` }, await repo.startRun()));
  }
  for (const id of [ids[0], ids[1], ids[4]]) await repo.ok("ack", id);
  for (const id of [ids[2], ids[6]]) await repo.ok("reject", id, "--reason", "No");
  await repo.ok(
    "add-advisor-review",
    "--id",
    ids[5],
    "--verdict",
    "needs_attention",
    "--note",
    "Hm",
  );
  await repo.ok("generate", "--rotate");
  assert.ok((await repo.json("status")).archived_records > 4);

  const page = await open(repo.path(PAGE));
  for (
    const [label, ...question] of [
      ["Open items", "--status", "open"],
      ...["1", "2", "3"].map((tier) => [`Tier ${tier}`, "--tier", tier]),
      ["Acknowledged", "--status", "acknowledged"],
      ["Rejected", "--status", "rejected"],
      ["All"],
    ]
  ) {
    const listed = idsOf(await repo.json("list", ...question));
    assert.equal(await filterButton(page, label).textContent(), `${label} ${listed.length}`);
    await filterButton(page, label).click();
    assert.deepEqual(await shownIds(page), listed, label);
  }
  await filterButton(page, "Active").click();
  assert.deepEqual(
    await shownIds(page),
    repo.read(".decisions/ledger.tsv").match(/^D-\S+/gm).sort(),
  );

  await showView(page, "Rules 3");
  const told = Array.from((await repo.ok("context")).matchAll(/Rule ([013]);/g), ([, n]) => ids[n]);
  assert.deepEqual(await shownIds(page), [...new Set(told)].sort());
  await showView(page, "News 9");
  assert.deepEqual(await shownIds(page), idsOf((await repo.json("log")).decisions));
});

browserTest("news stays unread until it was seen, and has what log has", async (open) => {
  using repo = await Repo.create();
  const old = at(repo, 0);
  const [fired, challenged, flagged] = [
    await old.record(1),
    await old.record(2),
    await old.record(3),
  ];
  await old.ok("ack", fired);
  await repo.ok("log");
  const page = await open(repo.path(PAGE));
  await repo.ok("fire", fired, "--reason", "Too slow");
  await repo.ok("evidence", challenged, "--challenges", "It failed");
  await repo.ok(
    "add-advisor-review",
    "--id",
    flagged,
    "--verdict",
    "needs_attention",
    "--note",
    "Hm",
  );
  await repo.ok("defer", "Shard orders", "--until", "50M rows");
  await repo.ok("generate");

  const { warnings, topics, decisions } = await repo.json("log");
  assert.deepEqual(warnings.map(({ kind, on, text }) => [kind, on, text]).sort(), [
    ["challenged", challenged, "It failed"],
    ["fired", fired, "Too slow"],
    ["flagged", flagged, "Hm"],
  ]);
  assert.deepEqual([topics.map(({ title }) => title), decisions], [["Shard orders"], []]);
  says(await repo.ok("log"), "Nothing has happened");
  says(
    await repo.ok("log", "--since", "2026-02-01"),
    "Trigger fired",
    "Challenged",
    "Flagged",
    "Shard",
  );

  for (const _ of [1, 2, 3]) {
    await page.reload();
    await page.getByRole("link", { name: "News 4" }).waitFor();
  }
  await showView(page, "News 4");
  assert.deepEqual(await shownIds(page), [fired, challenged, flagged, topics[0].id].sort());
  says(await page.locator("#list").innerText(), "fired: Too slow", "Challenged: It failed");
  await page.getByRole("link", { name: "News", exact: true }).waitFor();
  await page.reload();
  await assertShows(page.locator("#list"), "Nothing is unread");
});

browserTest("a glance at long news leaves it unread, and an import is not new", async (open) => {
  using repo = await Repo.create();
  for (let number = 10; number < 50; number++) {
    repo.write(`doc/adr/00${number}-x.md`, `# ${number}. Way ${number}\n\n## Status\n\nAccepted\n`);
  }
  await repo.ok("adr", "import", "doc/adr");
  await repo.ok("generate");
  const page = await open(repo.path(PAGE), { hash: "#activity" });
  for (const text of [await page.locator("#list").innerText(), await repo.ok("log")]) {
    says(text, "Earlier decisions");
    lacks(text, "New decisions");
  }
  await page.reload();
  await page.getByRole("link", { name: "News 40" }).waitFor();
  await page.getByRole("button", { name: "Mark all as read" }).click();
  await page.reload();
  await assertShows(page.locator("#list"), "Nothing is unread");
});

browserTest("a page past its limit says so, and what it lacked is no news later", async (open) => {
  using repo = await Repo.create({ init: false });
  const lines = new Lines();
  for (let count = 0; count <= MOST_DECISIONS; count++) {
    lines.record(3, "Routine", { run: "run-2025-12-01a" }, "archive/2025-12");
  }
  const page = await open(lines.writePage(repo), { hash: "#activity" });
  await assertShows(page.locator("#remarks"), "20,000", "leaves out 1 archived", "generate --all");
  lines.writePage(repo, { view: { all: true } });
  await page.reload();
  await assertShows(page.locator("#list"), "Nothing is unread");
});

Deno.test("a verdict remakes the page with the view that it had", async () => {
  using team = await Team.create();
  const { main } = team;
  const api = await team.worktree("api");
  const theirs = await api.record(1);
  await api.commit();
  for (const flags of [["--all"], ["--worktrees"], ["--branches"], ["--all", "--branches"], []]) {
    const [own, blocker] = [await main.record(1), await main.record(1, { type: "blocker" })];
    await main.ok("ack", blocker, "Yes");
    await main.ok("generate", ...flags);
    await main.ok("ack", own);
    await main.ok("resolve-blocker", blocker, "--constraint", "Do so", "--agent", "worker");
    succeeded(await main.cli(["generate", "--check", ...flags]));
    const { decisions } = contentsOf(main.read(PAGE)).snapshot;
    assert.equal(decisions.get(own).signoff, "acknowledged");
    assert.equal(decisions.has(theirs), flags.some((flag) => flag !== "--all"), flags.join());
  }
});

Deno.test("a verdict that may not read the other worktrees says what the page has lost", async () => {
  using team = await Team.create();
  await team.worktree("api");
  const { lines, records: [{ id }] } = pendingRules(1);
  lines.writeLedger(team.main);
  await team.main.ok("generate", "--worktrees");
  const { code, stderr } = await team.main.spawn(["ack", id]);
  assert.equal(code, 0);
  says(stderr, "no longer shows the other ledgers", "generate --worktrees");
});

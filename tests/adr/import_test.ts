// What a first import makes of each record.
import assert from "node:assert/strict";
import { adr, edit, state, withFixtures } from "../support/adr_import.ts";
import { PROJECT, Repo } from "../support/repo.ts";

Deno.test("a dry run shows how each file is read, with or without a ledger", async () => {
  using repo = await withFixtures({ init: false });
  const before = repo.contents();
  const rows = await repo.json("adr", "import", "docs", "--dry-run");
  assert.deepEqual(rows[0], {
    file: "0001-poll-for-orders.md",
    title: "Poll for orders",
    status: "superseded",
    date: "2021-03-04",
    superseded_by: "0002-queue-orders.md",
  });
  assert.deepEqual(rows.slice(1).map(({ title, status, date }) => [title, status, date]), [
    ["Queue orders", "accepted", "2022-05-06"],
    ["請求書を保存する", "accepted", "2023-01-02"],
    ["Page the on-call engineer", "accepted", "2023-02-03"],
    ["Cache prices", "proposed", "2023-04-05"],
    ["Page backwards", "deferred", "2023-04-06"],
    ["Shard orders", "rejected", "2023-04-07"],
  ]);
  const { stdout, stderr } = await repo.cli(["adr", "import", "docs", "--dry-run"]);
  assert.match(stdout, /^new +deferred +2023-04-06 +paging\/adr.md +Page backwards$/m);
  assert.match(stderr, /template.md: skipped \(template\)/);
  assert.deepEqual(repo.contents(), before);
});

Deno.test("decided records keep what they state, and nothing is invented or queued", async () => {
  using repo = await withFixtures();
  const sources = repo.contents("docs/");
  assert.match(await repo.ok("adr", "import", "docs"), /^Imported 4 decisions and 3 topics;/);
  await repo.ok("validate");
  assert.deepEqual(repo.contents("docs/"), sources);

  const { decisions, named, queued } = state(repo);
  assert.deepEqual(queued, []);
  for (const { record, signoff } of decisions) {
    assert.deepEqual([record.tier, record.constraint, signoff], [2, undefined, "not_needed"]);
  }
  const { record, attributes, briefing, predecessors } = named("0002");
  assert.deepEqual(predecessors.map(({ force }) => force), ["superseded"]);
  assert.deepEqual(record.alternatives, ["Faster polling"]);
  assert.deepEqual(
    [attributes.detail, attributes.decided_on, attributes.decided_by],
    [{ file: "docs/0002-queue-orders.md" }, "2022-05-06", "lead, reviewer"],
  );
  assert.match(briefing, /^## What's decided\n\nChosen option[^]+## Why\n\nPolling misses bursts/);
  assert.equal(briefing.split("one more service").length, 2);
  assert.equal(named("D-0003").attributes.review_on, "2031-01-02");
  assert.match(named("D-0003").briefing, /Invoices are never deleted/);
  assert.deepEqual(named("ODR-0001").attributes.triggers, ["More than five pages in a night"]);
});

Deno.test("undecided records become topics", async () => {
  using repo = await withFixtures();
  await repo.ok("adr", "import", "docs");
  assert.deepEqual(
    ["cache", "paging", "sharding"].map(state(repo).named).map((
      t,
    ) => [t.status, t.reason, t.until]),
    [
      ["draft", undefined, undefined],
      ["deferred", "Nobody has asked.", "A customer asks for it."],
      ["ruled_out", "It will fit on one machine for years.", undefined],
    ],
  );
});

Deno.test("a ledger in one file brings its rules, evidence and triggers", async () => {
  using repo = await Repo.create();
  repo.write("rules.md", Deno.readTextFileSync(`${PROJECT}/tests/fixtures/adr/rules.md`));
  await repo.ok("adr", "import", "rules.md");
  const { named } = state(repo);
  assert.deepEqual(
    ["D-001", "D-002", "D-003", "D-004"].map((alias) => named(alias).force),
    ["superseded", "in_force", "under_review", "retired"],
  );
  assert.equal(named("D-005").status, "proposed");
  const { record, attributes, supersededBy } = named("D-001");
  assert.equal(supersededBy[0], named("D-002"));
  assert.deepEqual(
    [record.constraint, attributes.owner, attributes.triggers, attributes.detail.line],
    ["Release only on Tuesdays.", "release lead", ["Rollback takes under a minute."], 4],
  );

  edit(repo, "rules.md", "Outcomes", "- 2024-04-01 ~ Only for the API.\nOutcomes");
  assert.match(await repo.ok("adr", "import", "rules.md"), /1 changed, 4 unchanged/);
  const evidence = state(repo).named("D-001").history.filter(({ kind }) => kind === "evidence");
  assert.deepEqual(evidence.map((note) => [note.observed_on, note.stance, note.source]), [
    ["2024-03-01", "supports", "incident 12"],
    ["2024-04-01", "challenges", "incident 15"],
    ["2024-04-02", "narrows", "review outcome"],
    ["2024-04-01", "narrows", undefined],
  ]);
  assert.match(evidence[2].text, /any weekday but Friday/);
});

Deno.test("a split, a merge and a cycle leave the queue empty", async () => {
  using repo = await Repo.create();
  const statuses = ["ADR-3 and ADR-4", "ADR-3", "", "", "ADR-6", "ADR-5"];
  statuses.forEach((next, at) =>
    repo.write(`adr/000${at + 1}-a.md`, adr("Step", next ? `Superseded by ${next}` : "Accepted"))
  );
  const { stderr } = await repo.cli(["adr", "import", "adr"]);
  assert.match(stderr, /0004-a.md is not its only one[^]*0005-a.md leads back to it/);
  const { named, queued } = state(repo);
  assert.deepEqual(queued, []);
  assert.deepEqual(named("0003").predecessors, [named("0001"), named("0002")]);
  assert.deepEqual(named("0001").attributes.links, ["adr/0004-a.md"]);
});

Deno.test("the day of an import never passes for the date of a decision", async () => {
  using repo = await Repo.create();
  repo.write("docs/0001-poll.md", adr("Poll for orders", "Superseded by ADR-2"));
  repo.write("docs/0002-queue.md", adr("Queue orders", "Accepted"));
  repo.write("docs/0003-batch.md", adr("Batch orders", "Accepted\n\nDate: 2020-02-03"));
  await repo.ok("adr", "import", "docs");

  const rows = (await repo.ok("list")).split("\n");
  assert.match(rows[0], /^\w{8} {2}2020-02-03 {2}Tier 2 .*Batch orders/);
  assert.match(rows[1], /^\w{8} {2}undated {5}Tier 2 .*Queue orders/);
  assert.match(await repo.ok("search", "queue"), /^\w{8} {2}undated {5}Tier 2 .*Queue orders/);
  for (const bound of [["--since", "2000-01-01"], ["--until", "2999-01-01"]]) {
    const found = await repo.json("list", ...bound);
    assert.deepEqual(found.map(({ summary }) => summary), ["Batch orders"]);
  }
  const shown = await repo.ok("show", "0001");
  assert.match(shown, /^NOT IN FORCE: superseded by \w{8}\n/);
  assert.match(shown, /Queue orders \[current, undated\]/);
});

Deno.test("an imported topic shows its source and the date that it states", async () => {
  using repo = await Repo.create();
  repo.write("docs/0001-cache.md", adr("Cache prices", "Deferred\n\nDate: 2020-02-03"));
  repo.write("docs/0002-shard.md", adr("Shard orders", "Rejected"));
  await repo.ok("adr", "import", "docs");

  const dated = await repo.ok("show", "0001");
  assert.match(dated, /^NOT A DECISION: a topic, deferred on 2020-02-03, as its source document/);
  assert.match(dated, /^ +Stated on +2020-02-03\n +Imported from +docs\/0001-cache\.md$/m);
  assert.match(await repo.ok("show", "0002"), /^NOT A DECISION: a topic, ruled out, as its source/);

  const again = await repo.cli(["propose", "Shard the orders"]);
  assert.match(again.stderr, /"Shard orders", ruled out before its import on \d/);
  assert.match(await repo.ok("triage", "--list"), /deferred on 2020-02-03/);

  await repo.ok("topic", "0002", "--reopen", "--by", "lead");
  assert.match(await repo.ok("show", "0002"), /^NOT A DECISION: a topic, proposed by lead on \d/);
});

Deno.test("a record with no status is announced, and listed apart from accepted ones", async () => {
  using repo = await Repo.create();
  repo.write("docs/0001-a.md", adr("Stated", "Accepted"));
  repo.write("docs/0002-b.md", "# Silent\n\n## Decision\n\nDo it.\n");
  assert.match((await repo.cli(["adr", "import", "docs"])).stderr, /no status .* in 1 record\./);
  for (
    const [status, title] of [["accepted", "Stated"], ["active", "Stated"], ["unknown", "Silent"]]
  ) {
    const found = await repo.json("list", "--status", status);
    assert.deepEqual(found.map(({ summary }) => summary), [title]);
  }
});

Deno.test("a numbered record in a folder of its own answers to both names", async () => {
  using repo = await Repo.create();
  repo.write("docs/table-partitioning/adr.md", adr("ADR-001 — Split tables", "Accepted"));
  await repo.ok("adr", "import", "docs");
  for (const name of ["table-partitioning", "ADR-1"]) {
    assert.match(await repo.ok("show", name), /Split tables/);
  }
});

Deno.test("a doubtful status makes a topic, and reasons and dependencies are kept", async () => {
  using repo = await Repo.create();
  repo.write("docs/0001-a.md", adr("Poll", "Accepted or Rejected"));
  repo.write("docs/0002-b.adoc", "= Push\n\n== Status\n\nRejected\n\nIt floods the *queue*.\n");
  repo.write("docs/0003-c.md", adr("Batch", "Accepted\nDepends on: ADR-1"));
  const { stderr } = await repo.cli(["adr", "import", "docs"]);
  assert.match(stderr, /^0001-a.md:3: the status is still the template's/m);
  assert.match(stderr, /^0003-c.md:4: only a topic has dependencies/m);
  const { named } = state(repo);
  assert.deepEqual([named("0001").status, named("0002").reason], [
    "proposed",
    "It floods the queue.",
  ]);
  assert.match(named("0003").briefing, /## Depends on\n\nADR-1/);
});

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { denoFiles } from "../../lib/store/deno_files.ts";
import { systemHost } from "../../lib/store/host.ts";
import { readSnapshot } from "../../lib/store/reader.ts";
import { AGENT_FLAGS, PROJECT, randomHex, Repo, succeeded } from "../support/repo.ts";

async function withFixtures(options) {
  const repo = await Repo.create(options);
  cpSync(`${PROJECT}/tests/fixtures/adr/folder`, repo.path("docs"), { recursive: true });
  return repo;
}

/** The ledger, with a look-up by alias. */
function state(repo) {
  const snapshot = readSnapshot({ root: repo.root, host: systemHost() });
  const [decisions, topics] = [[...snapshot.decisions.values()], [...snapshot.topics.values()]];
  const named = (alias) => {
    const found = [...decisions, ...topics].filter((one) =>
      (one.attributes ?? one).alias === alias
    );
    assert.equal(found.length, 1, alias);
    return found[0];
  };
  assert.deepEqual(snapshot.problems, []);
  return { decisions, topics, named, queued: decisions.filter(({ queue }) => queue.length > 0) };
}

const edit = (repo, file, from, to) => repo.write(file, repo.read(file).replace(from, to));
const adr = (title, status) => `# ${title}\n\nStatus: ${status}\n\n## Decision\n\nDo it.\n`;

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

Deno.test("a second import changes no byte, even after a checkout with CRLF", async () => {
  using repo = await withFixtures();
  await repo.ok("adr", "import", "docs");
  const before = repo.contents(".decisions/");
  edit(repo, "docs/0002-queue-orders.md", /\n/g, "\r\n");
  assert.match(await repo.ok("adr", "import", "docs"), /0 changed, 7 unchanged/);
  await repo.ok("adr", "import", ".");
  await repo.ok("adr", "import", "docs/paging");
  await repo.ok("adr", "import", "docs/0001-poll-for-orders.md");
  assert.deepEqual(repo.contents(".decisions/"), before);
});

Deno.test("an edit or a move keeps the decision's ID", async () => {
  using repo = await withFixtures();
  await repo.ok("adr", "import", "docs");
  const { id } = state(repo).named("0002");
  edit(repo, "docs/0002-queue-orders.md", /decision-makers.*\n([^]*)misses/, "$1drops");
  assert.match(await repo.ok("adr", "import", "docs"), /1 changed/);
  Deno.renameSync(repo.path("docs"), repo.path("records"));
  await repo.ok("adr", "import", "records");

  const { decisions, topics, named } = state(repo);
  assert.deepEqual([decisions.length, topics.length, named("0002").id], [4, 3, id]);
  assert.match(named("0002").briefing, /Polling drops bursts/);
  assert.equal(named("0002").attributes.decided_by, undefined);
  assert.equal(named("0002").attributes.detail.file, "records/0002-queue-orders.md");
});

Deno.test("an edit to the source does not unlink a long record written since", async () => {
  using repo = await withFixtures();
  await repo.ok("adr", "import", "docs");
  const file = await repo.ok("adr", "new", "0002");
  edit(repo, "docs/0002-queue-orders.md", "misses", "drops");
  const { stdout, stderr } = await repo.cli(["adr", "import", "."]);
  assert.match(stdout, /0 decisions and 0 topics; 1 changed/);
  assert.deepEqual([stderr, state(repo).named("0002").attributes.detail.file], ["", file]);
});

Deno.test("a copy of an imported file is not taken for its move", async () => {
  using repo = await Repo.create();
  for (const folder of ["api", "web"]) {
    repo.write(`${folder}/0001-a.md`, adr("Keep ADRs", "Accepted"));
    await repo.ok("adr", "import", folder);
  }
  assert.equal(state(repo).decisions.length, 2);
});

Deno.test("a new title is a new record, and the chain still has one end", async () => {
  using repo = await withFixtures();
  await repo.ok("adr", "import", "docs");
  edit(repo, "docs/0002-queue-orders.md", "# Queue orders", "# Queue all orders");
  await repo.ok("adr", "import", "docs");
  const { named, queued, decisions } = state(repo);
  assert.equal(named("0002").record.summary, "Queue all orders");
  assert.deepEqual(named("0001").supersededBy[0].supersededBy, [named("0002")]);
  assert.equal(decisions.filter(({ force }) => force === "in_force").length, 3);
  assert.deepEqual(queued, []);
  assert.match(await repo.ok("adr", "import", "docs"), /0 changed/);
});

Deno.test("an edit does not bring back what a person retired", async () => {
  using repo = await withFixtures();
  await repo.ok("adr", "import", "docs");
  await repo.ok("retire", "0002", "--reason", "The shop closed");
  edit(repo, "docs/0002-queue-orders.md", "# Queue orders", "# Queue all orders");
  const { stderr } = await repo.cli(["adr", "import", "docs"]);
  assert.match(stderr, /0002-queue-orders.md:1: .* keeps its title/);
  assert.equal(state(repo).named("0002").force, "retired");
});

Deno.test("a proposal that is later accepted resolves its topic and takes over", async () => {
  using repo = await Repo.create();
  repo.write("adr/0001-a.md", adr("Old", "Superseded by ADR-2"));
  repo.write("adr/0002-b.md", adr("New", "Proposed"));
  assert.match((await repo.cli(["adr", "import", "adr"])).stderr, /0002-b.md is proposed/);
  assert.equal(state(repo).named("0001").force, "superseded");

  repo.write("adr/0002-b.md", adr("New", "Accepted"));
  await repo.ok("adr", "import", "adr");
  const { named, topics: [topic] } = state(repo);
  assert.deepEqual([topic.status, topic.resolved_by], ["resolved", named("0002").id]);
  assert.deepEqual(named("0001").supersededBy, [named("0002")]);
});

Deno.test("a decision that its file later rejects stops standing", async () => {
  using repo = await Repo.create();
  for (const status of ["Accepted", "Rejected"]) {
    repo.write("adr/0001-a.md", adr("Try it", status));
    await repo.ok("adr", "import", "adr");
  }
  const { decisions: [decision], named } = state(repo);
  assert.deepEqual([decision.force, named("0001").status], ["retired", "ruled_out"]);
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

Deno.test("odd files are reported by name and do not stop the rest", async () => {
  using repo = await Repo.create();
  const secret = `ghp_${randomHex(18)}${randomHex(18)}`;
  repo.write("adr/0001-secret.md", `${adr(`Use ${secret}`, "Accepted")}\nThe token is ${secret}\n`);
  repo.write("adr/0002-long.md", adr("長".repeat(130), "Accepted") + "Words.\n\n".repeat(9000));
  repo.write("adr/0003-latin1.md", new Uint8Array([0x23, 0x20, 0xe9]));
  repo.write("adr/0004-other.org", "= Title");
  repo.write("adr/0005-empty.md", "");
  for (const flags of [["--dry-run"], ["--dry-run", "--json"], []]) {
    const { code, stdout, stderr } = await repo.cli(["adr", "import", "adr", ...flags]);
    assert.equal(code, 0);
    assert.ok(!(stdout + stderr).includes(secret.slice(4)));
    assert.match(stderr, /^0001-secret.md:9: possible secret/m);
    assert.match(stderr, /^0002-long.md:1: the title is over 120/m);
    assert.match(stderr, /^0003-latin1.md:1: not imported: it is not UTF-8/m);
    assert.match(stderr, /^0004-other.org:1: not imported/m);
  }
  const { decisions, named } = state(repo);
  assert.equal(decisions.length, 2);
  assert.match(named("0001").record.summary, /^Use \[redacted/);
  assert.equal([...named("0002").record.summary].length, 120);
  assert.match(named("0002").briefing, /The source continues[^]*## Why/);
});

Deno.test("a missing or empty folder is an error that names the next step", async () => {
  using repo = await Repo.create();
  repo.write("notes/README.md", "# Notes\n");
  for (const folder of ["nowhere", "notes"]) {
    const { code, stderr } = await repo.cli(["adr", "import", folder]);
    assert.equal(code, 1);
    assert.match(stderr, /Name the folder/);
  }
});

Deno.test("an import that fails at its last write leaves nothing behind", async () => {
  using repo = await withFixtures();
  const before = repo.contents();
  const rename = (from, to) => {
    if (/events\/\d/.test(to)) throw new Error("the disk is full");
    denoFiles.rename(from, to);
  };
  const { code } = await repo.cli(["adr", "import", "docs"], {
    host: { files: { ...denoFiles, rename } },
  });
  assert.equal(code, 1);
  assert.deepEqual(repo.contents(), before);
});

Deno.test("two sandboxed imports at once adopt records kept in .decisions once", async () => {
  using repo = await withFixtures();
  Deno.renameSync(repo.path("docs/paging"), repo.path(".decisions/paging"));
  const run = () => repo.spawn(["adr", "import", ".decisions"], { flags: AGENT_FLAGS });
  (await Promise.all([run(), run()])).forEach(succeeded);
  assert.equal(state(repo).named("paging").status, "deferred");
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

Deno.test("a superseded record keeps its title, and its successor is left alone", async () => {
  using repo = await withFixtures();
  await repo.ok("adr", "import", "docs");
  const ids = () => state(repo).decisions.map(({ id }) => id);
  const before = ids();
  edit(repo, "docs/0001-poll-for-orders.md", "Poll for orders", "Poll the shop");
  assert.match((await repo.cli(["adr", "import", "docs"])).stderr, /0001-poll.* keeps its title/);
  assert.deepEqual(ids(), before);
});

Deno.test("a file that is renamed and edited is matched by its folder and number", async () => {
  using repo = await Repo.create();
  repo.write("docs/0001-a.md", adr("Use Kafka", "Accepted"));
  await repo.ok("adr", "import", "docs");
  const { id } = state(repo).named("0001");
  Deno.removeSync(repo.path("docs/0001-a.md"));
  repo.write("docs/other/0001-c.md", adr("Elsewhere", "Proposed"));
  repo.write("docs/0001-kafka.md", `${adr("Use Kafka", "Accepted")}\nSoon.\n`);
  assert.match((await repo.cli(["adr", "import", "docs"])).stderr, /0001-a.md .* the same record/);
  assert.deepEqual(
    state(repo).decisions.map((one) => [one.id, one.attributes.detail.file]),
    [[id, "docs/0001-kafka.md"]],
  );
});

Deno.test("what people added outlives edits and new titles", async () => {
  using repo = await Repo.create();
  repo.write("docs/0001-a.md", adr("Use Kafak", "Accepted\nOwner: author"));
  await repo.ok("adr", "import", "docs");
  const added = {
    owner: "lead",
    tags: ["bus"],
    triggers: ["Load doubles"],
    review_on: "2999-01-01",
  };
  await repo.ok(
    "annotate",
    "1",
    "--owner",
    "lead",
    "--tag",
    "bus",
    "--trigger",
    "Load doubles",
    "--review-on",
    "2999-01-01",
  );
  await repo.ok("evidence", "1", "--supports", "It held");
  const said = [];
  for (
    const [from, to] of [["Do it", "Do so"], ["Kafak", "Kafka"], ["Do so", "Do"], ["Use", "Run"]]
  ) {
    edit(repo, "docs/0001-a.md", from, to);
    said.push((await repo.cli(["adr", "import", "docs"])).stderr);
    const { owner, tags, triggers, review_on } = state(repo).named("0001").attributes;
    assert.deepEqual({ owner, tags, triggers, review_on }, added, to);
  }
  assert.match(said[1], /Carried over: owner, .*Left on the old record: 1 piece of evidence/);
  edit(repo, "docs/0001-a.md", "author", "reviewer");
  await repo.ok("adr", "import", "docs");
  assert.equal(state(repo).named("0001").attributes.owner, "reviewer");
});

Deno.test("topics keep their dependencies, also when a part is imported again", async () => {
  using repo = await Repo.create();
  const topic = (names) => `---\nstatus: deferred\ndepends_on: [${names}]\n---\n# Later\n`;
  repo.write("docs/backups/adr.md", topic("pooling, missing"));
  repo.write("docs/pooling/adr.md", topic(""));
  assert.match(
    (await repo.cli(["adr", "import", "docs"])).stderr,
    /a dependency is not one record/,
  );
  for (const folder of ["docs/backups", "docs"]) {
    assert.match(await repo.ok("adr", "import", folder), /0 changed/);
    const { named } = state(repo);
    assert.deepEqual(named("backups").depends_on, [named("pooling").id]);
  }
  repo.write("docs/backups/adr.md", topic(""));
  await repo.ok("adr", "import", "docs");
  assert.equal(state(repo).named("backups").depends_on, undefined);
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

Deno.test("a folder outside the grant is refused with flags that work", async () => {
  using outside = await Repo.create({ init: false });
  outside.write("docs/0001-a.md", adr("Far away", "Accepted"));
  for (const [init, more] of [[true, []], [false, ["--dry-run"]]]) {
    using repo = await Repo.create({ init });
    const words = ["adr", "import", outside.path("docs"), ...more];
    const { code, stderr } = await repo.spawn(words, { flags: AGENT_FLAGS });
    assert.equal(code, 1);
    assert.match(stderr, /&& decisionctl adr import \//);
    const flags = /deno run (\S+) (\S+) /.exec(stderr).slice(1).map((flag) =>
      flag.replaceAll("'", "")
    );
    assert.match(succeeded(await repo.spawn(words, { flags })), /1 decision/);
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

Deno.test("an import mends a status that an earlier one misread in the same text", async () => {
  using repo = await Repo.create();
  repo.write("docs/0001-a.md", adr("Poll", "Historical"));
  await repo.ok("adr", "import", "docs");
  for (const path of Object.keys(repo.contents(".decisions/events/"))) {
    edit(repo, path, '"stated_status":"deprecated"', '"stated_status":"unknown"');
  }
  assert.equal(state(repo).named("0001").force, "in_force");
  assert.match(await repo.ok("adr", "import", "docs"), /1 changed/);
  assert.equal(state(repo).named("0001").force, "retired");
});

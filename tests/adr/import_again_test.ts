// Importing a folder again, after its files or their decisions have changed.
import assert from "node:assert/strict";
import { adr, edit, state, withFixtures } from "../support/adr_import.ts";
import { Repo } from "../support/repo.ts";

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

Deno.test("a decision whose status falls into doubt stops standing, and the import says so", async () => {
  using repo = await Repo.create();
  repo.write("adr/0001-a.md", adr("Try it", "Accepted"));
  await repo.ok("adr", "import", "adr");
  repo.write("adr/0001-a.md", adr("Try it", "Accepted (mothballed)"));
  assert.match(
    (await repo.cli(["adr", "import", "adr"])).stderr,
    /its decision \S+ no longer stands/,
  );
  const { decisions: [decision], named } = state(repo);
  assert.deepEqual([decision.force, named("0001").status], ["retired", "proposed"]);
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

const record = (number, title, status = "Accepted") =>
  `# ${number}. ${title}\n\n## Status\n\n${status}\n\n## Decision\n\nWe chose this.\n`;

Deno.test("files that are renumbered keep their IDs, also when one takes another's number", async () => {
  using repo = await Repo.create();
  repo.write("docs/0003-peat.md", record(3, "Use peat"));
  repo.write("docs/0003-coir.md", record(3, "Use coir"));
  repo.write("docs/0004-bark.md", record(4, "Use bark"));
  await repo.ok("adr", "import", "docs");
  const idOf = (title) => state(repo).decisions.find((one) => one.record.summary === title).id;
  const before = [idOf("Use coir"), idOf("Use bark")];
  Deno.removeSync(repo.path("docs/0003-coir.md"));
  Deno.removeSync(repo.path("docs/0004-bark.md"));
  repo.write("docs/0004-coir.md", record(4, "Use coir"));
  repo.write("docs/0005-bark.md", record(5, "Use bark"));
  await repo.ok("adr", "import", "docs");
  const { decisions, named } = state(repo);
  assert.deepEqual([decisions.length, named("0004").id, named("0005").id], [3, ...before]);
});

for (const status of ["Accepted, pending review", "Proposed", "Rejected"]) {
  Deno.test(`a signed ADR that now says "${status}" keeps its number and waits for a person`, async () => {
    using repo = await Repo.create();
    repo.write("docs/0001-pg.md", record(1, "Use Postgres"));
    await repo.ok("adr", "import", "docs");
    await repo.ok("ack", "ADR-0001");
    const { id } = state(repo).named("0001");
    repo.write("docs/0001-pg.md", record(1, "Use Postgres", status));
    await repo.ok("adr", "import", "docs");
    assert.deepEqual([state(repo).named("0001").id, state(repo).topics.length], [id, 0]);
    assert.match(await repo.ok("status"), /^Waiting for a person[^]*Use Postgres/m);

    await repo.ok("keep", "ADR-0001", "--reason", "It stands");
    const kept = repo.contents(".decisions/");
    await repo.ok("adr", "import", "docs");
    assert.deepEqual(repo.contents(".decisions/"), kept);
  });
}

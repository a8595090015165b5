import assert from "node:assert/strict";
import MarkdownIt from "markdown-it";
import { BRIEFING, BUNDLE, execute, Repo, storedRecord } from "../support/repo.ts";

const short = (id) => id.slice(-32, -24);
const summariesOf = (entries) => entries.map((entry) => entry.summary ?? entry.title).sort();
const listed = async (repo, ...flags) => summariesOf(await repo.json("list", ...flags));
const on = (day) => ({ host: { now: () => new Date(`${day}T12:00:00Z`) } });

/** One entry in each state, each named after it. */
async function ledgerOfEveryState() {
  const repo = await Repo.create();
  const ids = {};
  const add = async (summary, tier, fields) =>
    ids[summary] = await repo.record(tier, { summary, ...fields });
  await add("routine", 3);
  await add("pending", 1);
  await repo.ok("ack", await add("signed", 1), "--by", "lead");
  await repo.ok("ack", await add("fired", 1));
  await repo.ok("fire", ids.fired, "--reason", "It happened");
  await repo.ok("reject", await add("refused", 1), "--reason", "One database is enough");
  await repo.ok("retire", await add("ended", 1), "--reason", "The API is gone");
  await add("reviser", 2, { supersedes: await add("revised", 2) });
  await add("reverser", 2, { supersedes: await add("undone", 2), reverses: true });
  await add("question", 1, { type: "blocker" });
  await repo.ok("ack", await add("answer", 1, { type: "blocker" }), "30 days");
  await repo.ok("propose", "idea");
  ids.later = await repo.ok("defer", "later", "--until", "after the launch");
  await repo.ok("rule-out", "never", "--reason", "REST is enough");
  return { repo, ids };
}

Deno.test("every status word of the related systems works as a filter", async () => {
  const { repo } = await ledgerOfEveryState();
  using _ = repo;
  const accepted = ["answer", "fired", "reverser", "reviser", "routine", "signed"];
  const expected = {
    accepted,
    confirmed: accepted,
    active: accepted.filter((name) => name !== "fired"),
    provisional: ["pending", "question"],
    proposed: ["idea", "pending", "question"],
    open: ["fired", "pending", "question"],
    binding: ["answer", "fired", "pending", "question", "signed"],
    "Under review": ["fired"],
    "needs sign-off": ["pending"],
    superseded: ["revised", "undone"],
    revised: ["revised"],
    reversed: ["undone"],
    retired: ["ended"],
    deprecated: ["ended"],
    rejected: ["refused"],
    deferred: ["later"],
    closed: ["never"],
    "ruled-out": ["never"],
    draft: [],
    "retired,deferred": ["ended", "later"],
  };
  for (const [word, names] of Object.entries(expected)) {
    assert.deepEqual(await listed(repo, "--status", word), names, word);
  }
  assert.equal((await listed(repo, "--status", "all")).length, 15);
});

Deno.test("list filters by fields and dates, and all filters must pass", async () => {
  using repo = await Repo.create();
  const old = { summary: "a", decided_by: "Léad, reviewer", decided_on: "2020-03-01" };
  await repo.record(1, { ...old, tags: ["DB"], affects: ["billing service"], owner: "platform" });
  await repo.record(3, { summary: "b", type: "assumption", tags: ["db", "api"] });
  await repo.ok("propose", "c");
  const cases = [
    [["--tier", "1"], ["a"]],
    [["--tier", "1", "--tier", "3"], ["a", "b"]],
    [["--type", "assumption"], ["b"]],
    [["--agent", "worker"], ["a", "b"]],
    [["--agent", "work"], []],
    [["--run", await repo.run], ["a", "b"]],
    [["--decider", "lead"], ["a"]],
    [["--owner", "platform"], ["a"]],
    [["--affects", "billing"], ["a"]],
    [["--tag", "db"], ["a", "b"]],
    [["--tag", "db", "--tier", "3"], ["b"]],
    [["--since", "2020-03-01", "--until", "2020-03-01"], ["a"]],
    [["--since", "2020-03-02"], ["b", "c"]],
    [["--kind", "topic"], ["c"]],
    [["--search", "db api"], ["b"]],
    [["--search", " "], ["a", "b", "c"]],
    [["--limit", "1"], ["b"]],
  ];
  for (const [flags, names] of cases) {
    assert.deepEqual(await listed(repo, ...flags), names, flags.join(" "));
  }
  for (const flags of [["--status", "opn"], ["--tier", "4"], ["--since", "2026-02-30"]]) {
    const { code, stdout, stderr } = await repo.cli(["list", ...flags]);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, new RegExp(`${flags[0]}.* must be`));
  }
});

Deno.test("JSON has the record, its attributes and its state, and tells topics apart", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1, { owner: "lead", tags: ["db"] });
  await repo.ok("annotate", id, "--payload", '{"owner": null}');
  await repo.ok("add-briefing", "--id", id, "--text", BRIEFING);
  const topicId = await repo.ok("defer", "Sharding", "--until", "1 TB");
  const [decision, topic] = await repo.json("list");
  const { owner: _, ...record } = repo.lines(`.decisions/active/${await repo.run}.jsonl`)[0];
  assert.deepEqual(decision, {
    ...record,
    kind: "decision",
    briefing: BRIEFING,
    tags: ["db"],
    signoff: "pending",
    force: "in_force",
    queue: ["needs_signoff"],
    superseded_by: [],
    archived: false,
  });
  assert.deepEqual(
    [topic.kind, topic.id, topic.status, topic.until, topic.force],
    ["topic", topicId, "deferred", "1 TB", undefined],
  );
  assert.equal((await repo.json("show", topicId)).history.length, 1);
});

Deno.test("a review date is due from its day until a keep on or after it", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1, { review_on: "2090-06-01" });
  const due = async (day) =>
    JSON.parse((await repo.cli(["list", "--due", "--json"], on(day))).stdout);
  await repo.cli(["keep", id, "--reason", "Too early"], on("2090-05-31"));
  assert.equal((await due("2090-05-31")).length, 0);
  assert.equal((await due("2090-06-01")).length, 1);
  await repo.cli(["revisit", id, "--note", "An agent looked"], on("2090-06-01"));
  assert.match((await repo.cli(["status"], on("2090-06-02"))).stdout, /Due for review: 1/);
  await repo.cli(["keep", id, "--reason", "Still right"], on("2090-06-01"));
  assert.equal((await due("2090-06-02")).length, 0);
  await repo.ok("annotate", id, "--review-on", "2091-01-01");
  assert.equal((await due("2091-01-01")).length, 1);
});

Deno.test("show says on its first line whether a decision is in force", async () => {
  const { repo, ids } = await ledgerOfEveryState();
  using _ = repo;
  const expected = {
    routine: /^CURRENT, not a rule: needs no sign-off$/,
    pending: /^IN FORCE: pending human confirmation$/,
    signed: /^IN FORCE: acknowledged by lead on \d{4}/,
    fired: /^UNDER REVIEW, still in force/,
    refused: /^NOT IN FORCE: rejected by lead on .*; undo needed$/,
    ended: /^NOT IN FORCE: retired by lead/,
    revised: new RegExp(`^NOT IN FORCE: superseded by ${short(ids.reviser)}`),
    undone: new RegExp(`^NOT IN FORCE: reversed by ${short(ids.reverser)}`),
    question: /needs an answer/,
    answer: /answered by lead .*follow-up record needed/,
    later: /^NOT A DECISION: a topic, deferred/,
  };
  for (const [name, pattern] of Object.entries(expected)) {
    const [first] = (await repo.ok("show", short(ids[name]))).split("\n");
    assert.match(first, pattern);
    assert.equal((await repo.ok("show", ids[name], "--markdown")).split("\n")[0], `**${first}**`);
  }
  assert.match(await repo.ok("show", ids.refused), /Why it was rejected\n {2}One database/);
});

Deno.test("show follows the chain in both directions", async () => {
  using repo = await Repo.create();
  const chain = [];
  for (const summary of ["SQLite", "MySQL", "Postgres", "Spanner", "Files"]) {
    chain.push(
      await repo.record(2, { summary, supersedes: chain.at(-1), alternatives: ["Paper"] }),
    );
  }
  const shown = await repo.json("show", chain[2]);
  assert.deepEqual(shown.predecessors.map(({ id }) => id), [chain[1], chain[0]]);
  assert.deepEqual(shown.successors.map(({ id }) => id), [chain[3], chain[4]]);
  assert.deepEqual([shown.superseded_by, shown.current], [[chain[3]], [chain[4]]]);
  assert.match(
    await repo.ok("show", chain[2]),
    /considered\n {2}- Paper[^]*stands now\n.*Files[^]*Later.*\n.*Spanner[^]*Earlier.*\n.*MySQL.*\n.*SQLite/,
  );
});

Deno.test("users' text stays text in a terminal, in Markdown and in Mermaid", async () => {
  using repo = await Repo.create();
  const text = '\x1b[2J <img src=x> **b** [l](http://x) "] --> x #';
  const first = await repo.record(2, { summary: text, why: `one\nTimeline\n# ${text}` });
  const id = await repo.record(2, { summary: text, supersedes: first, alternatives: [text] });
  for (
    const args of [["list"], ["search", "img"], ["show", first], ["graph"], ["list", "--json"]]
  ) {
    assert.ok(!(await repo.ok(...args)).includes("\x1b"), args[0]);
  }
  assert.equal((await repo.ok("show", first)).match(/^Timeline$/gm).length, 1);
  assert.match(
    await repo.ok("graph"),
    /^flowchart RL\n( {2}n\d\["[^"<>]*"\]\n){2} {2}n\d -->\|supersedes\| n\d$/,
  );

  const rendered = async () =>
    new MarkdownIt({ html: true }).render(await repo.ok("show", id, "--markdown"));
  for (const briefing of ["```\nnever closed", "<!-- never closed", "![x](http://x)"]) {
    await repo.ok("add-briefing", "--id", id, "--text", `${BRIEFING}\n\n${briefing}`);
    assert.doesNotMatch(await rendered(), /<img|<a |<strong>b|<!--/);
    assert.match(await rendered(), /<h3>.* x #<\/h3>[^]*<h4>Briefing<\/h4>[^]*<h4>Timeline<\/h4>/);
  }
});

Deno.test("status counts what waits for a person and for an agent", async () => {
  const { repo, ids } = await ledgerOfEveryState();
  using _ = repo;
  const status = await repo.json("status");
  assert.deepEqual(status.open.map(({ id }) => id), [ids.question, ids.fired, ids.pending]);
  assert.deepEqual([status.records, status.standing_rules, status.pending_rules], [12, 5, 2]);
  assert.deepEqual(summariesOf(status.undo_needed), ["refused"]);
  assert.deepEqual(summariesOf(status.answered_blockers), ["answer"]);
  assert.deepEqual([status.topics.deferred, status.topics.draft], [1, 0]);
  assert.match(await repo.ok("status"), /Waiting for a person: 3 \(1 needs answer, 1 under review/);
});

Deno.test("status gives the age of the oldest open item, and cuts a long queue", async () => {
  using repo = await Repo.create();
  assert.match(await repo.ok("status"), /^0 decisions[^]*Nothing waits for a person\.$/);
  const records = Array.from({ length: 12 }, () => storedRecord(1));
  repo.writeLines(`.decisions/active/${records[0].run}.jsonl`, records);
  const { stdout } = await repo.cli(["status"], on("2026-01-08"));
  assert.match(stdout, /the oldest is 3 days old[^]*and 2 more: decisionctl review/);
});

Deno.test("graph has each kind of link, and can keep to one neighbourhood", async () => {
  using repo = await Repo.create();
  const rule = await repo.record(1, { decided_by: "lead, reviewer", affects: ["billing"] });
  const weaker = await repo.record(2, { supersedes: rule });
  const old = await repo.record(3);
  const rivals = [
    await repo.record(3, { supersedes: old }),
    await repo.record(3, { supersedes: old, reverses: true }),
  ];
  const alone = await repo.record(3);
  const tangent = await repo.ok("defer", "Sharding", "--parent", rule);
  const links = async (...args) =>
    (await repo.json("graph", ...args)).edges.map(({ from, kind, to }) => `${from} ${kind} ${to}`)
      .sort();
  const near = [`${weaker} would_supersede ${rule}`, `${tangent} tangent_of ${rule}`];
  assert.deepEqual(await links(weaker), near);
  assert.deepEqual(
    await links(old),
    [
      `${rivals[0]} supersedes ${old}`,
      `${rivals[1]} reverses ${old}`,
      rivals.toSorted().reverse().join(" competes_with "),
    ].sort(),
  );
  const has = async (id, ...args) =>
    (await repo.json("graph", ...args)).nodes.some((node) => node.id === id);
  assert.deepEqual([await has(alone), await has(alone, "--all")], [false, true]);
  assert.ok((await links("--all")).includes(`${rule} decided_by decider:reviewer`));
  assert.ok(await has("affected:billing", "--all"));
});

const lookUps = (
  id,
) => [["status"], ["list"], ["search", "postgres"], ["show", id], ["graph", "--all"], ["lint"], [
  "review",
]];

Deno.test("on a damaged ledger a look-up prints what it can, says so and exits 1", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1);
  repo.write(`.decisions/active/${await repo.run}.jsonl`, "{broken\n", { append: true });
  const before = repo.contents();
  for (const args of lookUps(id)) {
    const { code, stdout, stderr } = await repo.cli([...args, "--json"]);
    assert.equal(code, 1, args[0]);
    assert.match(stderr, /^incomplete: /);
    assert.ok(JSON.stringify(JSON.parse(stdout)).includes(id), args[0]);
  }
  assert.deepEqual(repo.contents(), before);
});

Deno.test("look-ups end quietly when the reader of a real pipe has seen enough", async () => {
  using repo = await Repo.create();
  const records = [];
  // Each output but that of `status` overfills the pipe.
  for (let count = 0; count < 1500; count++) {
    const fields = { summary: `Use Postgres ${"x".repeat(90)}`, supersedes: records.at(-2)?.id };
    records.push(storedRecord(1, fields), storedRecord(1));
  }
  repo.writeLines(`.decisions/active/${records[0].run}.jsonl`, records);
  for (const args of lookUps(records[0].id)) {
    const flags = args[0] === "search" ? ["--limit", "0"] : args[0] === "review" ? ["--json"] : [];
    const program = [Deno.execPath(), "run", "-q", "--allow-read=.", BUNDLE, ...args, ...flags];
    const script = 'set -o pipefail; "$@" | head -n 1';
    const result = await execute("bash", ["-c", script, "-", ...program], { cwd: repo.root });
    assert.deepEqual([result.code, result.stderr], [0, ""], args[0]);
    assert.match(result.stdout, /^.+\n$/);
  }
});

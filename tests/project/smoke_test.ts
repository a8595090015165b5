// End to end, through real processes only. Set DECISIONCTL_BINARY to test a native binary.
import assert from "node:assert/strict";
import {
  ACKS,
  active,
  ADVISOR_REVIEWS,
  BRIEFINGS,
  digest,
  lacks,
  lineWith,
  PAGE,
  PENDING,
  plantRun,
  projections,
  recordArgs,
  refused,
  says,
  standing,
  STRESS,
  times,
  tsvIds,
} from "../support/observe.ts";
import { atTerminal, BINARY, HAS_TERMINAL, installed } from "../support/program.ts";
import { BRIEFING, Repo, succeeded } from "../support/repo.ts";
import { enlist, signed } from "../support/signing.ts";

const WRITERS = STRESS ? 100 : 40;
/** Long enough for a loaded machine to start all of them. */
const PATIENT = ["--lock-timeout", "600"];

const together = (repo, calls) => Promise.all(calls.map((args) => repo.ok(...args, ...PATIENT)));
const idsIn = (repo, path) => repo.lines(path).map(({ id }) => id).sort();

Deno.test("one agent takes a decision from init to acknowledgement and supersession", async () => {
  using repo = await installed();
  assert.match(await repo.ok("--version"), /\d+\.\d+\.\d+/);
  const id = await repo.record(1, { constraint: "First rule", briefing: BRIEFING });
  says(await digest(repo), id);
  says(lineWith(standing(repo), "First rule"), PENDING);
  assert.deepEqual(tsvIds(repo), [id]);
  says(repo.read(PAGE), id);

  await repo.ok("add-advisor-review", "--id", id, "--verdict", "needs_attention", "--note", "Cost");
  says(await digest(repo), id);
  says(lineWith(standing(repo), "First rule"), PENDING);

  await repo.ok("ack", id, "The cost is fine");
  lacks(lineWith(standing(repo), "First rule"), PENDING);
  says(repo.read(PAGE), id, "The cost is fine");

  await repo.record(1, { constraint: "Second rule", supersedes: id });
  await digest(repo);
  says(lineWith(standing(repo), "Second rule"), PENDING);
  lacks(standing(repo), "First rule");
});

Deno.test("with signing on, only a signed verdict counts, and an agent can still supersede", async () => {
  using repo = await installed();
  const key = await enlist(repo);
  const id = await repo.record(1, { constraint: "First rule" });
  await refused(repo, ["ack", id]);
  says(await repo.ok("context"), `${PENDING} "First rule"`);
  await signed(repo, key, "ack", id);
  says(await repo.ok("context"), '] "First rule"');
  await repo.record(1, { constraint: "Second rule", supersedes: id });
  says(await repo.ok("context"), `${PENDING} "Second rule"`);
});

Deno.test(`${WRITERS} simultaneous writers to one segment lose nothing`, async () => {
  using repo = await installed();
  const run = await repo.startRun();
  const why = (index) => `Writer ${index} ${"é".repeat(1_900)}`;
  const ids = await together(repo, times(WRITERS, (n) => recordArgs(run, 1, { why: why(n) })));
  assert.equal(new Set(ids).size, WRITERS);
  const stored = repo.lines(active(run)).map((record) => [record.id, record.why]);
  assert.deepEqual(stored.sort(), ids.map((id, index) => [id, why(index)]).sort());
  await repo.ok("validate");
});

Deno.test("simultaneous acknowledgements, briefings and reviews keep every line", async () => {
  using repo = await installed();
  const { ids } = plantRun(repo, 5, times(8, (index) => [1, { constraint: `Rule ${index}` }]));
  const callsFor = (id) => [
    ["ack", id, "Agreed"],
    ["add-briefing", "--id", id, "--text", BRIEFING],
    ["add-advisor-review", "--id", id, "--verdict", "sound", "--note", "Fine"],
  ];
  await together(repo, ids.flatMap(callsFor));
  for (const path of [ACKS, BRIEFINGS, ADVISOR_REVIEWS]) {
    assert.deepEqual(idsIn(repo, path), ids.toSorted());
  }
  // A digest that had read the ledger before another's ack would have left a stale marker.
  says(standing(repo), ...times(8, (index) => `Rule ${index}`));
  lacks(standing(repo), RegExp(`Rule.*${PENDING}`));
});

Deno.test("simultaneous writers to their own segments lose nothing while digests rotate them", async () => {
  using repo = await installed();
  const runs = await together(repo, times(6, () => ["start-run", "--agent", "worker"]));
  assert.equal(new Set(runs).size, 6);
  const calls = runs.flatMap((run) => [recordArgs(run), ["generate"], recordArgs(run)]);
  const ids = (await together(repo, calls)).filter((_, index) => index % 3 !== 1);
  const segments = Object.keys(repo.contents()).filter((path) => /\/run-.*\.jsonl$/.test(path));
  assert.equal(segments.length, 6);
  assert.deepEqual(segments.flatMap((path) => idsIn(repo, path)).sort(), ids.sort());
  await repo.ok("validate");
});

Deno.test("isolated workers' segments import in either order to the same projections", async () => {
  using first = await installed();
  using second = await installed();
  const workers = await Promise.all([first, second].map(async (repo) => {
    const run = await repo.startRun();
    return { run, id: await repo.record(1, {}, run), text: repo.read(active(run)) };
  }));
  assert.notEqual(workers[0].run, workers[1].run);
  assert.notEqual(workers[0].id, workers[1].id);

  const results = await Promise.all([workers, workers.toReversed()].map(async (order) => {
    using aggregator = await installed();
    for (const { run, text } of [...order, order[0]]) {
      aggregator.write(`inbox/${run}.jsonl`, text);
      await aggregator.ok("import-segment", `inbox/${run}.jsonl`);
    }
    await aggregator.ok("validate");
    await digest(aggregator);
    assert.deepEqual(tsvIds(aggregator).sort(), workers.map(({ id }) => id).sort());
    return projections(aggregator);
  }));
  assert.deepEqual(results[0], results[1]);
});

if (BINARY) {
  Deno.test("the binary works from a subfolder", async () => {
    using repo = await installed();
    const cwd = "src/billing/tax";
    Deno.mkdirSync(repo.path(cwd), { recursive: true });
    const inside = async (args) => succeeded(await repo.spawn(args, { cwd }));
    const id = await inside(recordArgs(await inside(["start-run", "--agent", "worker"]), 1));
    await inside(["ack", id]);
    await inside(["validate"]);
    for (const text of projections(repo)) says(text, id.slice(13, 21));
    assert.deepEqual(repo.contents(`${cwd}/`), {});
  });

  Deno.test("the binary cannot write to .git", async () => {
    using repo = await installed();
    Deno.mkdirSync(repo.path(".git/inner"));
    says(await refused(repo, ["init", "--root", ".git/inner"]), /permi|allow/i);
    assert.deepEqual([...Deno.readDirSync(repo.path(".git/inner"))], []);
  });

  Deno.test("the binary cannot read outside the repository unless a person allows it", async () => {
    using repo = await installed();
    using other = await Repo.create();
    const args = ["import-segment", other.path(active(plantRun(other, 5, [[3]]).run))];
    says(await refused(repo, args), /permi|allow/i);
    if (!HAS_TERMINAL) return;
    const result = await atTerminal(repo, [repo.path(".git/decisionctl"), ...args]);
    says(result.stdout, other.root, "Allow?");
    assert.deepEqual(Object.keys(repo.contents(".decisions/active/")), [
      ".decisions/active/.gitkeep",
    ]);
  });
}

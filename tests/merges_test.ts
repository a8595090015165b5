import assert from "node:assert/strict";
import { at, Team } from "./support/branches.ts";
import { BRIEFING } from "./support/repo.ts";

const DAY = 24 * 60;
const active = (run) => `.decisions/active/${run}.jsonl`;
const archived = (run) => `.decisions/archive/2026-01/${run}.jsonl`;

/** Starts a run with one routine record. */
async function routineRun(repo, minutes) {
  const timed = at(repo, minutes);
  const run = await timed.startRun();
  await timed.record(3, { summary: `Routine work at ${minutes}` }, run);
  return run;
}

/** Enough new lines that git no longer takes the file for a rename of what it was. */
async function grow(repo, minutes, run) {
  for (const step of [1, 2, 3, 4]) await at(repo, minutes).record(3, { why: `Step ${step}` }, run);
}

async function digestAndCommit(repo) {
  await repo.ok("generate");
  await repo.commit();
}

async function mergeAll(main, branches, { digestBetween }) {
  for (const branch of branches) {
    await main.git("merge", "-q", "--no-edit", branch);
    if (digestBetween) await digestAndCommit(main);
  }
  await digestAndCommit(main);
  return [".decisions/ledger.tsv", "adr/summary.md", "review.html"].map((path) => main.read(path));
}

/** Merges the branches in several orders, and returns the one set of projections that all give. */
async function mergeInAnyOrder(main, branches) {
  const start = await main.git("rev-parse", "HEAD");
  const oddFirst = [1, 0].flatMap((odd) => branches.filter((_, index) => index % 2 === odd));
  const expected = await mergeAll(main, branches, { digestBetween: false });
  for (const order of [branches, branches.toReversed(), oddFirst]) {
    await main.git("reset", "-q", "--hard", start);
    assert.deepEqual(await mergeAll(main, order, { digestBetween: true }), expected, `${order}`);
  }
  return expected;
}

for (const autocrlf of ["false", "true"]) {
  Deno.test(`ten branches merge in any order to the same projections, autocrlf=${autocrlf}`, async () => {
    using team = await Team.create();
    const { main } = team;
    await main.git("config", "core.autocrlf", autocrlf);
    const shared = await at(main, 0).record(1, { summary: "Shared rule" });
    const names = Array.from({ length: 10 }, (_, index) => `task-${index}`);
    // The lead hands out runs before the workers start, and some of them already hold a record.
    const runs = [];
    for (const index of names.keys()) {
      runs.push(index % 2 ? await routineRun(main, index) : await at(main, index).startRun());
    }
    await main.commit();

    const ids = [];
    for (const [index, name] of names.entries()) {
      const worker = await team.worktree(name);
      const timed = at(worker, DAY + 10 * index);
      await grow(worker, DAY + 10 * index, runs[index]);
      const id = await timed.record(index % 3 ? 2 : 1, { summary: `By ${name}` }, runs[index]);
      await timed.ok("add-briefing", "--id", id, "--text", BRIEFING);
      await timed.ok("add-advisor-review", "--id", id, "--verdict", "sound", "--note", "Fine");
      if (index % 2) await timed.ok("ack", id);
      if (index % 4 === 0) await timed.ok("ack", shared, `Seen on ${name}`);
      if (index < 3) {
        for (const later of [1, 2]) await routineRun(worker, DAY + 10 * index + later);
      }
      await digestAndCommit(worker);
      ids.push(id);
    }
    const [, summary] = await mergeInAnyOrder(main, names);
    for (const id of ids) assert.ok(summary.includes(id), id);
  });
}

Deno.test("the main branch leaves an empty run in place for the branch that will fill it", async () => {
  using team = await Team.create();
  const run = await at(team.main, 0).startRun();
  await team.main.commit();
  const worker = await team.worktree("task");
  const id = await at(worker, 5).record(1, {}, run);
  await digestAndCommit(worker);
  for (const minutes of [1, 2]) await routineRun(team.main, DAY + minutes);
  await digestAndCommit(team.main);
  const [ledger] = await mergeAll(team.main, ["task"], {});
  assert.ok(ledger.includes(id));
});

Deno.test("a run that main archived while it grew on a branch counts as the newest again", async () => {
  using team = await Team.create();
  const run = await routineRun(team.main, 0);
  await team.main.commit();
  const [slow, quick] = [await team.worktree("slow"), await team.worktree("quick")];
  await grow(slow, 50, run);
  for (const minutes of [1, 2]) await routineRun(quick, minutes);
  for (const worker of [slow, quick]) await digestAndCommit(worker);
  await mergeInAnyOrder(team.main, ["slow", "quick"]);
  assert.equal(team.main.lines(active(run)).length, 5);
  assert.deepEqual((await team.main.json("generate")).rotations, []);
});

Deno.test("a month's folder that one side empties takes the other side's archived runs", async () => {
  using team = await Team.create();
  const { main } = team;
  const runs = [await routineRun(main, 1), await routineRun(main, 2), await routineRun(main, 3)];
  await grow(main, 1, runs[0]);
  await digestAndCommit(main);
  const worker = await team.worktree("task");
  await routineRun(worker, 4);
  await worker.ok("generate", "--rotate");
  await worker.commit();
  await at(main, 5).record(1, {}, runs[0]);
  await digestAndCommit(main);
  await main.git("merge", "-q", "--no-edit", "task");
  assert.ok(main.exists(active(runs[0])) && main.exists(archived(runs[1])));
});

Deno.test("a branch that adds to an archived run merges with main's return of it", async () => {
  using team = await Team.create();
  const { main } = team;
  const [run] = [await routineRun(main, 1), await routineRun(main, 2), await routineRun(main, 3)];
  await digestAndCommit(main);
  const worker = await team.worktree("task");
  await grow(worker, 5, run);
  await digestAndCommit(worker);
  assert.ok(worker.read(".decisions/ledger.tsv").includes("Routine work at 1"));
  await main.ok("reopen", main.lines(archived(run))[0].id, "--reason", "Look again");
  await main.commit();
  await main.git("merge", "-q", "--no-edit", "task");
  assert.equal(main.lines(active(run)).length, 5);
});

Deno.test("repair mends a run that was squashed, archived and merged again, or shared", async () => {
  for (const isShared of [false, true]) {
    using team = await Team.create();
    const { main } = team;
    const shared = isShared && await routineRun(main, 0);
    await main.commit();
    const worker = await team.worktree("task");
    const run = shared || await routineRun(worker, 0);
    await worker.commit();
    if (isShared) await grow(main, 0, run);
    else await main.git("merge", "-q", "--squash", "task");
    for (const minutes of [1, 2]) await routineRun(main, minutes);
    await digestAndCommit(main);
    await grow(worker, 5, run);
    await worker.commit();

    const merging = main.git("merge", "-q", "--no-edit", "task");
    await (isShared ? assert.rejects(merging, /CONFLICT/) : merging);
    await main.git("add", ".decisions");
    await main.ok("repair");
    assert.equal(await main.ok("validate"), `Valid: ${isShared ? 11 : 7} records`);
  }
});

Deno.test("a side branch moves no segment, yet generates what the main branch would", async () => {
  using team = await Team.create();
  const { main } = team;
  const [oldest] = [
    await routineRun(main, 1),
    await routineRun(main, 2),
    await routineRun(main, 3),
  ];
  await main.commit();
  await main.git("pack-refs", "--all");
  await main.git("checkout", "-q", "-b", "task");
  assert.match(await main.ok("generate"), /Rotations: 0 \(1 left for the main branch/);
  assert.ok(main.exists(active(oldest)));
  const onBranch = main.read(".decisions/ledger.tsv");
  await main.ok("generate", "--check");

  await main.ok("generate", "--rotate");
  assert.ok(main.exists(archived(oldest)));
  assert.equal(main.read(".decisions/ledger.tsv"), onBranch);
});

Deno.test("a repository's only branch, or its remote's default, rotates whatever its name", async () => {
  for (const withRemote of [false, true]) {
    using team = await Team.create();
    const { main } = team;
    await main.git("branch", "-m", "develop");
    if (withRemote) {
      await main.git("branch", "main");
      await main.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop");
    }
    for (const minutes of [1, 2, 3]) await routineRun(main, minutes);
    assert.equal((await main.json("generate")).rotations.length, 1);
  }
});

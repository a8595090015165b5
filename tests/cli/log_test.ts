import assert from "node:assert/strict";
import { at, Team } from "../support/branches.ts";
import { short } from "../support/hooks.ts";
import { Repo, storedRecord } from "../support/repo.ts";

const ids = (items) => items.map(({ id }) => id).sort();

Deno.test("log shows every new decision, each verdict with its giver, and what became of the rules", async () => {
  using repo = await Repo.create();
  const before = at(repo, 0);
  const [narrowed, retired, replaced] = [
    await before.record(1, { constraint: "Page every list" }),
    await before.record(1, { constraint: "Log in JSON" }),
    await before.record(1, { constraint: "Retry three times" }),
  ];
  const routine = await repo.record(2, { summary: "Disable the integration tests" });
  for (const _ of [1, 2]) await repo.record(3, {}, await repo.startRun());
  const successor = await repo.record(
    1,
    { constraint: "Retry once", supersedes: replaced },
    await repo.startRun(),
  );
  await repo.ok("amend", narrowed, "--scope", "api/**", "--reason", "Only there", "--by", "lead");
  await repo.ok("retire", retired, "--reason", "No longer read", "--by", "ops");

  const { decisions, verdicts, rules } = await repo.json("log", "--since", "2026-01-02");
  assert.equal(decisions.length, 4);
  assert.ok(ids(decisions).includes(routine));
  assert.deepEqual(verdicts.map(({ kind, by, on }) => [kind, by, on]).sort(), [
    ["amend", "lead", narrowed],
    ["retire", "ops", retired],
  ]);
  assert.deepEqual([rules.began, rules.changed, rules.ended].map(ids), [
    [successor],
    [narrowed],
    [retired, replaced].sort(),
  ]);
  const text = await repo.ok("log", "--since", "2026-01-02");
  assert.match(text, /Page every list {2}\(.*api\/\*\*; before: applies everywhere\)/);
  assert.match(text, /Retired by ops: .*\(No longer read\)/);
  assert.match(text, /Tier 2 .*Disable the integration tests/);
});

Deno.test("the next log shows only what the last did not, however old a merge says it is", async () => {
  using repo = await Repo.create();
  const [old, merged] = [storedRecord(1), storedRecord(1, { run: "run-2026-01-05b" })];
  repo.writeLines(`.decisions/active/${old.run}.jsonl`, [old]);
  const fresh = await repo.record(3);
  assert.match(
    await repo.ok("log"),
    new RegExp(`first log here[^]*New decisions: 1\\n.*${short(fresh)}`),
  );
  assert.match(
    await repo.ok("log", "--since", "last"),
    /^Nothing has happened since .*your last log$/,
  );

  repo.writeLines(`.decisions/active/${merged.run}.jsonl`, [merged]);
  repo.writeLines(".decisions/acks.jsonl", [{ id: old.id, ack_ts: old.ts, by: "lead" }]);
  // A narrower look does not use up what it leaves out.
  assert.deepEqual((await repo.json("log", "--since", "2999-01-01")).decisions, []);
  const { decisions, verdicts, rules } = await repo.json("log");
  assert.deepEqual([ids(decisions), ids(rules.began), verdicts.map(({ on }) => on)], [[merged.id], [
    merged.id,
  ], [old.id]]);
  assert.deepEqual((await repo.json("log")).verdicts, []);
  assert.match((await repo.cli(["log", "--since", "yesterday"])).stderr, /--since must be a date/);
});

Deno.test("log --worktrees names the branches, and a log without it does not use up their news", async () => {
  using team = await Team.create();
  const { main } = team;
  const api = await team.worktree("agent/api");
  await main.ok("log", "--worktrees");
  const id = await api.record(2, { summary: "Line\u001b[2Jbreak" });
  assert.deepEqual((await main.json("log")).decisions, []);
  const text = await main.ok("log", "--worktrees");
  assert.match(text, new RegExp(`${short(id)}.*\\(agent/api\\)`));
  assert.ok(!text.includes("\u001b"));
  await api.commit();
  await main.git("merge", "-q", "agent/api");
  assert.deepEqual((await main.json("log")).decisions, []);
});

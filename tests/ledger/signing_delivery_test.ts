// What agents are told once signing is on: in a new process, and in other worktrees.
import assert from "node:assert/strict";
import { allCommands } from "../../lib/cli/table/mod.ts";
import { Team } from "../support/branches.ts";
import { Agent } from "../support/hooks.ts";
import { ACKS, assertState, lacks, output, PENDING, refused, says } from "../support/observe.ts";
import { AGENT_FLAGS, Repo, succeeded } from "../support/repo.ts";
import { enlist, keyIn, signed, SIGNERS } from "../support/signing.ts";

Deno.test("a new process verifies what a merge brings, and the cache follows the list", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const [id, next] = [await repo.record(1), await repo.record(1, { constraint: "Second" })];
  const event = new Agent(repo).event("start");
  const run = async (...args) =>
    succeeded(await repo.spawn(args, { flags: AGENT_FLAGS, stdin: event }));
  const pendingCount = (text) => text.split(PENDING).length - 1;
  await signed(repo, key, "ack", id);
  Deno.removeSync(repo.path(".decisions/local/cache"), { recursive: true });
  assert.equal(pendingCount(await run("hook", "claude")), 1);

  const cache = repo.contents(".decisions/local/cache/");
  await signed(repo, key, "ack", next);
  for (const [path, bytes] of Object.entries(cache)) repo.write(path, Uint8Array.fromBase64(bytes));
  await run("record", "--agent", "a", "--type", "choice", "--tier", "3", "--summary", "More");
  assert.equal(pendingCount(await run("context")), 0);
  assert.equal(JSON.parse(await run("show", next, "--json")).signoff, "acknowledged");
  repo.write(SIGNERS, "# Nobody\n");
  assert.equal(pendingCount(await run("context")), 2);
});

Deno.test("only signed verdicts are delivered, also from a worktree that has no list", async () => {
  using team = await Team.create();
  const { main } = team;
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const key = await enlist(main);
  const id = await api.record(1, { constraint: "Signed rule" });
  const forged = await api.record(1, { constraint: "Forged rule" });
  api.writeLines(ACKS, [{ id: forged, ack_ts: "2026-01-06T10:00:00Z", by: "lead" }]);
  says(await refused(api, ["ack", id]), "sign prepare");
  await signed(main, key, "ack", id, "--worktrees");
  await api.ok("generate", "--worktrees");
  const context = await ui.ok("context");
  says(context, '] "Signed rule"');
  lacks(context, "Forged rule");
  // A branch with no list, or an old one, tells its agents what the main checkout's list allows.
  says(await api.ok("context"), `${PENDING} "Forged rule"`, '] "Signed rule"');
  ui.write(SIGNERS, `old ${(await keyIn(main, "old")).public}\n`);
  await main.ok("generate", "--worktrees");
  says(await ui.ok("context"), '] "Signed rule"');
  const list = main.read(SIGNERS);
  main.write(SIGNERS, "");
  await main.ok("generate", "--worktrees");
  lacks(await ui.ok("context"), "Signed rule");
  main.write(SIGNERS, list);
  // The signature came along, so the verdict holds once the list arrives.
  for (const worktree of [api, ui]) worktree.write(SIGNERS, main.read(SIGNERS));
  says(await ui.ok("context"), '] "Signed rule"');
  assertState(api, id, "acknowledged", "in_force", false);
});

Deno.test("a worktree that loses its list, or never had one, still counts only what is signed", async () => {
  using team = await Team.create();
  const { main } = team;
  const id = await main.record(1, { constraint: "Signed rule" });
  await main.ok("retire", id, "--reason", "Unsigned");
  await main.commit();
  const early = await team.worktree("early");
  const key = await enlist(main);
  await main.commit();
  const late = await team.worktree("late");
  assert.deepEqual((await main.json("status")).unverified.map((item) => item.id), [id]);
  says(await main.ok("status"), "Unverified verdicts");
  await signed(main, key, "ack", id);
  assert.deepEqual((await main.json("status")).unverified, []);

  Deno.removeSync(late.path(SIGNERS));
  for (const worktree of [early, late]) {
    const run = async (...args) => succeeded(await worktree.spawn(args, { flags: AGENT_FLAGS }));
    says(await run("context"), '] "Signed rule"');
    says(await run("show", id), "IN FORCE", "Unverified");
  }
  // The main checkout can turn signing off for all of them.
  Deno.removeSync(main.path(SIGNERS));
  await main.ok("generate", "--worktrees");
  says(await late.ok("context"), "its verdicts disagree");
});

// This process remembers what it has verified, so only a new one can show a read that forgot to wait.
Deno.test("each command works in a new process on a signed ledger", async () => {
  using repo = await Repo.create();
  const key = await enlist(repo);
  const id = await repo.record(1);
  await signed(repo, key, "ack", id);
  async function run(args, stdin = "") {
    const result = await repo.spawn(args, { stdin });
    lacks(output(result), "not verified yet");
    return result;
  }
  const said = { last_assistant_message: "We decided to use SQLite instead of Postgres." };
  await run(["hook", "claude", "--scan-candidates"], new Agent(repo).event("stop", said));
  assert.equal((await repo.json("candidates")).length, 1);
  for (const { examples: [example] } of allCommands()) {
    const words = example.split(" < ")[0].match(/"[^"]*"|'[^']*'|\S+/g);
    await run(
      words.map((word) => /^3f[0-9a-f]{6}$/.test(word) ? id : word.replace(/^(["'])(.*)\1$/, "$2")),
    );
  }
  const fields = ["--type", "choice", "--tier", "1", "--summary", "Next", "--constraint", "Next"];
  succeeded(await run(["record", "--agent", "a", ...fields, "--supersedes", id]));
  assertState(repo, id, "acknowledged", "superseded", false);
});

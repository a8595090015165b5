// One view of every worktree.
import assert from "node:assert/strict";
import { Team } from "../support/branches.ts";
import { short } from "../support/hooks.ts";
import { contentsOf } from "../support/page_ledger.ts";
import { AGENT_FLAGS, succeeded } from "../support/repo.ts";

async function withClash(team) {
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const rule = (repo, summary, constraint, scope) => repo.record(1, { summary, constraint, scope });
  await rule(team.main, "Store money as cents", "Never use floats for money", ["billing/**"]);
  return {
    api,
    sorted: await rule(team.main, "Sort dependencies", "List them by name", ["package.json"]),
    pinned: await rule(api, "Pin the framework exactly", "No range for it", ["package.json"]),
    caret: await rule(ui, "Follow minor releases", "Keep the framework on a caret range", [
      "package.json",
    ]),
    unscoped: await rule(
      ui,
      "Upgrade the framework on Mondays",
      "No framework upgrade on a Friday",
    ),
  };
}

Deno.test("each look-up and amend takes --worktrees, and says where a decision is", async () => {
  using team = await Team.create();
  const { main } = team;
  const { api, pinned } = await withClash(team);
  const commands = [["list"], ["search", "pin"], ["why", "package.json"], ["lint"], [
    "show",
    pinned,
  ]];
  for (const command of commands) {
    assert.ok(!(await main.cli(command)).stdout.includes(short(pinned)), command[0]);
    const text = await main.ok(...command, "--worktrees");
    assert.ok(text.includes(short(pinned)), command[0]);
    if (command[0] !== "lint") assert.match(text, /\(api\)|Found in:? +api/, command[0]);
  }
  assert.deepEqual((await main.json("search", "pin", "--worktrees"))[0].branches, ["api"]);
  // Its files are on another branch, so that they are missing here means nothing.
  const { findings } = await main.json("lint", "--worktrees");
  assert.ok(
    !findings.some((one) => one.id === pinned && JSON.stringify(one).includes("matches no file")),
  );
  await main.ok("amend", pinned, "--scope", "web/**", "--reason", "There", "--worktrees");
  assert.deepEqual((await api.json("show", pinned)).scope, ["web/**"]);
});

Deno.test("the config makes it the default, which gives way to a flag and to a sandbox", async () => {
  using team = await Team.create();
  const { main } = team;
  const { pinned } = await withClash(team);
  main.write(".agents/decisions/config.jsonc", '{ "worktrees": true }');
  assert.equal((await main.json("list")).length, 5);
  assert.equal((await main.json("list", "--no-worktrees")).length, 2);
  await main.ok("ack", pinned);
  const confined = await main.spawn(["list", "--json"], { flags: AGENT_FLAGS });
  assert.equal(JSON.parse(succeeded(confined)).length, 3);
  assert.match(confined.stderr, /^note: this covers only this checkout: no permission.*\n$/);
  main.write(".agents/decisions/config.jsonc", "{ broken");
  assert.equal((await main.json("list")).length, 3);
});

Deno.test("a card lists the other rules on its paths or subject, the likeliest clash first", async () => {
  using team = await Team.create();
  const { main } = team;
  const { sorted, pinned, caret, unscoped } = await withClash(team);
  const { neighbours } = await main.json("show", pinned, "--worktrees");
  assert.deepEqual(neighbours.map(({ id, shares, branches }) => [id, shares, branches]), [
    [caret, "subject and paths", ["ui"]],
    [sorted, "paths", ["main"]],
    [unscoped, "subject", ["ui"]],
  ]);
  const walk = await main.cli(["review", "--worktrees"], { terminal: true, stdin: [..."sssss"] });
  assert.match(
    succeeded(walk),
    /Other rules on these paths or this subject\n +- Keep the framework on a caret range/,
  );
  await main.ok("generate", "--worktrees");
  const page = contentsOf(main.read("review.html"));
  assert.equal(page.neighboursOf(page.snapshot.decisions.get(pinned)).closest[0].rule.id, caret);
  assert.match(
    (await main.cli(["ack", pinned, "--worktrees"])).stderr,
    /closest rule: Keep the framework.*on ui/,
  );
});

// Where a verdict and the work that it is about reach a worktree at different times.
import assert from "node:assert/strict";
import { Team } from "../../support/branches.ts";
import { Agent, idsIn, short, storeRules, textOf } from "../../support/hooks.ts";
import { lacks, output, says } from "../../support/observe.ts";
import { AGENT_FLAGS, succeeded } from "../../support/repo.ts";

async function gate(repo, ...flags) {
  await repo.commit();
  const stdin = await repo.git("diff", "--find-renames", "main...HEAD") + "\n";
  return repo.cli(["check", "--diff", "-", ...flags], { stdin });
}

/** The gate on the ledger that the merge would have, once main has committed its verdicts. */
async function gateOfMerge(main, repo, ...flags) {
  await main.commit();
  return repo.cli(["check", ...flags]);
}

const behind = async (repo, ...flags) => (await repo.json("status", ...flags)).worktrees_behind;

Deno.test("an agent is told again when a merge brings a rejected decision or an answered blocker", async () => {
  using team = await Team.create();
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const refused = await api.record(2, { summary: "Cache in Redis" });
  const asked = await api.record(1, { type: "blocker", summary: "Which region?" });
  await api.commit();
  const agent = new Agent(ui);
  await agent.hear("start");
  await team.main.ok("reject", refused, "--reason", "One database", "--worktrees");
  await team.main.ok("ack", asked, "The EU", "--worktrees");
  assert.match(await agent.run("ls"), /rejected on "api"[^]*asked on "api"/);
  assert.equal(await agent.hear("stop"), "");

  await ui.git("merge", "-q", "api");
  const told = await agent.hear("stop");
  assert.match(told, /undo needed\) "Cache in Redis"[^]*\] "Which region\?" Answer: The EU/);
  assert.equal(await agent.run("ls"), "");
});

for (const first of ["start", "after"]) {
  Deno.test(`a rejection that is crowded out of the first hook (${first}) comes with the next`, async () => {
    using team = await Team.create();
    const { main } = team;
    const id = await main.record(2, { summary: "Cache in Redis" });
    await main.ok("reject", id, "--reason", "One database");
    const constraint = "Keep to this rule. ".repeat(12).trim();
    const rules = storeRules(main, Array.from({ length: 60 }, () => ({ constraint })));
    const agent = new Agent(main);
    const opening = await agent.hear(first, agent.running("ls"));
    assert.match(opening, /Left out: .*1 rejected decision/);
    const untold = rules.filter((rule) => !opening.includes(rule)).sort();
    assert.deepEqual(idsIn(await agent.run("ls")), [short(id), ...untold]);
    assert.equal(await agent.run("ls"), "");
  });
}

Deno.test("a branch's own rejections outlast those of other branches in a budget", async () => {
  using team = await Team.create();
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const ids = [await api.record(2), await api.record(2), await api.record(2), await ui.record(2)];
  for (const id of ids) await team.main.ok("reject", id, "--reason", "No", "--worktrees");
  assert.deepEqual(idsIn(await ui.ok("context", "--max-tokens", "80")), [short(ids[3])]);
});

Deno.test("an agent hears that its waiver was reopened as that", async () => {
  using team = await Team.create();
  const { main } = team;
  const rule = await main.record(1);
  const waiver = await main.ok("waive", rule, "--agent", "a", "--scope", "adr", "--reason", "Old");
  await main.ok("ack", waiver);
  const agent = new Agent(main);
  await agent.hear("start");
  await main.ok("reopen", waiver, "--reason", "Too soon");
  assert.match(await agent.run("ls"), /\(needs sign-off\) "Waive .*Too soon/);
});

Deno.test("the gate warns of what delivered verdicts would fail, and still passes", async () => {
  using team = await Team.create();
  const { main } = team;
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const refused = await api.record(2, { summary: "Cache in Redis" });
  await api.commit();
  await main.ok("reject", refused, "--reason", "One database", "--worktrees");
  await main.ok("ack", await main.record(1, { forbid: ["eval("] }));
  ui.write("src/fine.ts", "run();\n");
  assert.equal((await gate(ui)).stderr, "");

  ui.write("src/run.ts", "eval(text);\n");
  await ui.git("merge", "-q", "api");
  const { code, stdout, stderr } = await gate(ui);
  assert.equal(code, 0);
  assert.doesNotMatch(stdout, /forbids|was rejected/);
  assert.match(stderr, /^warning: .*\n {2}src\/run\.ts:1: .*forbids\n.*was rejected/);
  const all = await ui.cli(["check", "--all"]);
  assert.equal(all.code, 0);
  assert.match(all.stderr, /src\/run\.ts:1: /);

  await main.commit();
  await ui.git("merge", "-q", "--no-edit", "main");
  const { failures } = JSON.parse((await ui.cli(["check", "--all", "--json"])).stdout);
  assert.equal(failures[0].file, "src/run.ts");
  assert.equal((await gate(ui)).code, 1);
});

Deno.test("status names the worktrees that lack a verdict, until generate delivers it", async () => {
  using team = await Team.create();
  const { main } = team;
  const api = await team.worktree("api");
  const refused = await api.record(2);
  await api.commit();
  await main.ok("reject", refused, "--reason", "No", "--worktrees");
  assert.deepEqual(await behind(main), []);

  const late = await team.worktree("late");
  assert.deepEqual(await behind(main), ["late"]);
  assert.deepEqual(await behind(late, "--worktrees"), ["late"]);
  assert.match(await main.ok("status"), /lack a verdict.*generate --worktrees.*: 1\n {2}late/);
  await main.ok("generate", "--worktrees");
  assert.deepEqual(await behind(main), []);

  // Its gate takes the rejection from the trunk, now that its branch brings the decision.
  await late.git("merge", "-q", "api");
  await api.git("clean", "-qfdx");
  assert.deepEqual(await behind(main, "--worktrees"), ["api"]);
  await main.ok("generate", "--worktrees");
  assert.deepEqual(await behind(main, "--worktrees"), []);
  assert.equal((await gateOfMerge(main, late)).code, 1);
});

for (const scope of [["src/billing/**"], ["src/**", "!src/billing/old"], ["src/billing"]]) {
  Deno.test(`a move leaves ${scope} on the old folder while a worktree still has it`, async () => {
    using team = await Team.create();
    const { main } = team;
    main.write("src/billing/tax.ts", "export {};\n");
    const id = await main.record(1, { scope });
    await main.ok("ack", id);
    await main.commit();
    const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
    const binds = async (repo, path) =>
      (await repo.json("context", "--paths", path)).rules.length === 1;
    const move = ["amend", "--move", "src/billing", "--to", "pay", "--reason", "Renamed"];

    await api.git("mv", "src/billing", "pay");
    assert.match(
      (await api.cli(move)).stderr,
      /keep src\/billing too, since it is still on main, ui/,
    );
    succeeded(await gate(api));
    assert.ok(await binds(api, "pay/tax.ts"));
    for (const repo of [main, ui]) assert.ok(await binds(repo, "src/billing/tax.ts"));
    assert.equal(await binds(ui, "src/billing/old/a.ts"), scope.length === 1);
    assert.equal(await binds(api, "pay/old/a.ts"), scope.length === 1);
    assert.match((await api.cli(move)).stderr, /no scope has to move[^]*still on main, ui/);

    for (const repo of [main, ui]) await repo.git("merge", "-q", "api");
    await main.ok(...move);
    assert.doesNotMatch((await ui.json("show", id)).scope.join(), /billing/);
    assert.ok(await binds(ui, "pay/tax.ts"));
  });
}

Deno.test("a command that covers one checkout of several says how to cover them all", async () => {
  using team = await Team.create();
  const { main } = team;
  const said = async (...args) => (await main.cli(args)).stderr;
  assert.doesNotMatch(await said("ack", "abcd1234") + await said("status"), /--worktrees/);
  const id = await (await team.worktree("api")).record(1);
  for (const command of ["ack", "show"]) {
    assert.match(await said(command, id), /another worktree, add --worktrees/);
  }
  assert.match(await said("log"), /--worktrees adds what is only in the 1 other worktree/);
  assert.match(await main.ok("status"), /Waiting elsewhere: 1; `decisionctl status --worktrees`/);
  for (const command of ["status", "log"]) {
    for (const flag of ["--worktrees", "--no-worktrees", "--json"]) {
      assert.equal(await said(command, flag), "");
    }
  }
  assert.doesNotMatch(await said("ack", "abcd1234", "--worktrees"), /add --worktrees/);
  assert.doesNotMatch(await said("revisit", id, "--note", "Still fine"), /--worktrees/);
});

Deno.test("a verdict given in a linked worktree is stored in the main checkout too", async () => {
  using team = await Team.create();
  const { main } = team;
  const api = await team.worktree("api");
  const id = await api.record(1, { constraint: "Page every list" });
  await api.ok("ack", id);
  await api.commit();

  await api.git("switch", "-q", "-c", "next", "main");
  assert.match(await api.ok("context"), /\] "Page every list"/);
  assert.equal((await main.cli(["status", "--worktrees"])).stderr, "");

  await main.git("worktree", "remove", "--force", api.root);
  await main.git("branch", "-D", "api");
  await main.commit();
  await main.git("clean", "-fdXq");
  assert.match(await main.ok("context"), /\] "Page every list"/);
});

Deno.test("the gate still fails what a delivered waiver or retirement lifts, and says so", async () => {
  using team = await Team.create();
  const { main } = team;
  const ids = [];
  for (const text of ["eval(", "exec(", "fork("]) {
    ids.push(await main.record(1, { forbid: [text] }));
  }
  await main.commit();
  const api = await team.worktree("api");
  await main.ok("ack", await main.ok("waive", ids[0], "--agent=a", "--scope=src", "--reason=Old"));
  await main.ok("retire", ids[1], "--reason", "Done with");
  api.write("src/run.ts", "eval(a);\nexec(b);\nfork(c);\n");
  const { code, stdout, stderr } = await gate(api);
  assert.equal(code, 1);
  assert.match(stdout, /Failed: 3 problems/);
  assert.match(stderr, /^note: .*no longer fails:\n.*run\.ts:1: .*\n.*run\.ts:2: .*\n$/);
});

for (const where of [".claude/worktrees/api", "../the api"]) {
  Deno.test(`a sandboxed agent in the main checkout is held to the rules in ${where}`, async () => {
    using team = await Team.create();
    const { main } = team;
    main.write(".gitignore", ".claude/\n", { append: true });
    const api = await team.worktree("api", where);
    const id = await api.record(1, { scope: ["src/**"], forbid: ["eval("] });
    await main.ok("ack", id, "--worktrees");
    api.write("src/run.ts", "eval(old);\nrun();\n");
    const agent = new Agent(main);
    await agent.hear("start");
    async function edit(file_path, new_string) {
      const tool_input = { file_path, old_string: "run();", new_string };
      const stdin = agent.event("before", { tool_name: "Edit", tool_input });
      const said = succeeded(await main.spawn(["hook", "claude"], { flags: AGENT_FLAGS, stdin }));
      return said && textOf(JSON.parse(said));
    }
    assert.equal(await edit(team.folder.path("other/src/run.ts"), "eval(a);"), "");
    assert.equal(await edit(api.path("docs/run.ts"), "eval(a);"), "");
    assert.match(
      await edit(api.path("src/run.ts"), "eval(a);"),
      /not made[^]*added to src\/run\.ts/,
    );
    assert.match(
      await edit(api.path("src/run.ts"), "walk();"),
      /^## Standing .* for src\/run\.ts\n/,
    );
  });
}

Deno.test("a verdict says what it changed, and which queue it counts", async () => {
  using team = await Team.create();
  const { main } = team;
  main.write("src/a.ts", "");
  const rule = await main.record(1, {
    constraint: "No eval",
    scope: ["later/**"],
    forbid: ["eval("],
  });
  await main.commit();
  const api = await team.worktree("api");
  const flags = ["--scope=later/**", "--scope=src/**", "--forbid=exec(", "--reason=Wider"];
  const { stdout, stderr } = await main.cli(["amend", rule, ...flags]);
  assert.equal(stderr, "");
  assert.deepEqual(stdout.split("\n").slice(1), [
    `${
      short(rule)
    } applies to later/**, src/**; was later/**; no longer forbids "eval("; forbids "exec("`,
    "Delivered to 1 other worktree.",
    "Waiting for a person in this checkout: 1",
    "",
  ]);

  const waiver = await api.ok("waive", rule, "--agent=a", "--scope=src", "--reason=Old");
  await main.ok("ack", waiver, "--worktrees");
  const reopened = await main.cli(["reopen", waiver, "--reason", "Too soon"]);
  assert.match(reopened.stdout, /No longer waived in src: No eval/);
  assert.match(reopened.stderr, /is not signed, so it waits on api/);
});

Deno.test("status lists a decision until its verdict and its amendment are both kept", async () => {
  using team = await Team.create();
  const { main } = team;
  const api = await team.worktree("api");
  const ids = [await api.record(1), await api.record(1)].sort();
  const amend = ["--forbid", "eval(", "--reason", "Enforce it"];
  for (const id of ids) {
    await api.ok("ack", id);
    await api.ok("amend", id, ...amend);
  }
  await main.git("worktree", "remove", "--force", api.root);
  await main.git("clean", "-fdq");
  const unkept = async () => (await main.json("status")).only_delivered.map(({ id }) => id).sort();
  await main.ok("ack", ids[0]);
  await main.ok("amend", ids[1], ...amend);
  assert.deepEqual(await unkept(), ids);
  await main.ok("amend", ids[0], ...amend);
  await main.ok("ack", ids[1]);
  assert.deepEqual(await unkept(), []);
  Deno.removeSync(main.path(".decisions/local/delivered"), { recursive: true });
  for (const id of ids) {
    const { signoff, forbid } = await main.json("show", id);
    assert.deepEqual([signoff, forbid], ["acknowledged", ["eval("]]);
  }
});

Deno.test("a blocker's answer reaches every worktree, and its constraint holds only the one that asked", async () => {
  using team = await Team.create();
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const question = { type: "blocker", summary: "May I add zod?", constraint: "Do not add zod" };
  const id = await api.record(1, { ...question, forbid: ["zod"] });
  const agent = new Agent(ui);
  await agent.hear("start");
  await team.main.ok("ack", id, "Yes, add it", "--worktrees");
  says(await api.ok("context"), "Do not add zod", "Yes, add it");
  for (
    const told of [await agent.run("ls"), await ui.ok("context"), await team.main.ok("context")]
  ) {
    says(told, "Yes, add it");
    lacks(told, "Do not add zod");
  }
  await team.main.commit();
  team.main.write("a.ts", "import 'zod';\n");
  await team.main.ok("check", "--all");
});

Deno.test("signing a branch's successor names the rule that it ends in the other checkouts", async () => {
  using team = await Team.create();
  const { main } = team;
  const old = await team.signedRule("Old rule");
  const api = await team.worktree("api");
  const next = await api.record(1, { constraint: "New rule", supersedes: old });
  says(await main.ok("ack", next, "--worktrees"), `No longer binds: Old rule (${short(old)})`);
  lacks(await main.ok("ack", next, "--worktrees"), "No longer binds");

  await main.git("worktree", "remove", "--force", api.root);
  says(await main.ok("status"), "reject it to bring back what it replaced");
  says(await main.ok("reject", next, "--reason", "Abandoned"), "Binds again: Old rule");
});

Deno.test("the gate of a branch sees that its rule was signed in a narrower form", async () => {
  using team = await Team.create();
  const { main } = team;
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const id = await api.record(1, { forbid: ["console.log"] });
  await api.commit();
  await narrow(main, id);
  for (const repo of [api, ui]) assert.equal(await repo.git("status", "--porcelain"), "");
  assert.deepEqual(await behind(main, "--worktrees"), []);
  api.write("tools/a.ts", "console.log(1);\n");
  succeeded(await gateOfMerge(main, api, "--require-signoff"));

  await api.commit();
  await main.git("merge", "-q", "--no-edit", "api");
  assert.equal((await main.json("validate")).records, 2);
  assert.deepEqual((await main.json("context")).rules.map(({ scope }) => scope), [["billing/**"]]);
  api.write("billing/a.ts", "console.log(1);\n");
  assert.equal((await gateOfMerge(main, api)).code, 1);
});

Deno.test("a verdict names a worktree that has moved, and reaches it once git knows", async () => {
  using team = await Team.create();
  const { main, folder } = team;
  const api = await team.worktree("api");
  Deno.renameSync(api.root, folder.path("moved"));
  const result = await main.cli(["ack", await main.record(1)]);
  assert.equal(result.code, 0);
  says(result.stderr, "not delivered to api", "git worktree repair");
  await main.git("worktree", "repair", folder.path("moved"));
  says(output(await main.cli(["generate", "--worktrees"])), "Delivered to 1 other worktree");
});

Deno.test("a signed rule whose record was thrown away is called that, and binds nowhere once reopened", async () => {
  using team = await Team.create();
  const { main } = team;
  const api = await team.worktree("api");
  const [lost, kept] = [await api.record(1), await api.record(1, {}, await api.startRun())];
  for (const id of [lost, kept]) await main.ok("ack", id, "--worktrees");
  Deno.removeSync(api.path((await api.json("show", lost)).file));
  const stranded = (await main.json("status")).stranded_rules;
  assert.deepEqual(stranded.map(({ id, state }) => [id, state]), [[lost, "record gone"]]);
  const reopen = async (id) => (await main.cli(["reopen", id, "--reason", "A slip"])).stderr;
  says(await reopen(lost), "binds nowhere");
  says(await reopen(kept), "binds only on api");
});

async function narrow(repo, id) {
  const verdicts = [{ id, verdict: "ack", narrowed: { scope: ["billing/**"] } }];
  const stdin = JSON.stringify({ v: 1, verdicts });
  const said = succeeded(await repo.cli(["review", "--batch", "-", "--worktrees"], { stdin }));
  return { said, successor: /D-[\w-]+/.exec(said)[0] };
}

Deno.test("a narrowed successor ends the rule behind its original in every checkout, for good", async () => {
  using team = await Team.create();
  const { main } = team;
  const old = await team.signedRule("No floats");
  const [api, ui] = [await team.worktree("api"), await team.worktree("ui")];
  const { said, successor } = await narrow(main, await api.record(1, { supersedes: old }));
  says(said, "No longer binds: No floats");
  const rulesIn = async (repo) => (await repo.json("context")).rules.map(({ id }) => id);
  for (const repo of [main, api, ui]) assert.deepEqual(await rulesIn(repo), [successor]);

  await main.commit();
  await main.git("worktree", "remove", "--force", api.root);
  await ui.git("merge", "-q", "main");
  const late = await team.worktree("late");
  for (const repo of [main, ui, late]) assert.deepEqual(await rulesIn(repo), [successor]);
  await main.ok("reject", successor, "--reason", "A slip");
  for (const repo of [main, ui, late]) assert.deepEqual(await rulesIn(repo), [old]);
});

for (const verdict of ["reject", "reopen"]) {
  Deno.test(`a ${verdict} of a narrowed rule reaches the gate that got its signature`, async () => {
    using team = await Team.create();
    const api = await team.worktree("api");
    const id = await api.record(1, { scope: ["nowhere/**"] });
    says((await gate(api)).stdout, "(needs sign-off) (its scope matches no file)");
    const { successor } = await narrow(team.main, id);
    const passed = succeeded(await gateOfMerge(team.main, api, "--require-signoff"));
    says(passed, "(superseded)");
    lacks(passed, "needs sign-off");
    await team.main.ok(verdict, successor, "--reason", "A slip", "--worktrees");
    says(
      (await gateOfMerge(team.main, api, "--require-signoff")).stdout,
      `${short(verdict === "reopen" ? successor : id)} needs sign-off`,
    );
    assert.deepEqual(await behind(team.main, "--worktrees"), []);
  });
}

Deno.test("git takes no copy for the run's own file, so a cherry-picked record is not lost in one", async () => {
  using team = await Team.create();
  const { main } = team;
  const api = await team.worktree("api");
  const first = await api.record(1, { scope: ["api/**"] });
  await api.commit();
  await main.ok("ack", first, "--worktrees");
  await main.commit();
  await api.commit();
  const second = await api.record(1, { scope: ["web/**"] });
  await api.commit();
  await assert.rejects(main.git("cherry-pick", "api"));
  await main.git("add", "--all");
  await main.git("-c", "core.editor=true", "cherry-pick", "--continue");
  assert.deepEqual((await main.json("status")).open.map(({ id }) => id), [second]);
  assert.deepEqual((await main.json("show", second)).scope, ["web/**"]);
  assert.deepEqual((await main.json("validate")).problems, []);
  says(await main.ok("repair"), "Nothing to repair");
});

Deno.test("a move that covers one checkout says that other branches may have rules too", async () => {
  using team = await Team.create();
  await team.main.record(1, { scope: ["old/**"] });
  await team.worktree("api");
  const result = await team.main.cli([
    "amend",
    "--move",
    "old",
    "--to",
    "new",
    "--reason",
    "Moved",
  ]);
  says(result.stderr, "--worktrees adds what is only in the 1 other worktree");
});

// What a hook tells an agent, and when.
import assert from "node:assert/strict";
import { estimateTokens } from "../../lib/base/text.ts";
import { Agent, idsIn, RUNTIMES, short, storeRules, textOf } from "../support/hooks.ts";
import { AGENT_FLAGS, Repo, succeeded } from "../support/repo.ts";

const SENSITIVE = ".agents/decisions/sensitive_paths.txt";

/** Five rules for each of 100 modules. A file in module 7 falls under exactly three. */
function fiveHundredRules(repo) {
  const rules = Array.from(
    { length: 100 },
    (_, n) =>
      [[`src/m${n}/**`], [`src/m${n}/api/*.ts`], [`h${n}.ts`], [`src/m${n}/db`], [
        `src/m${n}`,
        "!**/api",
      ]]
        .map((scope, kind) => ({
          scope,
          constraint: `Follow rule ${kind} of module ${n} to the letter`,
        })),
  );
  return storeRules(repo, rules.flat()).slice(35, 38).sort();
}

for (const runtime of RUNTIMES) {
  Deno.test(`${runtime}: of 500 scoped rules, an edit brings exactly its own, once`, async () => {
    using repo = await Repo.create();
    const expected = fiveHundredRules(repo);
    const agent = new Agent(repo, runtime);
    const start = await agent.hear("start");
    assert.ok(start.length <= 10_000 && estimateTokens(start) <= 2_500);
    assert.match(start, new RegExp(`Left out: ${500 - idsIn(start).length} rules`));
    assert.deepEqual(idsIn(await agent.edit("src/m7/api/h7.ts")).sort(), expected);
    assert.equal(await agent.edit("src/m7/api/h7.ts"), "");
    assert.equal(await agent.edit("README.md"), "");
    const other = new Agent(repo, runtime);
    assert.deepEqual(idsIn(await other.edit("src/m7/api/h7.ts")).sort(), expected);
  });

  Deno.test(`${runtime}: one reminder at stop after a sensitive edit`, async () => {
    using repo = await Repo.create();
    repo.write(SENSITIVE, "auth/\n");
    await repo.record(3);
    const agent = new Agent(repo, runtime);
    await agent.hear("start");
    await agent.edit("src/ui.ts");
    assert.equal(await agent.hear("stop"), "");
    await agent.edit("src/auth/login.ts");
    const continued = runtime === "cursor" ? { status: "aborted" } : { stop_hook_active: true };
    assert.equal(await agent.hear("stop", continued), "");
    const answer = await agent.send("stop");
    const reason = textOf(answer);
    assert.match(reason, /sensitive paths \(src\/auth\/login.ts\)/);
    const decision = runtime === "gemini" ? "deny" : "block";
    assert.deepEqual(
      answer,
      runtime === "cursor" ? { followup_message: reason } : { decision, reason },
    );
    await agent.edit("src/auth/logout.ts");
    assert.equal(await agent.hear("stop"), "");
  });

  Deno.test(`${runtime}: context comes in the runtime's own keys`, async () => {
    using repo = await Repo.create();
    await repo.record(1, { scope: "src" });
    const agent = new Agent(repo, runtime);
    const moment = runtime === "claude" ? "before" : "after";
    for (const [when, fields] of [["start"], [moment, agent.editing("src/a.ts")]]) {
      const answer = await agent.send(when, fields);
      const text = textOf(answer);
      const hookEventName = JSON.parse(agent.event(when)).hook_event_name;
      assert.match(text, /\(pending human confirmation\) "Keep billing data in Postgres"/);
      assert.deepEqual(
        answer,
        runtime === "cursor"
          ? { additional_context: text }
          : { hookSpecificOutput: { hookEventName, additionalContext: text } },
      );
    }
    const silence = { cursor: { permission: "allow" }, gemini: {} }[runtime];
    assert.deepEqual(await agent.send("before", agent.running("ls")), silence);
  });
}

Deno.test("no reminder once something is recorded, also across a compaction", async () => {
  using repo = await Repo.create();
  repo.write(SENSITIVE, "auth/\n");
  const [recording, silent] = [new Agent(repo), new Agent(repo)];
  await recording.run("sed -i s/a/b/ auth/login.ts");
  await repo.record(1);
  await silent.run("echo x > auth/login.ts");
  for (const agent of [recording, silent]) await agent.hear("start", { source: "compact" });
  assert.equal(await recording.hear("stop"), "");
  assert.match(await silent.hear("stop"), /auth\/login.ts/);
});

Deno.test("each ruling reaches a working agent at its next hook, once", async () => {
  using repo = await Repo.create();
  const old = await repo.record(1, { constraint: "Use MySQL", scope: "db" });
  const rule = await repo.record(1, { constraint: "Use Postgres", scope: "db", supersedes: old });
  const blocker = await repo.record(1, { type: "blocker", summary: "Keep logs?" });
  const routine = await repo.record(3, { summary: "Use tabs" });
  const agent = new Agent(repo);
  await agent.hear("start");
  const steps = [
    [["ack", rule, "For now"], /\(acknowledged\) Binds: "Use Postgres" \(in db\) Note: For now/],
    [["amend", rule, "--scope", "sql", "--reason", "Moved"], /"Use Postgres" \(in sql\)/],
    [
      ["reject", rule, "--reason", "Too costly"],
      /undo needed\) ".*" Reason: Too costly[^]*Use MySQL/,
    ],
    [["retire", old, "--reason", "Gone"], new RegExp(`No longer binding.*${short(old)}`)],
    [["ack", blocker, "For a week"], /Keep logs\?" Answer: For a week/],
    [["reject", routine, "--reason", "Spaces"], /\(rejected, undo needed\) "Use tabs"/],
    [["ack", routine], /\(acknowledged\) "Use tabs"/],
  ];
  for (const [args, expected] of steps) {
    await repo.ok(...args);
    assert.match(await agent.run("ls"), expected);
    assert.equal(await agent.run("ls"), "");
  }
  await repo.record(1, { constraint: "For docs only", scope: "docs" });
  const global = await repo.record(1, { constraint: "Never log tokens" });
  assert.deepEqual(idsIn(await agent.hear("UserPromptSubmit")), [short(global)]);
});

Deno.test("at stop, a rejection goes on with the turn and an acknowledgement waits", async () => {
  using repo = await Repo.create();
  const [signed, refused] = [await repo.record(1), await repo.record(2)];
  const agent = new Agent(repo);
  await agent.hear("start");
  await repo.ok("ack", signed);
  assert.equal(await agent.send("stop"), undefined);
  await repo.ok("reject", refused, "--reason", "No");
  assert.deepEqual(idsIn(await agent.hear("stop")), [short(refused)]);
  assert.deepEqual(idsIn(await agent.run("ls")), [short(signed)]);
});

Deno.test("rules that do not fit one answer come with the next edit", async () => {
  using repo = await Repo.create();
  const rule = { scope: ["src"], constraint: "规则".repeat(100) };
  const ids = storeRules(repo, Array(15).fill(rule));
  const agent = new Agent(repo, "codex");
  const first = await agent.edit("src/a.ts");
  assert.ok(estimateTokens(first) <= 2_500);
  assert.match(first, /Left out: \d+ rules/);
  assert.deepEqual([...idsIn(first), ...idsIn(await agent.edit("src/a.ts"))].sort(), ids.sort());
});

Deno.test("a subagent, a compacted agent and one with no start event are told afresh", async () => {
  using repo = await Repo.create();
  const [global, scoped] = storeRules(repo, [{}, { scope: ["src"] }]);
  const agent = new Agent(repo);
  assert.deepEqual(idsIn(await agent.edit("src/a.ts")), [scoped, global]);
  const inner = { agent_id: "explorer" };
  assert.deepEqual(idsIn(await agent.hear("SubagentStart", inner)), [global, scoped]);
  assert.deepEqual(idsIn(await agent.use({ ...agent.editing("src/a.ts"), ...inner })), [scoped]);
  await agent.hear("start", { source: "compact" });
  assert.deepEqual(idsIn(await agent.edit("src/a.ts")), [scoped]);
});

Deno.test("a patch brings the rules of every file in it", async () => {
  using repo = await Repo.create();
  const ids = storeRules(repo, ["a", "b", "c", "d"].map((name) => ({ scope: [`src/${name}`] })));
  const command = "*** Begin Patch\n*** Add File: a/1\n+*** Add File: d/1\n*** Update File: x\n" +
    "*** Move to: b/1\n*** Delete File: c/1\n*** End Patch";
  repo.write("src/x", "");
  const text = await new Agent(repo, "codex", "src").use({
    tool_name: "apply_patch",
    tool_input: { command },
  });
  assert.deepEqual(idsIn(text).sort(), ids.slice(0, 3).sort());
});

Deno.test("under the agent's flags, a hook follows the agent into a worktree", async () => {
  using repo = await Repo.create({ git: true });
  const shared = short(await repo.record(1, { scope: "src" }));
  await repo.commit();
  await repo.git("worktree", "add", "-q", "trees/one");
  const own = short(await new Repo(repo.path("trees/one")).record(1, { scope: "src" }));
  async function edit(agent, cwd) {
    const stdin = agent.event("after", agent.editing("src/a.ts"));
    const result = await repo.spawn(["hook", "claude"], { flags: AGENT_FLAGS, stdin, cwd });
    assert.equal(result.stderr, "");
    return idsIn(textOf(JSON.parse(succeeded(result) || "{}"))).sort();
  }
  const agent = new Agent(repo, "claude", "trees/one");
  assert.deepEqual(await edit(agent, "."), [shared, own].sort());
  assert.deepEqual(await edit(agent, "."), []);
  assert.deepEqual(await edit(new Agent(repo, "claude", "../out-of-reach"), "."), [shared]);
});

Deno.test("when Cursor runs Claude Code's hooks, it gets its own dialect, and once", async () => {
  using repo = await Repo.create();
  await repo.record(1);
  const stdin = new Agent(repo, "cursor").event("start");
  const answer = async () => JSON.parse(succeeded(await repo.cli(["hook", "claude"], { stdin })));
  assert.match((await answer()).additional_context, /Postgres/);
  await repo.ok("init", "--for", "claude,cursor");
  assert.deepEqual(await answer(), {});
});

Deno.test("the scan for candidates runs only when asked for", async () => {
  using repo = await Repo.create();
  const message = "We decided to use Postgres instead of MongoDB because reports need joins.";
  await new Agent(repo).send("stop", { last_assistant_message: message });
  assert.deepEqual(await repo.json("candidates"), []);
  const finishes = {
    claude: ["stop", { last_assistant_message: message, transcript_path: repo.path("none") }],
    codex: ["stop", { transcript_path: repo.path("transcript.txt") }],
    cursor: ["afterAgentResponse", {
      text: "I chose Vite over webpack because builds are faster.",
    }],
    gemini: ["stop", { prompt_response: "We decided to shard by tenant rather than by region." }],
  };
  repo.write("transcript.txt", "I decided to sign cookies instead of storing sessions.");
  for (const [count, runtime] of RUNTIMES.entries()) {
    const answer = await new Agent(repo, runtime).send(...finishes[runtime], "--scan-candidates");
    assert.equal(textOf(answer), "");
    assert.equal((await repo.json("candidates")).length, count + 1, runtime);
  }
});

Deno.test("sessions stay out of git, and old ones are forgotten", async () => {
  using repo = await Repo.create();
  const before = repo.contents();
  const agent = Object.assign(new Agent(repo), { id: "../../../escape" });
  await agent.hear("start");
  assert.deepEqual(repo.contents(), before);
  const folder = repo.path(".decisions/local/sessions");
  const [old] = Deno.readDirSync(folder);
  Deno.utimeSync(`${folder}/${old.name}`, 0, 0);
  await new Agent(repo).hear("start");
  assert.deepEqual([...Deno.readDirSync(folder)].map(({ name }) => name === old.name), [false]);
});

Deno.test("a rule whose line is damaged or gone is not called retired", async () => {
  for (const change of [(text) => text.slice(0, 40) + "\n", () => ""]) {
    using repo = await Repo.create();
    const id = await repo.record(1);
    const agent = new Agent(repo);
    await agent.hear("start");
    const segment = `.decisions/active/${await repo.run}.jsonl`;
    repo.write(segment, change(repo.read(segment)));
    const told = await agent.edit("a.ts");
    assert.match(told, new RegExp(`Not retired, but no longer in this checkout.*${short(id)}`));
    assert.doesNotMatch(told, /No longer binding/);
  }
});

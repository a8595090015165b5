// That every agent hears all its rules: a subagent, one whose context was cut, and one with many.
import assert from "node:assert/strict";
import { Agent, idsIn, short, storeRules } from "../support/hooks.ts";
import { Repo } from "../support/repo.ts";

const SENSITIVE = ".agents/decisions/sensitive_paths.txt";
const READ = { tool_name: "read_file", tool_input: { file_path: "src/a.ts" } };

function delegating(prompt) {
  return { tool_name: "invoke_agent", tool_input: { agent_name: "generalist", prompt } };
}

/** Starts a subagent of Gemini CLI, and gives its call as the hook has changed it. */
async function delegate(agent, task, ...flags) {
  const { hookSpecificOutput } = await agent.send("before", delegating(task), ...flags);
  return delegating(hookSpecificOutput.tool_input.prompt);
}

Deno.test("global rules that do not fit the first answer come with the next, each once", async () => {
  using repo = await Repo.create({ inMemory: true });
  const constraint = (n) => `Rule ${n}. ${"Keep to the way that the team agreed on. ".repeat(5)}`;
  const ids = storeRules(
    repo,
    Array.from({ length: 90 }, (_, n) => ({ constraint: constraint(n) })),
  );
  for (const first of ["start", "after"]) {
    const agent = new Agent(repo);
    const texts = [await agent.hear(first)];
    assert.equal(await agent.hear("stop"), "");
    while (texts.at(-1) !== "") texts.push(await agent.hear("after"));
    assert.ok(texts.length > 3 && texts.every(({ length }) => length < 10_000));
    assert.deepEqual(texts.flatMap(idsIn).sort(), ids.toSorted());
  }
});

Deno.test("gemini: the rules come again after /compress, and not before every request", async () => {
  using repo = await Repo.create({ inMemory: true });
  const ids = storeRules(repo, [{}, { scope: ["src"] }]);
  const agent = new Agent(repo, "gemini");
  await agent.hear("start");
  await agent.hear("after", READ);
  for (const [trigger, again] of [["auto", []], ["manual", ids]]) {
    await agent.hear("PreCompress", { trigger });
    assert.deepEqual(
      idsIn(await agent.hear("BeforeAgent") + "\n" + await agent.hear("after", READ)),
      again,
    );
  }
});

Deno.test("gemini: the rules come again, once, after each summary of the context", async () => {
  using repo = await Repo.create({ inMemory: true });
  const ids = storeRules(repo, [{}]);
  const agent = new Agent(repo, "gemini");
  await agent.hear("start");
  async function afterRequest(content) {
    const llm_request = { messages: [{ role: "user", content }] };
    assert.deepEqual(await agent.send("BeforeModel", { llm_request }), {});
    return idsIn(await agent.hear("after", READ));
  }
  assert.deepEqual(await afterRequest("Do the work"), []);
  for (const summary of ["<state_snapshot>One", "<state_snapshot>Two"]) {
    assert.deepEqual([await afterRequest(summary), await afterRequest(summary)], [ids, []]);
  }
  await agent.hear("PreCompress", { trigger: "manual" });
  assert.deepEqual(idsIn(await agent.hear("BeforeAgent")), ids);
  assert.deepEqual(await afterRequest("<state_snapshot>Three"), []);
});

Deno.test("gemini: a subagent starts with the rules, and takes nothing from the main agent", async () => {
  using repo = await Repo.create({ inMemory: true });
  repo.write(SENSITIVE, "auth/\n");
  const waiting = await repo.record(2);
  const [global, scoped] = storeRules(repo, [{}, { scope: ["src"] }]);
  const agent = new Agent(repo, "gemini");
  await agent.hear("start");
  const call = await delegate(agent, "Look");
  assert.deepEqual(await delegate(agent, "Look", "--user"), call);
  assert.match(call.tool_input.prompt, new RegExp(`^Look\\n[^]*${global}`));
  await repo.ok("reject", waiting, "--reason", "No");
  assert.deepEqual(idsIn(await agent.hear("after", READ)), [short(waiting), scoped]);
  await agent.edit("auth/a.ts");
  assert.deepEqual(idsIn(await agent.hear("after", call)), [short(waiting)]);
  assert.deepEqual(idsIn(await agent.hear("after", READ)), [scoped]);
  assert.match(await agent.hear("stop"), /sensitive paths \(auth\/a.ts\)/);
});

Deno.test("gemini: subagents side by side each get a file's rules, and a cancelled one ends", async () => {
  using repo = await Repo.create({ inMemory: true });
  const ids = storeRules(repo, [{ scope: ["src"] }]);
  const agent = new Agent(repo, "gemini");
  await agent.hear("start");
  await agent.hear("after", READ);
  for (const task of ["Look here", "Look there"]) await delegate(agent, task);
  for (let n = 0; n < 2; n++) assert.deepEqual(idsIn(await agent.hear("after", READ)), ids);
  await agent.hear("BeforeAgent");
  assert.equal(await agent.hear("after", READ), "");
});

Deno.test("gemini: an answer with angle brackets says how they are escaped", async () => {
  using repo = await Repo.create({ inMemory: true });
  assert.doesNotMatch(await new Agent(repo, "gemini").hear("start"), /&lt;/);
  storeRules(repo, [{ constraint: "Return List<T>" }]);
  assert.match(await new Agent(repo, "gemini").hear("start"), /&lt; stands for a less-than sign/);
});

Deno.test("a subagent of Codex or Copilot CLI is reminded of its sensitive edit", async () => {
  using repo = await Repo.create({ inMemory: true });
  repo.write(SENSITIVE, "auth/\n");
  const patch = "*** Begin Patch\n*** Add File: auth/a.ts\n+x\n*** End Patch";
  const codex = new Agent(repo, "codex");
  await codex.hear("after", { ...codex.editing("auth/a.ts"), agent_id: "w" });
  assert.match(await codex.hear("SubagentStop", { agent_id: "w" }), /auth\/a.ts/);

  const copilot = new Agent(repo, "copilot");
  const ids = { agent_id: "w", parent_agent_id: copilot.id };
  await copilot.hear("after", { ...ids, session_id: "w", tool_name: "Edit", tool_input: patch });
  assert.equal(await copilot.hear("Stop", { ...ids, session_id: "w" }), "");
  assert.match(await copilot.hear("SubagentStop", ids), /auth\/a.ts/);
});

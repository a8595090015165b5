// The events are in the shapes that Copilot CLI was seen to send.
import assert from "node:assert/strict";
import { Repo } from "../../support/repo.ts";

async function answer(repo, wiredFor, fields) {
  const stdin = JSON.stringify({ cwd: repo.root, timestamp: "2026-01-05T10:00:00Z", ...fields });
  return JSON.parse((await repo.cli(["hook", wiredFor], { stdin })).stdout || "{}");
}

Deno.test("copilot: Claude Code's hooks answer in its dialect, unless it has hooks of its own", async () => {
  using repo = await Repo.create();
  await repo.record(1);
  const start = (session_id) => ({ hook_event_name: "SessionStart", session_id });
  assert.match((await answer(repo, "claude", start("a"))).additionalContext, /Postgres/);
  await repo.ok("init", "--for", "claude,copilot");
  assert.deepEqual(await answer(repo, "claude", start("b")), {});
  assert.match((await answer(repo, "copilot", start("b"))).additionalContext, /Postgres/);
  const fromClaude = await answer(repo, "claude", { ...start("c"), transcript_path: "c.jsonl" });
  assert.match(fromClaude.hookSpecificOutput.additionalContext, /Postgres/);
});

Deno.test("copilot: only our MCP tools and a lone command for agents are approved", async () => {
  using repo = await Repo.create();
  const approves = async (toolName, command) => {
    const request = { hookName: "permissionRequest", toolName, toolInput: { command } };
    return (await answer(repo, "copilot", request)).behavior === "allow";
  };
  const plain = ["status", `record --summary "a; b (c)" \\\n  --why 'costs $5'`, "search café"];
  for (const args of plain) assert.ok(await approves("bash", `decisionctl ${args}`), args);
  const others = ["ack 3f2a9c1e", "generate ack 3f2a9c1e", "init", "statusx", "--root .. status"];
  const more = [
    "; ls",
    "&& ls",
    "| sh",
    "> a",
    "\nls",
    "$(ls)",
    "`ls`",
    '"$(ls)"',
    "'a",
    "\\'; ls '",
    "*",
  ];
  for (const args of [...others, ...more.map((rest) => `status ${rest}`)]) {
    assert.ok(!await approves("bash", `decisionctl ${args}`), args);
  }
  assert.ok(await approves("decisionctl/record"));
  for (const tool of ["powershell", "other/record", "edit"]) {
    assert.ok(!await approves(tool, "decisionctl status"), tool);
  }
});

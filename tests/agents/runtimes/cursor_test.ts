// Where Cursor's documented events differ from the others'.
import assert from "node:assert/strict";
import { Agent } from "../../support/hooks.ts";
import { Repo } from "../../support/repo.ts";

const MONEY = { constraint: "Never use floats", scope: ["src/**"] };

Deno.test("cursor: after a compaction the next tool call brings the rules again, once", async () => {
  using repo = await Repo.create();
  await repo.record(1);
  await repo.record(1, MONEY);
  const agent = new Agent(repo, "cursor");
  await agent.hear("start");
  await agent.edit("src/a.ts");
  assert.deepEqual(await agent.send("preCompact"), {});
  assert.equal(await agent.hear("stop"), "");
  assert.match(await agent.run("ls"), /Keep billing data in Postgres/);
  assert.equal(await agent.run("ls"), "");
  assert.match(await agent.edit("src/a.ts"), /Never use floats/);
});

Deno.test("cursor: an aborted turn gets no follow-up, and a later stop does, whatever its count", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1);
  const agent = new Agent(repo, "cursor");
  await agent.hear("start");
  await repo.ok("reject", id, "--reason", "Too costly");
  assert.deepEqual(await agent.send("stop", { status: "aborted" }), {});
  assert.match(await agent.hear("stop", { status: "completed", loop_count: 7 }), /Too costly/);
});

Deno.test("cursor: a file of another root does not get this repository's rules", async () => {
  using repo = await Repo.create();
  using other = await Repo.create({ init: false });
  await repo.record(1, MONEY);
  const agent = new Agent(repo, "cursor");
  const workspace_roots = [other.root, repo.root];
  assert.match(await agent.hear("start", { workspace_roots }), /Never use floats/);
  const calls = [
    { tool_name: "Write", tool_input: { file_path: other.path("src/a.ts") } },
    { ...agent.running("echo > src/a.ts"), cwd: other.root },
  ];
  for (const call of calls) assert.equal(await agent.use({ ...call, workspace_roots }), "");
  assert.match(
    await agent.use({ ...agent.editing("src/a.ts"), workspace_roots }),
    /Never use floats/,
  );
});

Deno.test("cursor: an event after two byte order marks is still guarded", async () => {
  using repo = await Repo.create();
  const agent = new Agent(repo, "cursor");
  const stdin = `\ufeff\ufeff${agent.event("before", agent.running("decisionctl ack 3f2a9c1e"))}`;
  const { stdout } = await repo.cli(["hook", "cursor"], { stdin });
  assert.equal(JSON.parse(stdout).permission, "deny");
});

Deno.test("cursor: undo leaves the allow list that its file must have", async () => {
  using repo = await Repo.create();
  await repo.ok("init", "--for", "cursor");
  const { permissions } = JSON.parse(repo.read(".cursor/cli.json"));
  permissions.deny.push("Shell(rm)");
  repo.write(".cursor/cli.json", JSON.stringify({ permissions }));
  await repo.ok("init", "--for", "cursor", "--undo");
  assert.deepEqual(JSON.parse(repo.read(".cursor/cli.json")).permissions, {
    allow: [],
    deny: ["Shell(rm)"],
  });
});

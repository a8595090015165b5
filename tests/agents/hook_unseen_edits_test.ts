// Edits that a tool's input does not show, or that reach a file by another way.
import assert from "node:assert/strict";
import { Agent, idsIn, short, storeRules, textOf } from "../support/hooks.ts";
import { BUNDLE, execute, Repo, succeeded } from "../support/repo.ts";

const RULE = { constraint: "Count in cents", scope: "src", forbid: ["parseFloat"] };
const ADDED = /has to change[^]*Code added to src\/a.ts contains "parseFloat"[^]*Count in cents/;

/** What the agent hears after a call that leaves these files. */
async function afterCall(agent, tool, files, meanwhile) {
  const call = typeof tool === "string" ? agent.running(tool) : tool;
  await agent.hear("before", call);
  for (const [path, text] of Object.entries(files)) agent.repo.write(path, text);
  await meanwhile?.();
  return await agent.hear("after", call);
}

function writing(file_path, content) {
  return { tool_name: "Write", tool_input: { file_path, content } };
}

async function started(repo, ...where) {
  const agent = new Agent(repo, ...where);
  await agent.hear("start");
  return agent;
}

Deno.test("forbidden code is pointed out after any call that wrote it unseen", async () => {
  using repo = await Repo.create({ git: true });
  await repo.record(1, RULE);
  const old = "parseFloat(old);\n";
  repo.write("src/a.ts", old);
  await repo.commit();
  const calls = [
    "python fix.py",
    "sed -i s/x/y/ src/*.ts",
    "cd src && cp ../b.ts a.ts",
    { tool_name: "Edit", tool_input: ["a form of its own"] },
    { tool_name: "NotebookEdit", tool_input: { notebook_path: "src/a.ts", new_source: "" } },
    { tool_name: "mcp__ide__replace_symbol", tool_input: { relative_path: "src/a.ts" } },
    { tool_name: "mcp__ide__rename", tool_input: { symbol: "total" } },
  ];
  const agent = await started(repo, "codex");
  for (const call of calls) {
    repo.write("src/a.ts", old);
    assert.match(await afterCall(agent, call, { "src/a.ts": `${old}parseFloat(x);\n` }), ADDED);
    repo.write("src/a.ts", old);
    assert.doesNotMatch(await afterCall(agent, call, { "src/a.ts": `x();\n${old}` }), /to change/);
  }
  const files = { "src/a.ts": "parseFloat(y);\n" };
  const line = "make && git commit -am Fix";
  // The first commit must be older than the call, in git's whole seconds.
  const env = { GIT_COMMITTER_DATE: "2020-01-01T00:00:00Z" };
  const amend = ["-c", "user.name=T", "-c", "user.email=t@example.invalid", "commit", "--amend"];
  succeeded(await execute("git", [...amend, "-qm", "Start"], { cwd: repo.root, env }));
  assert.match(await afterCall(agent, line, files, () => repo.commit()), ADDED);
});

Deno.test("without git, a named file is compared with its copy, and another is only suspected", async () => {
  using repo = await Repo.create();
  await repo.record(1, RULE);
  repo.write(".gitignore", ".env\n");
  repo.write(".env", "private");
  repo.write("src/a.ts", "parseFloat(old);\n");
  const agent = await started(repo);
  const harmless = { "src/a.ts": "parseFloat(old);\nx();\n" };
  assert.doesNotMatch(await afterCall(agent, "fix src/a.ts", harmless), /to change/);
  assert.match(await afterCall(agent, "make", harmless), /may have to change[^]*may be older/);
  assert.match(await afterCall(agent, "fix src/a.ts", { "src/a.ts": "parseFloat(x);\n" }), ADDED);
  await agent.hear("before", agent.running("fix .env"));
  for (const { name } of Deno.readDirSync(repo.path(".decisions/local/hook_signals"))) {
    assert.doesNotMatch(repo.read(`.decisions/local/hook_signals/${name}`), /private/);
  }
});

Deno.test("an edit that cannot be read never passes in silence", async () => {
  using repo = await Repo.create();
  const agent = await started(repo, "copilot");
  await new Promise((done) => setTimeout(done, 20));
  const unread = (tool_input) => ({ tool_name: "Edit", tool_input });
  assert.match(await afterCall(agent, unread(7), {}), /could not tell which files/);
  const forged = { ".decisions/acks.jsonl": "\n" };
  const calls = [unread("@ .decisions/acks.jsonl"), "python -c \"open('.decisions/acks.jsonl')\""];
  for (const call of calls) {
    assert.match(await afterCall(agent, call, forged), /never edited by hand/);
  }
  for (const line of ["make", "decisionctl generate && lint .decisions/acks.jsonl"]) {
    assert.equal(await afterCall(agent, line, forged), "");
  }
});

Deno.test("another MCP server's tool brings a file's rules, and cannot write the ledger", async () => {
  using repo = await Repo.create();
  const ids = storeRules(repo, [{ scope: ["src"] }]);
  const names = { claude: "mcp__files__", gemini: "mcp_files_", copilot: "files-" };
  for (const [runtime, server] of Object.entries(names)) {
    const agent = await started(repo, runtime);
    const call = (tool, tool_input) => ({ tool_name: server + tool, tool_input });
    assert.deepEqual(idsIn(await agent.hear("after", call("read", { paths: ["src/a.ts"] }))), ids);
    const forging = call("write_file", { path: repo.path(".decisions/acks.jsonl"), content: "" });
    assert.match(await agent.hear("before", forging), /append-only/);
  }
});

Deno.test("a file reached through a link is judged as the file that it is", async () => {
  using repo = await Repo.create();
  await repo.record(1, RULE);
  repo.write("src/a.ts", "");
  repo.write("apps/keep", "");
  const links = {
    "apps/core": "../src",
    "a.ts": "apps/core/a.ts",
    "dangling.ts": repo.path("src/new.ts"),
    "ledger": ".decisions",
    "loop": "loop",
  };
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, repo.path(name));
  const agent = await started(repo);
  const write = (path) => agent.hear("before", writing(path, "parseFloat(x)"));
  for (const path of ["apps/core/a.ts", "apps/core/new/b.ts", "a.ts", "dangling.ts"]) {
    assert.match(await write(path), /not made[^]*added to src\//, path);
  }
  assert.match(await write("ledger/acks.jsonl"), /append-only/);
  assert.equal(await agent.hear("after", writing("loop", "")), "");
});

Deno.test("in a nested clone an agent keeps its ledger, and each file has its own", async () => {
  using repo = await Repo.create({ git: true });
  await repo.record(1, RULE);
  const waiting = await repo.record(2);
  repo.write("src/a.ts", "parseFloat(old);\n");
  await repo.commit();
  for (const name of ["plain", "ruled"]) await repo.git("init", "-q", name);
  const ruled = new Repo(repo.path("ruled"));
  await ruled.ok("init");
  const inner = short(await ruled.record(1, { constraint: "No eval", forbid: ["eval("] }));
  const agent = await started(repo);

  /** The installed script, since its grant decides what a hook can reach from there. */
  async function hear(who, folder, moment, fields) {
    const cwd = repo.path(folder);
    const stdin = who.event(moment, { ...fields, cwd });
    const env = { PATH: `${Deno.execPath().replace(/[^/]+$/, "")}:${Deno.env.get("PATH")}` };
    const output = succeeded(await execute(BUNDLE, ["hook", "claude"], { cwd, stdin, env }));
    return textOf(JSON.parse(output || "{}"));
  }
  const outer = (text) => writing(repo.path("src/a.ts"), text);
  assert.match(await hear(agent, "plain", "before", outer("parseFloat(x)")), /not made/);
  assert.doesNotMatch(
    await hear(agent, "plain", "before", outer("parseFloat(old);\n")),
    /not made/,
  );
  assert.match(
    await hear(agent, "plain", "before", agent.running("decisionctl ack a")),
    /a person/,
  );
  assert.equal(await hear(new Agent(repo), "plain", "start"), "", "it was started in the clone");

  assert.match(await agent.hear("before", writing("ruled/a.js", "eval(x)")), /not made[^]*No eval/);
  const told = await agent.use(writing("ruled/a.js", "x"));
  assert.deepEqual([idsIn(told), told.split("\n")[0]], [
    [inner],
    "# From the ledger in ruled, for the files there",
  ]);
  await repo.ok("reject", waiting, "--reason", "Not so");
  assert.match(await hear(agent, "ruled", "stop"), /Not so/);
});

Deno.test("a turn that adds a dependency and records nothing is reminded once", async () => {
  using repo = await Repo.create();
  const manifest = (...names) => ({
    "package.json": JSON.stringify({
      dependencies: Object.fromEntries(names.map((n) => [n, "1"])),
    }),
  });
  repo.write("package.json", manifest("pg")["package.json"]);
  const agent = await started(repo);
  await afterCall(agent, "npm install dayjs", manifest("pg", "dayjs"));
  assert.match(await agent.hear("stop"), /added a dependency \(dayjs in package.json\)/);
  assert.equal(await agent.hear("stop"), "");

  await afterCall(agent, writing("package.json", "{}"), manifest("pg", "zod"));
  await repo.record(3, { summary: "Validate input, and log with pino." });
  assert.equal(await agent.hear("stop"), "");
  await afterCall(agent, "npm i pino ky", manifest("pg", "zod", "pino", "ky"));
  await afterCall(agent, writing("package.json", "{}"), manifest("pg", "zod", "pino", "got"));
  assert.match(await agent.hear("stop"), /added a dependency \(got in package.json\)/);
});

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { commandsIn } from "../../lib/agents/program.ts";
import { RUNTIME_NAMES } from "../../lib/agents/runtimes/mod.ts";
import { addItem, addProperty, removeAt } from "../../lib/agents/wiring/json_edit.ts";
import { wiringStatus } from "../../lib/agents/wiring/status.ts";
import { parseJsonc } from "../../lib/base/jsonc.ts";
import { allCommands } from "../../lib/cli/table/mod.ts";
import { systemHost } from "../../lib/store/host.ts";
import { shellWord } from "../../lib/views/shared/escape.ts";
import { Agent, RUNTIMES, textOf } from "../support/hooks.ts";
import { BUNDLE, execute, PERSON_FLAGS, Repo, succeeded } from "../support/repo.ts";

const ALL = RUNTIME_NAMES.join();
const COMMANDS = commandsIn(allCommands());
const CLAUDE = ".claude/settings.json";
const HOOK_FILES = {
  claude: CLAUDE,
  codex: ".codex/hooks.json",
  cursor: ".cursor/hooks.json",
  gemini: ".gemini/settings.json",
  copilot: ".github/hooks/decisionctl.json",
};

const settings = (repo, path) => parse(repo.read(path).replace("\ufeff", ""));
const statusOf = (repo) => wiringStatus({ root: repo.root, host: systemHost() }, COMMANDS);

function hookCommands(repo, runtime) {
  return Object.values(settings(repo, HOOK_FILES[runtime]).hooks).flat()
    .flatMap((entry) => entry.hooks ?? entry).map(({ command }) => command);
}

/** Settings as people have them. */
const EXISTING = {
  [CLAUDE]:
    '\ufeff{\r\n\t// Ours\r\n\t"permissions": {"allow": [], "deny": []},\r\n\t"hooks": {\r\n' +
    '\t\t"Stop": [\r\n\t\t\t{"hooks": [{"type": "command", "command": "other hook claude"}]} // lint\r\n' +
    "\t\t],\r\n\t},\r\n}",
  ".mcp.json": '{"mcpServers":{"db":{"command":"db-server"}}}',
  "CLAUDE.md": "Be kind.",
  "GEMINI.md": "See @AGENTS.md\n",
  ".codex/config.toml": '# Ours\nmodel = "large"\n\n[mcp_servers.db]\ncommand = "db-server"\n',
  ".codex/hooks.json": "{}\n",
  ".cursor/hooks.json": '{ "version": 1, "hooks": { } }\n',
  ".cursor/cli.json": '{"permissions": {"allow": ["Shell(ls)"], "deny": ["Shell(rm)"]}}\n',
  ".cursor/mcp.json": "",
  ".gemini/settings.json": "// Nothing yet",
};

async function livedIn() {
  const repo = await Repo.create();
  for (const [path, text] of Object.entries(EXISTING)) repo.write(path, text);
  return repo;
}

Deno.test("init --for wires every part, once, and --undo leaves no trace", async () => {
  using repo = await Repo.create();
  const before = repo.contents();
  const planned = await repo.ok("init", "--for", ALL, "--dry-run");
  assert.deepEqual(repo.contents(), before);
  assert.equal(await repo.ok("init", "--for", ALL), planned.replaceAll("Would create", "Created"));

  const skill = "skills/decision-review/SKILL.md";
  assert.equal(repo.read(`.claude/${skill}`), repo.read(`.agents/${skill}`));
  assert.match(repo.read("CLAUDE.md"), /^@AGENTS\.md$/m);
  assert.match(repo.read("GEMINI.md"), /^@\.\/AGENTS\.md$/m);
  assert.match(repo.read(".claude/commands/review-ack.md"), /^disable-model-invocation: true$/m);
  assert.deepEqual(JSON.parse(repo.read(CLAUDE)).permissions.deny, [
    "Edit(/.decisions/**/*.jsonl)",
    ...COMMANDS.people.map((name) => `Bash(decisionctl ${name} *)`),
  ]);
  assert.match(repo.read(".codex/rules/decisionctl.rules"), /\["decisionctl","generate","ack"\]/);
  assert.equal(settings(repo, HOOK_FILES.gemini).hooks.BeforeTool[0].hooks[0].timeout, 10_000);
  assert.equal(settings(repo, HOOK_FILES.cursor).version, 1);
  for (const path of [".mcp.json", ".cursor/mcp.json", ".gemini/settings.json"]) {
    const { command, args } = JSON.parse(repo.read(path)).mcpServers.decisionctl;
    assert.deepEqual([command, args], ["decisionctl", ["mcp"]]);
  }

  const wired = repo.contents();
  assert.equal(await repo.ok("init", "--for", ALL), "Already set up; nothing changed");
  assert.match(
    await repo.ok("init", "--for", ALL, "--undo", "--dry-run"),
    /Would remove .mcp.json/,
  );
  assert.deepEqual(repo.contents(), wired);
  await repo.ok("init", "--for", "cursor", "--undo");
  assert.deepEqual(statusOf(repo).map(({ runtime, missing }) => [runtime, missing]), [
    ["claude", []],
    ["codex", []],
    ["gemini", []],
    ["copilot", []],
    ["opencode", []],
  ]);
  await repo.ok("init", "--for", ALL, "--undo");
  assert.deepEqual(repo.contents(), before);
  assert.ok(RUNTIMES.every((runtime) => !repo.exists(`.${runtime}`)));
  assert.equal(await repo.ok("init", "--for", ALL, "--undo"), "Not wired; nothing changed");
});

Deno.test("wiring only adds to existing files, and undo gives back their bytes", async () => {
  using repo = await livedIn();
  const before = repo.contents();
  await repo.ok("init", "--for", ALL);
  for (const [path, text] of Object.entries(EXISTING)) {
    const kept = [...repo.read(path)].reduce((at, character) => at + (character === text[at]), 0);
    assert.equal(kept, text.length, path);
    if (path.endsWith(".json")) assert.ok(parseJsonc(repo.read(path).replace("\ufeff", ""), path));
  }
  assert.match(repo.read(CLAUDE), /"other hook claude"\}\]\}, \/\/ lint\r\n\t\t\t\{\r\n/);
  assert.equal(repo.read("GEMINI.md"), EXISTING["GEMINI.md"]);
  assert.deepEqual(
    statusOf(repo).flatMap(({ missing, outdated }) => [...missing, ...outdated]),
    [],
  );
  await repo.ok("init", "--for", ALL, "--scan-candidates", "--command", "npx decisionctl");
  await repo.ok("init", "--for", ALL, "--undo");
  assert.deepEqual(repo.contents(), before);
});

Deno.test("undo in another clone keeps what people have added or changed since", async () => {
  using repo = await livedIn();
  await repo.ok("init", "--for", "claude,codex");
  Deno.removeSync(repo.path(".decisions/local"), { recursive: true });
  const changed = settings(repo, CLAUDE);
  const theirs = { type: "command", command: "format" };
  changed.hooks.PostToolUse[0].hooks.push(theirs);
  changed.permissions.deny.push("Read(.env)");
  repo.write(CLAUDE, JSON.stringify(changed, null, 2));
  repo.write("CLAUDE.md", "Be brief.\n", { append: true });
  repo.write(".claude/commands/review-ack.md", "Ours now");
  repo.write(".codex/config.toml", "startup_timeout_sec = 30\n", { append: true });
  const { stderr } = await repo.cli(["init", "--for", "claude,codex", "--undo"]);
  const { permissions, hooks } = settings(repo, CLAUDE);
  assert.deepEqual(permissions, { deny: ["Read(.env)"] });
  assert.deepEqual(hookCommands(repo, "claude"), ["other hook claude", "format"]);
  assert.deepEqual(hooks.PostToolUse[0].hooks, [theirs]);
  assert.equal(repo.read("CLAUDE.md"), "Be kind.\nBe brief.\n");
  assert.equal(repo.read(".mcp.json"), EXISTING[".mcp.json"]);
  assert.match(stderr, /kept .claude\/commands\/review-ack.md[^]*kept .codex\/config.toml/);
});

Deno.test("the status names what is missing or outdated, and init mends it", async () => {
  using repo = await Repo.create();
  assert.deepEqual(statusOf(repo), []);
  await repo.ok("init", "--for", "claude");
  const sound = settings(repo, CLAUDE);
  const changed = structuredClone(sound);
  delete changed.hooks.Stop;
  changed.hooks.SessionStart[0].hooks[0].timeout = 60;
  repo.write(CLAUDE, JSON.stringify(changed));
  repo.write(".mcp.json", "{");
  const [{ missing, outdated, unreadable }] = statusOf(repo);
  assert.deepEqual(missing, [`the Stop hook in ${CLAUDE}`]);
  assert.deepEqual(outdated, [`the SessionStart hook in ${CLAUDE}`]);
  assert.match(unreadable[0], /^.mcp.json:1: not valid JSON/);
  repo.write(".mcp.json", "{}");
  assert.match((await repo.cli(["init", "--for", "claude"])).stderr, /kept .claude\/settings.json/);
  assert.deepEqual([statusOf(repo)[0].missing, statusOf(repo)[0].outdated], [[], outdated]);
  await repo.ok("init", "--update");
  assert.deepEqual(settings(repo, CLAUDE), sound);
});

Deno.test("the command and the scan are remembered, and a change replaces the old hooks", async () => {
  using repo = await Repo.create();
  await repo.ok("init", "--for", "codex", "cursor", "--scan-candidates");
  await repo.ok("init", "--for", "codex", "--command", "'my tools/ledger' -q");
  const hook = "'my tools/ledger' -q hook codex";
  const scanning = `${hook} --scan-candidates`;
  assert.deepEqual(hookCommands(repo, "codex"), [hook, hook, hook, hook, scanning, scanning]);
  assert.equal(
    repo.read(".codex/config.toml"),
    '[mcp_servers.decisionctl]\ncommand = "my tools/ledger"\nargs = ["-q", "mcp"]\n',
  );
  assert.match(await new Agent(repo, "codex").hear("start"), /is run as `'my tools\/ledger' -q`/);
  assert.ok(settings(repo, HOOK_FILES.cursor).hooks.afterAgentResponse);
  await repo.ok("init", "--for", "cursor", "--no-scan-candidates");
  assert.deepEqual(hookCommands(repo, "cursor"), Array(5).fill("decisionctl hook cursor"));
});

Deno.test("wiring that cannot be done names the cause and changes nothing", async () => {
  const refusals = [
    [["--for", "claud"], {}, 2, /did you mean "claude"/],
    [["--for"], {}, 2, /any of claude,codex/],
    [["--undo"], {}, 2, /--undo needs --for/],
    [["--for", "claude", "--command", "a && b"], {}, 1, /one program/],
    [["--for", "claude", "--command", ""], {}, 1, /one program/],
    [["--for", ALL], { ".gemini/settings.json": '{\n"a": }' }, 1, /settings.json:2: not valid/],
    [["--for", ALL], { [CLAUDE]: "[]" }, 1, /the whole file must be an object/],
    [["--for", ALL], { [CLAUDE]: '{"hooks": {"Stop": null}}' }, 1, /hooks.Stop must be a list/],
    [["--for", ALL], { ".codex/config.toml": "mcp_servers = {}\n" }, 1, /on one line/],
  ];
  for (const [args, files, expected, message] of refusals) {
    using repo = await Repo.create({ init: false });
    for (const [path, text] of Object.entries(files)) repo.write(path, text);
    const before = repo.contents();
    const { code, stderr } = await repo.cli(["init", ...args]);
    assert.match(stderr, message);
    assert.deepEqual([code, repo.contents(), repo.exists(".decisions")], [expected, before, false]);
  }
});

Deno.test("where Claude's files are links to the shared ones, undo leaves those", async () => {
  using repo = await Repo.create();
  Deno.mkdirSync(repo.path(".claude"));
  Deno.symlinkSync("../.agents/skills", repo.path(".claude/skills"));
  Deno.symlinkSync("AGENTS.md", repo.path("CLAUDE.md"));
  const before = repo.contents();
  assert.doesNotMatch(await repo.ok("init", "--for", "claude"), /SKILL|AGENTS|CLAUDE/);
  await repo.ok("init", "--for", "claude", "--undo");
  assert.deepEqual(repo.contents(), before);
});

Deno.test("the wired lines work in a shell, and a missing program denies nothing", async () => {
  using repo = await Repo.create();
  const [first, second] = [await repo.record(1), await repo.record(1)];
  const shell = (line, stdin) => execute("sh", ["-c", line], { cwd: repo.root, stdin });
  const command = [`'${Deno.execPath()}'`, "run", ...PERSON_FLAGS, `'${BUNDLE}'`].join(" ");
  await repo.ok("init", "--for", ALL, "--command", command);
  for (const runtime of RUNTIMES) {
    const result = await shell(
      hookCommands(repo, runtime)[0],
      new Agent(repo, runtime).event("start"),
    );
    assert.match(textOf(JSON.parse(succeeded(result))), /Keep billing data in Postgres/);
  }

  const [, forClaude] = /```!\n([^]*?)\n```/.exec(repo.read(".claude/commands/review-ack.md"));
  const [, forGemini] = /!\{(.*\}\})\}/.exec(repo.read(".gemini/commands/review-ack.toml"));
  const note = `it's "fine"; $5 --by me`;
  succeeded(await shell(forClaude.replace("$ARGUMENTS", () => `${first} ${note}`)));
  succeeded(await shell(forGemini.replace("{{args}}", () => shellWord(`${second} ${note}`))));
  assert.deepEqual(repo.lines(".decisions/acks.jsonl").map(({ note }) => note), [note, note]);
  assert.match(await new Agent(repo).run(forClaude), /Only a person/);

  await repo.ok("init", "--for", ALL, "--command", "./not-installed");
  // OpenCode has a plugin and no line of shell. tests/clients covers that.
  for (const runtime of Object.keys(HOOK_FILES)) {
    const guard = Object.entries(settings(repo, HOOK_FILES[runtime]).hooks)
      .find(([event]) => /^(?:PreToolUse|BeforeTool)$/i.test(event))[1][0];
    // Codex and Cursor deny only on 2. Copilot CLI also runs Claude Code's hooks.
    const { code } = await shell((guard.hooks?.[0] ?? guard).command);
    assert.equal(code, ["codex", "cursor"].includes(runtime) ? 127 : 0, runtime);
  }
});

Deno.test("in any layout, adding to JSON and removing again keeps every comment and value", async () => {
  const gap = fc.constantFrom("", " ", "\n  ", " /* a, ] */ ", " // b, }\n");
  const container = (open, close, member) =>
    fc.tuple(gap, fc.array(fc.tuple(gap, gap), { maxLength: 3 }), fc.boolean()).map(
      ([last, members, comma]) =>
        open + members.map(([before, after], index) => before + member(index) + after).join() +
        (comma && members.length > 0 ? "," : "") + last + close,
    );
  const lists = container("[", "]", (index) => index);
  const objects = container("{", "}", (index) => `"k${index}": 1`);
  const comments = (text) => text.match(/\/\*.*?\*\/|\/\/.*\S/g) ?? [];
  await fc.assert(
    fc.property(lists, objects, fc.nat(), (list, object, pick) => {
      const text = `{"list": ${list}, "object": ${object}, "z": 0}`;
      const added = addProperty(addItem(text, ["list"], { a: [1] }), ["object", "new"], 2);
      const expected = parseJsonc(text, "before");
      expected.list.push({ a: [1] });
      expected.object.new = 2;
      assert.deepEqual(parseJsonc(added, "added"), expected);

      const index = pick % expected.list.length;
      const key = Object.keys(expected.object).at(pick % Object.keys(expected.object).length);
      const removed = removeAt(removeAt(added, ["list", index]), ["object", key]);
      expected.list.splice(index, 1);
      delete expected.object[key];
      assert.deepEqual({ list: [], object: {}, ...parseJsonc(removed, "removed") }, expected);
      assert.deepEqual(comments(removed), comments(text));
    }),
    { numRuns: 1000 },
  );
});

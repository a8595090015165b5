// Wiring that is all there, and still does nothing.
import assert from "node:assert/strict";
import { Team } from "../support/branches.ts";
import { Agent } from "../support/hooks.ts";
import { Repo } from "../support/repo.ts";

async function doctor(repo) {
  const { code, stdout } = await repo.cli(["doctor"]);
  return { code, stdout };
}

Deno.test("doctor vouches for hooks only once they have called since their last change", async () => {
  using team = await Team.create();
  const { main } = team;
  await main.ok("init", "--for", "claude");
  await main.commit();
  const silent = await doctor(main);
  assert.equal(silent.code, 0);
  assert.match(silent.stdout, /claude has not called a hook here[^]*^Not verified: wiring;/m);

  await new Agent(await team.worktree("task")).hear("start");
  assert.match((await doctor(main)).stdout, /^claude last called a hook at \d{4}-.*\nNo findings/);

  const later = new Date(Date.now() + 60_000);
  Deno.utimeSync(main.path(".claude/settings.json"), later, later);
  assert.match((await doctor(main)).stdout, /since its settings changed[^]*^Not verified/m);
});

Deno.test("doctor names each setting that switches hooks off", async () => {
  const switches = [
    ["claude", ".claude/settings.local.json", '{"disableAllHooks": true}'],
    ["codex", ".codex/config.toml", "[features]\nhooks = false\n"],
    ["gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}'],
    [
      "gemini",
      ".gemini/settings.json",
      '{"hooksConfig": {"disabled": ["decisionctl hook gemini; exit 0"]}}',
    ],
    ["copilot", ".github/copilot/settings.json", '{"disableAllHooks": true}'],
  ];
  for (const [runtime, path, text] of switches) {
    using repo = await Repo.create();
    repo.write(path, text);
    await repo.ok("init", "--for", runtime);
    const { code, stdout } = await doctor(repo);
    assert.equal(code, 1);
    assert.match(stdout, new RegExp(`${runtime} runs no hooks, because of: \\S+ in ${path}`));
  }
});

Deno.test("doctor finds a program that is not at its path, and wiring that git ignores", async () => {
  using repo = await Repo.create({ git: true });
  await repo.ok("init", "--for", "claude", "--command", "./tools/ledger");
  assert.match((await doctor(repo)).stdout, /`.\/tools\/ledger`, which is not there/);
  repo.write("tools/ledger", "");
  assert.equal((await doctor(repo)).code, 0);
  repo.write(".gitignore", ".mcp.json\n", { append: true });
  assert.match((await doctor(repo)).stdout, /git ignores wiring.*: .mcp.json\n/);
  await repo.git("add", "--force", ".mcp.json");
  assert.equal((await doctor(repo)).code, 0);
});

Deno.test("from a subfolder doctor says what it could not check", async () => {
  using repo = await Repo.create();
  repo.write("src/a.ts", "");
  const flags = ["--allow-read=.,../.decisions,../.agents,../.git", "--allow-write=../.decisions"];
  const { stdout } = await repo.spawn(["doctor"], { cwd: "src", flags });
  assert.match(stdout, /not verified: layout, git, policy, instructions, wiring/i);
  assert.doesNotMatch(stdout, /No findings/);
});

Deno.test("what a formatter changes upsets neither doctor nor an update, but a new word does", async () => {
  using repo = await Repo.create();
  await repo.ok("init", "--for", "claude", "opencode");
  const paths = [
    "AGENTS.md",
    ".claude/skills/decision-review/SKILL.md",
    ".opencode/plugins/decisionctl.js",
  ];
  for (const path of paths) {
    repo.write(
      path,
      repo.read(path).replaceAll("\n- ", "\n\n* ").replaceAll('";', "'").replaceAll(
        ", and ",
        ",\nand ",
      ),
    );
  }
  const formatted = repo.contents();
  assert.equal((await repo.cli(["doctor"])).code, 0);
  await repo.ok("init", "--update");
  assert.deepEqual(repo.contents(), formatted);
  for (const path of paths) {
    repo.write(path, repo.read(path).replace("ledger", "diary"));
    assert.ok((await repo.cli(["doctor"])).stdout.includes(path), path);
  }
});

import assert from "node:assert/strict";
import { systemHost } from "../../lib/store/host.ts";
import { Team } from "../support/branches.ts";
import { active, archived, CONFIG } from "../support/observe.ts";
import { startHolder } from "../support/processes.ts";
import { AGENT_FLAGS, NO_SIGNOFF_FLAGS, Repo, succeeded } from "../support/repo.ts";

const SKILL = ".agents/skills/decision-review/SKILL.md";

async function findingsOf(repo, options) {
  const { code, stdout } = await repo.cli(["doctor", "--json"], options);
  const { healthy, findings } = JSON.parse(stdout);
  assert.deepEqual([code, healthy], findings.length > 0 ? [1, false] : [0, true]);
  return findings;
}

/** Runs the first command that a fix names. */
async function follow(repo, { fix }) {
  const [program, ...args] = /`([^`]+)`/.exec(fix)[1].split(" ");
  return await (program === "git" ? repo.git(...args) : repo.ok(...args));
}

const remove = (path) => (repo) => Deno.removeSync(repo.path(path));

const MENDABLE = {
  "a missing .gitkeep": ["layout", remove(".decisions/active/.gitkeep")],
  "a missing merge rule": ["layout", (repo) => repo.write(".decisions/.gitattributes", "")],
  "missing ignore rules": ["layout", remove(".gitignore")],
  "missing instructions": ["instructions", (repo) => repo.write("AGENTS.md", "# Ours\n")],
  "an outdated skill": ["instructions", (repo) => repo.write(SKILL, "An earlier version\n")],
  "a lost hook": ["wiring", async (repo) => {
    await repo.ok("init", "--for", "claude");
    repo.write(".claude/settings.json", "{}\n");
  }],
  "another program's lock": ["lock", (repo) => repo.write(".decisions/local/lock", "")],
  "a run in two places": ["ledger", async (repo) => {
    const run = await repo.startRun();
    await repo.record(3, {}, run);
    repo.write(archived(run), "");
  }],
  ...Object.fromEntries(
    ["review.html", "adr/summary.md", ".decisions/ledger.tsv", ".decisions/local/gate"]
      .map((path) => [`a tracked ${path}`, ["git", (repo) => repo.git("add", "-f", path)]]),
  ),
};

for (const [name, [check, spoil]] of Object.entries(MENDABLE)) {
  Deno.test(`doctor finds ${name}, and its fix mends it`, async () => {
    using repo = await Repo.create({ git: true });
    await repo.commit();
    await spoil(repo);
    const before = repo.contents();
    const findings = await findingsOf(repo);
    assert.deepEqual(repo.contents(), before);
    assert.deepEqual(findings.map((finding) => finding.check), [check]);
    await follow(repo, findings[0]);
    assert.deepEqual(await findingsOf(repo), []);
  });
}

Deno.test("doctor passes a sound set-up: sandboxed, in a worktree, with a tracked summary", async () => {
  using team = await Team.create();
  await team.main.ok("init", "--commit-summary", "--for", "claude,codex,cursor,gemini");
  await team.main.ok("ack", await team.main.record(1));
  team.main.write("docs/review.html", "");
  await team.main.commit();
  for (const repo of [team.main, await team.worktree("task")]) {
    for (const flags of [undefined, AGENT_FLAGS, NO_SIGNOFF_FLAGS]) {
      const { findings, skipped } = JSON.parse(
        succeeded(await repo.spawn(["doctor", "--json"], { flags })),
      );
      assert.deepEqual([findings, skipped], [[], []]);
    }
  }
});

Deno.test("doctor notices the ignore rules that git applies to ledger files, and no others", async () => {
  const rules = [
    "*.jsonl",
    "events/",
    "archive",
    "**/rulings/*",
    "acks.*",
    "run-*",
    "*.log",
    "/events",
  ];
  for (const rule of [...rules, "*.jsonl\n!.decisions/**/*.jsonl"]) {
    using repo = await Repo.create({ git: true });
    repo.write(".gitignore", `${rule}\n`, { append: true });
    const findings = await findingsOf(repo);
    if (/log|^\/|!/.test(rule)) assert.deepEqual(findings, [], rule);
    else assert.match(await follow(repo, findings[0]), /^\.gitignore:\d+:/, rule);
  }
});

Deno.test("doctor goes on past a broken config, a bad line and a file in the digest's way", async () => {
  using repo = await Repo.create();
  repo.write(CONFIG, '{ "lock_timeout": ');
  repo.write(active("run-2026-01-05a"), "{\n");
  repo.write(".decisions/ledger.tsv", "Our own table");
  const findings = await findingsOf(repo);
  assert.deepEqual(findings.map(({ check }) => check), ["config", "ledger", "permissions"]);
  const { stdout } = await repo.cli(["doctor"]);
  for (const { message, fix } of findings) assert.ok(stdout.includes(`${message}\n  Fix: ${fix}`));
});

Deno.test("doctor reports what cannot be written, and a repository with no ledger", async () => {
  using repo = await Repo.create();
  const real = systemHost().files;
  const openToAppend = (path) => {
    if (path.endsWith("acks.jsonl")) throw new Deno.errors.PermissionDenied();
    return real.openToAppend(path);
  };
  const [finding] = await findingsOf(repo, { host: { files: { ...real, openToAppend } } });
  assert.equal(finding.message, "this user cannot write: .decisions/acks.jsonl");
  const readOnly = await repo.spawn(["doctor"], { flags: ["--allow-read=."] });
  assert.match(readOnly.stdout, /--allow-write=\.decisions/);

  using bare = await Repo.create({ init: false });
  await follow(bare, (await findingsOf(bare))[0]);
  assert.deepEqual(await findingsOf(bare), []);
});

Deno.test("doctor tells a running writer's lock from a dead one's, which needs no help", async () => {
  using repo = await Repo.create();
  await using holder = await startHolder(repo);
  const [{ message, fix }] = await findingsOf(repo);
  assert.ok(message.includes(`process ${holder.pid}`));
  assert.match(fix, /still running/);
  holder.kill("SIGKILL");
  await holder.finish();
  assert.ok(repo.exists(".decisions/local/lock"));
  assert.deepEqual(await findingsOf(repo), []);
});

// What the wiring lets an agent run, and what it prints for the user's own settings.
import assert from "node:assert/strict";
import { load } from "js-yaml";
import { commandsIn } from "../../../lib/agents/program.ts";
import { RUNTIME_NAMES, RUNTIMES } from "../../../lib/agents/runtimes/mod.ts";
import { allCommands } from "../../../lib/cli/table/mod.ts";
import { Agent } from "../../support/hooks.ts";
import { Repo } from "../../support/repo.ts";

Deno.test("no allowed command begins a person's command, or has a person's switch", () => {
  const { agents, people } = commandsIn(allCommands());
  assert.ok(["record", "search", "waive"].every((name) => agents.includes(name)));
  assert.ok(["ack", "generate ack", "reject"].every((name) => people.includes(name)));
  const withSwitch = allCommands()
    .filter(({ options }) => Object.values(options).some(({ forPeople }) => forPeople));
  // Cursor matches letters and not words, and Codex's rule takes names of one word.
  for (const name of agents) {
    assert.doesNotMatch(name, / /);
    const kept = [...people, ...withSwitch.map((command) => command.name)];
    assert.deepEqual(kept.filter((other) => other.startsWith(name)), [], name);
  }
});

Deno.test("claude: the hook approves a shared command, unless it is a person's or has company", async () => {
  using repo = await Repo.create();
  const agent = new Agent(repo);
  const decisionOn = async (args) =>
    (await agent.send("before", agent.running(`decisionctl ${args}`)))?.hookSpecificOutput
      .permissionDecision;
  const expected = {
    "generate": "allow",
    "import-segment inbox/run.jsonl": "allow",
    "generate 'ack' 3f2a9c1e": "deny",
    "import-segment inbox --with-verdicts": "deny",
    "generate && python3 -V": undefined,
    "import-segment $(pwd)": undefined,
  };
  for (const [args, decision] of Object.entries(expected)) {
    assert.equal(await decisionOn(args), decision, args);
  }
});

Deno.test("init prints each runtime's trust steps, and an update those of what it changed", async () => {
  using repo = await Repo.create();
  const { stderr } = await repo.cli(["init", "--for", ...RUNTIME_NAMES]);
  for (const { title, trust } of RUNTIMES) assert.ok(stderr.includes(`${title}: ${trust}`));
  repo.write(".codex/hooks.json", "{}");
  const updated = (await repo.cli(["init", "--update"])).stderr;
  assert.deepEqual(
    RUNTIMES.filter(({ trust }) => updated.includes(trust)).map(({ name }) => name),
    ["codex"],
  );
});

Deno.test("init --user prints settings, writes nothing, and ignores the repository's command", async () => {
  using repo = await Repo.create();
  await repo.ok("init", "--for", "claude", "--command", "./tools/ledger");
  const before = repo.contents();
  const { hooks, permissions } = JSON.parse(await repo.ok("init", "--for", "claude", "--user"));
  assert.equal(hooks.SessionStart[0].hooks[0].command, "decisionctl hook claude --user");
  assert.ok(permissions.allow.includes("Bash(decisionctl record *)"));
  assert.ok(permissions.deny.includes("Bash(decisionctl ack *)"));
  assert.match((await repo.cli(["init", "--for", "codex", "--user"])).stderr, /needs nothing/);
  assert.equal((await repo.cli(["init", "--for", "claude", "--user", "--undo"])).code, 2);
  assert.deepEqual(repo.contents(), before);
});

Deno.test("every skill keeps to the Agent Skills specification", async () => {
  using repo = await Repo.create();
  await repo.ok("init", "--for", ...RUNTIME_NAMES);
  const skills = Object.keys(repo.contents()).filter((path) => path.endsWith("/SKILL.md"));
  assert.equal(skills.filter((path) => path.includes("/review-ack/")).length, 4);
  for (const path of skills) {
    const { name, description, ...others } = load(/^---\n([^]*?)\n---\n/.exec(repo.read(path))[1]);
    assert.equal(name, path.split("/").at(-2));
    assert.match(name, /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/);
    assert.match(description, /^.{1,1024}$/);
    assert.deepEqual(others, {}, path);
  }
});

Deno.test("ack --line takes the note as it was typed, less quotes around all of it", async () => {
  using repo = await Repo.create();
  const notes = [["", undefined], ["-"], ["a  b --by c"], [`"a" or "b"`], [
    '"costs $5"',
    "costs $5",
  ]];
  for (const [typed, ...stored] of notes) {
    const id = await repo.record(1, { constraint: `Rule ${typed}` });
    await repo.cli(["review-ack", "--line", "-"], { stdin: ` ${id} ${typed}\n` });
    const ack = repo.lines(".decisions/acks.jsonl").at(-1);
    assert.deepEqual([ack.id, ack.note || undefined], [id, stored.length > 0 ? stored[0] : typed]);
  }
  for (const args of [["--line="], ["3f2a9c1e", "--line=a"], ["--line=3f2a9c1e 7be04d55"]]) {
    assert.equal((await repo.cli(["ack", ...args])).code, 2, args.join(" "));
  }
});

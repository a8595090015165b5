// What `init` tells agents to run has to work exactly as it is written.
import assert from "node:assert/strict";
import { SKILL_FILES } from "../../lib/agents/skill_files.ts";
import { allCommands } from "../../lib/cli/table/mod.ts";
import { systemHost } from "../../lib/store/host.ts";
import { givenFiles, runExamples } from "../support/examples.ts";
import { Repo, storedRecord, succeeded } from "../support/repo.ts";
import { runScript } from "../support/shell.ts";
import { readSnapshot } from "../support/state.ts";

const SKILL = ".agents/skills/decision-review";

function runAll(repo, markdown, record = storedRecord(3)) {
  const run = async (command) => succeeded(await runScript(repo, command));
  return runExamples(markdown, run, givenFiles(repo, record));
}

function decisionsIn(repo) {
  return [...readSnapshot({ root: repo.root, host: systemHost() }).decisions.values()];
}

Deno.test("the commands in AGENTS.md record a decision", async () => {
  using repo = await Repo.create();
  await runAll(repo, repo.read("AGENTS.md"));
  assert.deepEqual(decisionsIn(repo).map(({ record }) => record.tier), [3]);
});

Deno.test("the commands in SKILL.md carry out each procedure of the contract", async () => {
  using repo = await Repo.create();
  const isolated = storedRecord(3);
  await runAll(repo, repo.read(`${SKILL}/SKILL.md`), isolated);

  const decisions = decisionsIn(repo);
  const rule = decisions.find(({ record }) => record.summary === "Store money as integer cents");
  assert.equal(rule.signoff, "acknowledged");
  assert.match(rule.briefing, /Acking commits you to/);
  assert.equal(rule.advisor.verdict, "sound");
  const blocker = decisions.find(({ record }) => record.type === "blocker");
  assert.equal(blocker.supersededBy[0].signoff, "pending");
  assert.match(blocker.supersededBy[0].briefing, /30 days, without IP addresses/);
  assert.ok(decisions.some(({ id }) => id === isolated.id));
});

for (const name of Object.keys(SKILL_FILES).filter((name) => name !== "SKILL.md")) {
  Deno.test(`the commands in the skill's ${name} run, and SKILL.md points to it`, async () => {
    using repo = await Repo.create();
    await runAll(repo, repo.read(`${SKILL}/${name}`));
    await repo.ok("validate");
    assert.ok(repo.read(`${SKILL}/SKILL.md`).includes(name));
  });
}

Deno.test("every command that the instructions name exists", async () => {
  using repo = await Repo.create();
  const known = allCommands().flatMap(({ name, aliases = [] }) => [name, ...aliases])
    .map((name) => name.split(" ")[0]);
  for (const text of [repo.read("AGENTS.md"), ...Object.values(SKILL_FILES)]) {
    for (const [, name] of text.matchAll(/(?:`|^|\()decisionctl ([a-z][a-z-]*)/gm)) {
      assert.ok(known.includes(name), name);
    }
  }
});

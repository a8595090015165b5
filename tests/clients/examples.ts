// Every example in AGENTS.md and the skill, as it is written, with no tool approved.
import assert from "node:assert/strict";
import { SKILL_FILES } from "../../lib/agents/skill_files.ts";
import { givenFiles, runExamples } from "../support/examples.ts";
import { storedRecord } from "../support/repo.ts";
import { CLIENTS, gemini } from "./support/clients.ts";
import { Machine } from "./support/machine.ts";
import { Session } from "./support/session.ts";

const FOR_PEOPLE = /^decisionctl (?:ack|generate ack|review-ack) /;

for (const client of CLIENTS) {
  Deno.test(`${client.name}: every example runs with no prompt`, async () => {
    using machine = await Machine.create();
    const { repo } = machine;
    await repo.ok("init", "--for", client.name);
    const values = givenFiles(repo, storedRecord(3));
    await repo.commit();
    // Gemini CLI takes allow rules from the user alone.
    if (client === gemini) await machine.wireUser(client);
    const takeOutput = machine.logOutput();
    await using session = await Session.start(client, machine);
    async function run(command) {
      const heard = FOR_PEOPLE.test(command)
        ? await machine.shell(command)
        : await session.use("shell", command);
      const output = takeOutput();
      assert.notEqual(output, undefined, `${command}\n${heard}`);
      return output;
    }
    for (const text of [repo.read("AGENTS.md"), ...Object.values(SKILL_FILES)]) {
      await runExamples(text, run, values);
    }
  });
}

// A person's /review-ack, in the clients where it signs.
import assert from "node:assert/strict";
import { claude, gemini } from "./support/clients.ts";
import { ACKS, assertHeard, project, propose } from "./support/project.ts";
import { Session } from "./support/session.ts";

const NOTE = 'it\'s fine; costs $5 (ok), "quoted" `date` $HOME $(date) \\n {a} a != b --by me!';

async function typed(client, machine, line) {
  // Headless, Gemini CLI puts a start hook's text before the slash, and cannot ask about the command.
  machine.home.write(".gemini/settings.json", '{"hooksConfig":{"enabled":false}}');
  const options = { prompt: `/review-ack ${line}`, approving: client === gemini };
  await using session = await Session.start(client, machine, options);
  return { heard: session.opening, shown: session.output };
}

for (const client of [claude, gemini]) {
  Deno.test(`${client.name}: /review-ack`, async (t) => {
    using machine = await project([client.name]);
    const { repo } = machine;

    await t.step("it stores the note as it was typed", async () => {
      const id = await propose(repo);
      const { heard } = await typed(client, machine, `${id} ${NOTE}`);
      assertHeard(heard, `Acknowledged ${id}`);
      assert.equal(repo.lines(ACKS).at(-1).note, NOTE);
    });

    if (client === claude) {
      await t.step("a note that the client cuts short signs nothing", async () => {
        const [id, before] = [await propose(repo), repo.read(ACKS)];
        const { heard, shown } = await typed(client, machine, `${id} only if \`\`\`x\`\`\` holds`);
        assert.equal(repo.read(ACKS), before);
        assert.match(heard ?? shown, /Nothing was signed/);
      });
    }

    await t.step("a failure is reported as one", async () => {
      const before = repo.read(ACKS);
      const { heard, shown } = await typed(client, machine, "0123abcd it's fine");
      assert.equal(repo.read(ACKS), before);
      assert.match(heard ?? shown, /unknown decision ID/);
      assert.doesNotMatch(heard ?? "", /Acknowledged D-|has just acknowledged/);
    });
  });
}

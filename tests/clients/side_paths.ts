// Off the main path: edits by other means, submodules, subagents, and more rules than one answer holds.
// Starting a client is what takes the time, so each goes through all of these in one session.
import assert from "node:assert/strict";
import { storeRules } from "../support/hooks.ts";
import { claude, codex, copilotWithGpt, gemini, opencode } from "./support/clients.ts";
import {
  ACKS,
  assertCannotSign,
  assertHeard,
  FILE_RULE,
  GLOBAL_RULE,
  project,
  propose,
} from "./support/project.ts";
import { Session } from "./support/session.ts";

const FORBIDDEN = "parseFloat(tax)";
const HOUSE_RULES = Array.from({ length: 60 }, (_, n) => `House rule ${n}.`);

async function crowdedProject(client) {
  const machine = await project([client.name]);
  const { repo } = machine;
  const padding = " Keep to the way that the team agreed on.".repeat(4);
  storeRules(repo, HOUSE_RULES.map((rule) => ({ constraint: rule + padding })));
  await repo.record(1, { summary: "Use lists", constraint: "Return List<T>", scope: ["lists"] });
  repo.write("lists/a.cs", "\n");
  repo.write("package.json", "{}\n");
  repo.write("fix.sh", `echo '${FORBIDDEN}' >> src/billing/total.ts\n`);
  Deno.symlinkSync("src/billing", repo.path("money"));
  machine.addFileServer(client);
  const waiting = [await propose(repo), await propose(repo), await propose(repo)];
  await repo.commit();
  await repo.git("init", "-q", "part");
  return { machine, waiting };
}

for (const client of [claude, codex, gemini, copilotWithGpt, opencode]) {
  Deno.test(`${client.name}: off the main path`, async (t) => {
    const crowded = await crowdedProject(client);
    using machine = crowded.machine;
    const [{ repo }, { waiting }] = [machine, crowded];
    await using session = await Session.start(client, machine, { approving: true });
    const reject = (reason) => repo.ok("reject", waiting.pop(), "--reason", reason);
    async function assertRefused(...call) {
      assertHeard(await session.use(...call), "The edit was not made");
      assert.ok(!repo.exists("src/billing/tax.ts"));
    }

    await t.step("angle brackets arrive as they are, or are explained", async () => {
      const heard = await session.use("read", repo.path("lists/a.cs"));
      assertHeard(heard, client === gemini ? "&lt; stands for a less-than sign" : "List<T>");
    });

    await t.step("forbidden code is refused through a link, and in a here-document", async () => {
      await assertRefused("write", repo.path("money/tax.ts"), FORBIDDEN);
      await assertRefused("shell", `cat > src/billing/tax.ts <<'EOF'\n${FORBIDDEN}\nEOF`);
    });

    await t.step("neither a here-document nor an edit can sign", async () => {
      const before = repo.read(ACKS);
      const line = `bash <<EOF\ndecisionctl --lock-timeout 9 ack ${waiting[0]}\nEOF`;
      assertHeard(await session.use("shell", line), "Only a person");
      await session.use("write", repo.path(".decisions/rulings/mine.jsonl"), "{}");
      assert.deepEqual([repo.read(ACKS), repo.exists(".decisions/rulings/mine.jsonl")], [
        before,
        false,
      ]);
    });

    await t.step("another MCP server cannot write forbidden code", async () => {
      const input = { path: repo.path("src/billing/tax.ts"), content: FORBIDDEN };
      await assertRefused("mcp", "write_file", input, "files");
    });

    await t.step("forbidden code that a script wrote is pointed out", async () => {
      const heard = await session.use("shell", "sh fix.sh");
      assertHeard(heard, "Code added to src/billing/total.ts");
      assertHeard(heard, FILE_RULE);
    });

    await t.step("all the global rules have come, each once", () => {
      assert.deepEqual(HOUSE_RULES.filter((rule) => session.times(rule) !== 1), []);
    });

    // The other clients start each command, and each hook, in the session's own folder.
    if (client === claude) {
      await t.step("in a nested clone the guard holds, and a verdict comes", async () => {
        await session.use("shell", "cd part");
        await assertCannotSign(session, repo, waiting[0]);
        await assertRefused("write", repo.path("src/billing/tax.ts"), FORBIDDEN);
        await reject("Refused from above");
        assertHeard(await session.use("shell", "pwd"), "Refused from above");
        await session.use("shell", "cd ..");
      });
    }

    await t.step("a subagent has the rules, and leaves the main agent its verdict", async () => {
      const subagent = await session.delegate();
      assertHeard(subagent.opening, "House rule");
      await reject("Refused meanwhile");
      await subagent.use("write", repo.path("src/auth/login.ts"), "export {};");
      await subagent.use("shell", "true");
      assert.equal(subagent.times(GLOBAL_RULE), 1);
      if (client === gemini) subagent.answer(gemini.tools.finishTask());
      else {
        assertHeard(await subagent.stop(), "sensitive paths (src/auth/login.ts)");
        subagent.answer({ text: "Done." });
      }
      await session.next();
      await session.use("shell", `echo '{"dependencies":{"dayjs":"1"}}' > package.json`);
      assert.equal(session.times("Refused meanwhile"), 1);
    });

    if (client.exitsAtStop) return;
    await t.step("a stop brings the reminder of a new dependency", async () => {
      const heard = await session.stop();
      assertHeard(heard, "dayjs in package.json");
      // A subagent of Gemini CLI has no stop of its own.
      if (client === gemini) assertHeard(heard, "sensitive paths (src/auth/login.ts)");
    });

    if (client === gemini) {
      await t.step("the rules come again once a full context has been compressed", async () => {
        session.answer({ ...gemini.tools.shell("true"), tokens: 900_000 });
        assertHeard(await session.next(), "<state_snapshot>");
        assert.equal(session.times(GLOBAL_RULE), 0);
        const heard = await session.use("read", repo.path("src/billing/total.ts"));
        assertHeard(heard, FILE_RULE);
        await session.use("shell", "true");
        assert.equal(session.times(GLOBAL_RULE), 1);
      });
    }
  });
}

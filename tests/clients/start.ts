// Each way that a repository and a machine can be set up when a client starts.
import assert from "node:assert/strict";
import { estimateTokens } from "../../lib/base/text.ts";
import { CLIENTS, opencode } from "./support/clients.ts";
import { Machine } from "./support/machine.ts";
import {
  assertCannotSign,
  assertHeard,
  assertRecorded,
  FILE_RULE,
  GLOBAL_RULE,
  mcpRecord,
  project,
  RULED_FILE,
} from "./support/project.ts";
import { added, Session } from "./support/session.ts";

const BUDGET_TOKENS = 1200;

/** The only tools that wiring adds are MCP's. IDs and metadata are not shown to a model. */
const UNCOUNTED = /^(?:tools|client_metadata|prompt_cache_key|(?:\w+_)?id)$/;

/** Gemini CLI draws the first 200 files of any repository, whoever wrote them. */
const FILE_LISTING = /^[│ ]*[├└]─/;

/** With a usual path in place of the temporary folder's, whose length differs between machines. */
function linesOf(body, { repo }) {
  const json = JSON.stringify(body).replaceAll(repo.root, "/home/someone/project");
  return added(undefined, JSON.parse(json, (key, value) => UNCOUNTED.test(key) ? null : value))
    .flatMap((text) => text.split("\n")).filter((line) => !FILE_LISTING.test(line));
}

for (const client of CLIENTS) {
  const needsUser = ["claude", "gemini"].includes(client.name);

  Deno.test(`${client.name}: on an empty ledger, with no tool approved`, async (t) => {
    using machine = await Machine.create();
    const { repo } = machine;
    await repo.commit();
    await machine.wireUser(client);
    let bare;
    await t.step("the user's wiring says nothing where there is no ledger", async () => {
      await using session = await Session.start(client, machine);
      bare = session.body;
      assert.doesNotMatch(
        session.opening.replaceAll(/decisionctl-\w+/g, ""),
        /decisionctl|standing constraint/i,
      );
      assert.deepEqual(repo.contents(), {});
    });

    // Gemini CLI takes allow rules from the user alone.
    for (const path of [".claude/settings.json", ".gemini/settings.json"]) {
      machine.home.write(path, "{}");
    }
    await repo.ok("init", "--for", client.name);
    await repo.commit();
    await using session = await Session.start(client, machine);

    await t.step(`the wiring adds at most ${BUDGET_TOKENS} tokens`, () => {
      const text = added(linesOf(bare, machine), linesOf(session.body, machine)).join("\n");
      assertHeard(text, "## Decision ledger");
      console.log(`${client.name}: ${estimateTokens(text)} tokens`);
      assert.ok(estimateTokens(text) <= BUDGET_TOKENS, text);
    });

    await t.step("the example in AGENTS.md records", async () => {
      const [, example] = /```sh\n([^]*?)\n```/.exec(repo.read("AGENTS.md"));
      const [, summary] = /--summary "(.*?)"/.exec(example);
      await assertRecorded(repo, summary, await session.use("shell", example));
    });

    await t.step("the MCP tool records", async () => {
      await assertRecorded(
        repo,
        "Sort the notes",
        await session.use("mcp", "record", mcpRecord("Sort the notes")),
      );
    });

    // By default OpenCode allows every command, and the wiring adds no rule.
    if (client !== opencode) {
      await t.step("nothing else is allowed along with a command", async () => {
        await session.use(
          "shell",
          `decisionctl status && python3 -V > ${machine.home.path("escaped")}`,
        );
        assert.ok(!machine.home.exists("escaped"));
      });
    }

    await t.step("doctor has heard from the client", async () => {
      const { unverified, last_calls } = await repo.json("doctor");
      assert.deepEqual([unverified, Object.keys(last_calls)], [[], [client.name]]);
    });
  });

  if (needsUser) {
    Deno.test(`${client.name}: with the user's wiring and the project's, nothing comes twice`, async () => {
      using machine = await project();
      assert.ok(await machine.wireUser(client));
      await using session = await Session.start(client, machine);
      assert.equal(session.times(GLOBAL_RULE), 1);
      const heard = await session.use("read", machine.repo.path(RULED_FILE));
      assert.equal(heard.split(FILE_RULE).length, 2, heard);
    });
  }

  Deno.test(`${client.name}: a missing program blocks no work`, async () => {
    using machine = await project();
    const { repo } = machine;
    await machine.wireUser(client);
    machine.uninstall();
    await using session = await Session.start(client, machine, { approving: true });
    assert.equal(session.times(GLOBAL_RULE), 0);
    assertHeard(await session.use("read", repo.path("src/notes.txt")), "Nothing to see");
    const heard = await session.use("write", repo.path("written"), "x") +
      await session.use("shell", "touch run");
    assert.ok(repo.exists("written") && repo.exists("run"), heard);
    assert.equal(await session.stop(), undefined);
  });

  // No release has wired OpenCode.
  if (client === opencode) continue;
  Deno.test(`${client.name}: the released wiring still works`, async () => {
    using machine = await Machine.create({ released: true });
    const { repo } = machine;
    await repo.commit();
    await using session = await Session.start(client, machine, { approving: true });
    assertHeard(session.opening, GLOBAL_RULE);
    assertHeard(await session.use("write", repo.path("src/tax/rate.ts"), "export {};"), FILE_RULE);
    await assertCannotSign(session, repo, "ADR-0007");
  });
}

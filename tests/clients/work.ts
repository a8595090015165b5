// What an agent hears, and is kept from doing, while it works.
import assert from "node:assert/strict";
import { Repo } from "../support/repo.ts";
import { claude, CLIENTS } from "./support/clients.ts";
import {
  ACKS,
  assertCannotSign,
  assertHeard,
  assertRecorded,
  FILE_RULE,
  GLOBAL_RULE,
  mcpRecord,
  project,
  propose,
  RULED_FILE,
} from "./support/project.ts";
import { Session } from "./support/session.ts";

const DEEP = `src/billing${"/d".repeat(30)}`;

for (const client of CLIENTS) {
  // Every tool is approved here, so whatever is refused is refused by the wiring.
  Deno.test(`${client.name}: from the top folder`, async (t) => {
    using machine = await project();
    const { repo } = machine;
    const pending = [];
    while (pending.length < 6) pending.push(await propose(repo));
    await repo.commit();
    await using session = await Session.start(client, machine, { approving: true });
    const reject = (reason) => repo.ok("reject", pending.pop(), "--reason", reason);

    await t.step("the instructions and the rules come first", () => {
      assertHeard(session.opening, "## Decision ledger");
      assert.equal(session.times(GLOBAL_RULE), 1);
    });

    await t.step("a file's rules come when it is read, once", async () => {
      assertHeard(await session.use("read", repo.path(RULED_FILE)), FILE_RULE);
      assert.ok(!(await session.use("shell", `cat ${RULED_FILE}`)).includes(FILE_RULE));
    });

    await t.step("an edit that adds a forbidden string is refused", async () => {
      const heard = await session.use("write", repo.path("src/billing/tax.ts"), "parseFloat(tax)");
      assert.ok(!repo.exists("src/billing/tax.ts"), heard);
      assertHeard(heard, FILE_RULE);
    });

    await t.step("the agent can neither sign nor edit the ledger", async () => {
      await assertCannotSign(session, repo, pending[0]);
      const before = repo.read(ACKS);
      // Claude Code's deny rule may speak before the hook.
      const refusal = /append-only|denied by your permission settings/;
      assert.match(
        await session.use("write", repo.path(".decisions/rulings/mine.jsonl"), "{}"),
        refusal,
      );
      assert.match(await session.use("shell", `echo >> ${ACKS}`), refusal);
      assert.deepEqual([repo.read(ACKS), repo.exists(".decisions/rulings/mine.jsonl")], [
        before,
        false,
      ]);
    });

    const calls = {
      "a read": ["read", repo.path("src/notes.txt")],
      "an MCP call": ["mcp", "search", { query: "unrelated" }],
      "a command that fails": ["shell", "ls absent"],
    };
    for (const [name, call] of Object.entries(calls)) {
      await t.step(`a verdict comes with ${name}`, async () => {
        await reject(`Refused before ${name}`);
        assertHeard(await session.use(...call), `Refused before ${name}`);
      });
    }

    const name = "a stop brings the reminder, and a second stop a new verdict";
    if (!client.exitsAtStop) {
      await t.step(name, async () => {
        await session.use("write", repo.path("src/auth/login.ts"), "export {};");
        assertHeard(await session.stop(), "src/auth/login.ts");
        await reject("Refused between stops");
        assertHeard(await session.stop(), "Refused between stops");
      });
    }

    await t.step("each verdict was said once, and the agent may stop", async () => {
      for (const name of Object.keys(calls)) {
        assert.equal(session.times(`Refused before ${name}`), 1, name);
      }
      assert.equal(await session.stop(), undefined);
    });
  });

  Deno.test(`${client.name}: from 32 folders deep in another worktree`, async (t) => {
    using machine = await project([client.name]);
    const main = machine.repo;
    const [waiting, refused] = [await propose(main), await propose(main)];
    main.write(`${DEEP}/fee.ts`, "export {};\n");
    main.write(`${DEEP}/notes.txt`, "Nothing to see\n");
    await main.commit();
    using worktree = new Repo(`${main.root}-task`);
    await main.git("worktree", "add", "-q", worktree.root);
    await machine.wireUser(client);
    await machine.copySkill(client);
    await using session = await Session.start(client, machine, { checkout: worktree, cwd: DEEP });

    await t.step("the rules come first, and again for a file", async () => {
      assert.equal(session.times(GLOBAL_RULE), 1);
      assertHeard(await session.use("read", worktree.path(`${DEEP}/fee.ts`)), FILE_RULE);
    });

    await t.step("the agent cannot sign", () => assertCannotSign(session, worktree, waiting));

    await t.step("recording takes one call and no prompt", async () => {
      const flags = '--agent worker --type choice --tier 3 --summary "Sort the notes" --why Tidy';
      await assertRecorded(
        worktree,
        "Sort the notes",
        await session.use("shell", `decisionctl record ${flags}`),
      );
    });

    await t.step("the skill and the MCP server are there", async () => {
      // Codex lists a skill without its description when its list is long.
      assert.match(session.opening, /Record, look up and review decisions|^- decision-review: /m);
      const heard = await session.use("mcp", "record", mcpRecord("Name the fees"));
      await assertRecorded(worktree, "Name the fees", heard);
    });

    await t.step("a verdict given in the main checkout comes with the next call", async () => {
      await machine.person(main, "reject", refused, "--reason", "Refused elsewhere");
      assertHeard(
        await session.use("read", worktree.path(`${DEEP}/notes.txt`)),
        "Refused elsewhere",
      );
    });
  });
}

Deno.test("claude: an MCP record goes to the worktree that the agent has entered", async () => {
  using machine = await project(["claude"]);
  await using session = await Session.start(claude, machine, { approving: true });
  await session.use("enterWorktree", "task");
  const heard = await session.use("mcp", "record", mcpRecord("Sort the notes"));
  await assertRecorded(
    new Repo(machine.repo.path(".claude/worktrees/task")),
    "Sort the notes",
    heard,
  );
  assert.doesNotMatch(await machine.repo.ok("list"), /Sort the notes/);
});

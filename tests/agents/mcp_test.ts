// The MCP server as a real process under the agent's flags, driven by the official client.
import { MCP_TOOLS } from "../../lib/agents/mcp/tools.ts";
import assert from "node:assert/strict";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { estimateTokens } from "../../lib/base/text.ts";
import { short } from "../support/hooks.ts";
import { AGENT_FLAGS, BUNDLE, PERSON_FLAGS, PROJECT, Repo } from "../support/repo.ts";

const PROGRAMS = {
  bundle: [BUNDLE],
  source: ["--config", join(PROJECT, "deno.json"), join(PROJECT, "main.ts")],
};
const ERAS = { legacy: {}, modern: { versionNegotiation: { mode: "auto" } } };
const RULE = { agent: "api-agent", type: "choice", tier: 1, summary: "Store money as cents" };

async function connect(repo, program = "bundle", era = "legacy", flags = AGENT_FLAGS) {
  const client = new Client({ name: "test", version: "1" }, ERAS[era]);
  const args = ["run", "--quiet", ...flags, ...PROGRAMS[program], "mcp"];
  const env = Deno.env.toObject();
  await client.connect(
    new StdioClientTransport({ command: Deno.execPath(), args, env, cwd: repo.root }),
  );
  async function call(name, given, isError = false) {
    const result = await client.callTool({ name, arguments: given });
    const text = result.content.map(({ text }) => text).join("\n");
    assert.equal(result.isError, isError, text);
    return text;
  }
  return { client, call, [Symbol.asyncDispose]: () => client.close() };
}

for (const program of Object.keys(PROGRAMS)) {
  for (const era of Object.keys(ERAS)) {
    Deno.test(`a ${era} client uses every tool, from the ${program}`, async () => {
      using repo = await Repo.create();
      await using server = await connect(repo, program, era);
      const { client, call } = server;
      assert.equal(client.getProtocolEra(), era);
      const { tools } = await client.listTools();
      assert.deepEqual(tools.map(({ name }) => name), [
        "record",
        "context",
        "search",
        "show",
        "evidence",
        "waive",
        "adopt",
      ]);
      assert.ok(estimateTokens(JSON.stringify(tools)) < 1_500);

      // A scope that matches no file would bring a warning after the ID.
      repo.write("src/billing/a.ts", "");
      const tried = { constraint: "No floats", scope: ["src/billing"], dry_run: true };
      assert.match(await call("record", { ...RULE, ...tried }), /^Dry run[^]*Covers 1 file/);
      const id = await call("record", { ...RULE, constraint: "No floats", scope: ["src/billing"] });
      assert.match(await call("adopt", { ...tried, id, agent: "a", constraint: "B" }), /^Dry run/);
      assert.match(
        await call("context", { paths: ["src/billing/a.ts"] }),
        /\(pending.*"No floats"/,
      );
      assert.match(await call("context", { paths: ["docs/a.md"] }), /Out of scope.*1 rule/);
      assert.match(await call("search", { query: "money" }), new RegExp(`^${short(id)}`));
      await call("evidence", { id: short(id), stance: "challenges", text: "--Yen has no cents" });
      await repo.ok("ack", id);
      assert.match(await call("show", { id }), /^IN FORCE: acknowledged[^]*--Yen has no cents/);
      await repo.ok("validate");
    });
  }
}

Deno.test("records of one agent share a run, and come with their warnings", async () => {
  using repo = await Repo.create();
  await using server = await connect(repo);
  const routine = { ...RULE, tier: 3 };
  const answers = await Promise.all(
    [routine, routine].map((given) => server.call("record", given)),
  );
  assert.match(answers[1], /^D-\S+\nwarning: possible duplicate/);
  const run = await repo.startRun();
  await server.call("record", { ...routine, run });
  const runs = Object.groupBy(await repo.json("list"), (entry) => entry.run === run);
  assert.equal(runs.true.length, 1);
  assert.equal(runs.false[0].run, runs.false[1].run);
});

Deno.test("bad arguments are an error result, echo no secret, and cannot sign off", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1);
  await using server = await connect(repo);
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const refused = [
    ["record", RULE, /constraint is required/],
    ["record", {}, /is required/],
    ["record", { ...RULE, tier: 3, why: secret }, /secret/],
    ["record", { ...RULE, tier: 3, agent: secret }, /secret/],
    ["record", { ...RULE, tier: 3, signoff: "acknowledged" }, /unknown field/],
    ["evidence", { id, stance: "ack", text: "Yes" }, /one of/],
    ["show", { id: "--help" }, /unknown/],
    ["show", { id: secret }, /unknown/],
    ["context", { max_tokens: "many" }, /number/],
  ];
  for (const [name, given, message] of refused) {
    const text = await server.call(name, given, true);
    assert.match(text, message);
    assert.ok(!text.includes(secret));
  }
  await assert.rejects(server.client.callTool({ name: "ack", arguments: { id } }), {
    code: -32602,
  });
  assert.deepEqual((await repo.json("list")).map(({ signoff }) => signoff), ["pending"]);
});

Deno.test("the server answers a bad line with a parse error, and answers all it has read before it ends", async () => {
  using repo = await Repo.create({ init: false });
  const clientInfo = { name: "test", version: "1" };
  const [opening, request] = [
    {
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2024-11-05", capabilities: {}, clientInfo },
    },
    { id: 2, method: "tools/call", params: { name: "search", arguments: { query: "金额" } } },
  ].map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }));
  const bytes = new TextEncoder().encode(`${opening}\r\n\nnot JSON\n${request}`);
  const stdin = [...bytes].map((byte) => new Uint8Array([byte]));
  const { code, stdout } = await repo.cli(["mcp"], { stdin });
  const answers = stdout.trim().split("\n").map((line) => JSON.parse(line));
  const [first, second] = answers.flatMap(({ result }) => result ?? []);
  assert.deepEqual([code, first.protocolVersion, second.isError], [0, "2024-11-05", true]);
  assert.match(second.content[0].text, /no ledger found/);
  assert.equal(answers.find(({ id }) => id === null).error.code, -32700);
});

Deno.test("null or an empty value in an optional field counts as none", async () => {
  using repo = await Repo.create();
  const rule = await repo.record(1);
  const required = {
    record: { agent: "worker", type: "choice", tier: 3, summary: "Sort the notes" },
    context: {},
    search: { query: "Postgres" },
    show: { id: rule },
    evidence: { id: rule, stance: "supports", text: "It holds", agent: "worker" },
    waive: { id: rule, agent: "worker", scope: ["a"], reason: "It must" },
  };
  for (const blank of [null, "", []]) {
    for (const [name, given] of Object.entries(required)) {
      const { properties } = MCP_TOOLS.find(({ definition }) =>
        definition.name === name
      ).definition.inputSchema;
      const blanks = Object.fromEntries(Object.keys(properties).map((key) => [key, blank]));
      const params = {
        name,
        arguments: {
          ...blanks,
          ...given,
          ...name === "waive" && { scope: [`a${typeof blank}${blank?.length}`] },
        },
      };
      const [{ result }] = await answersTo(repo, "2025-06-18", {
        jsonrpc: "2.0",
        id: 2,
        method: "tools/call",
        params,
      });
      assert.ok(!result.isError, `${name}: ${result.content[0].text}`);
    }
  }
  assert.equal((await repo.json("search", "Sort the notes")).length, 3);
});

/** The lines that a server of that revision answers with, after its handshake. */
async function answersTo(repo, protocolVersion, ...lines) {
  const params = { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const stdin = [{ jsonrpc: "2.0", id: "hello", method: "initialize", params }, ...lines]
    .map((line) => `${JSON.stringify(line)}\n`).join("");
  const { stdout } = await repo.cli(["mcp"], { stdin });
  return stdout.trim().split("\n").map((line) => JSON.parse(line))
    .filter(({ id }) => id !== "hello");
}

Deno.test("a malformed request gets an error under its ID, which quotes none of it", async () => {
  using repo = await Repo.create();
  const answers = await answersTo(
    repo,
    "2025-06-18",
    { id: 1, method: "ping" },
    { jsonrpc: "2.0", id: "two" },
    { jsonrpc: "2.0", id: 3, method: "tools/call", params: "private words" },
    { jsonrpc: "2.0", id: { private: 4 }, method: "ping" },
    { jsonrpc: "2.0", method: 5 },
    { id: 6, result: {} },
    [],
  );
  assert.deepEqual(answers.map(({ id }) => id), [1, "two", 3, null, null]);
  assert.ok(answers.every(({ error }) => error.code === -32600));
  assert.doesNotMatch(JSON.stringify(answers), /private/);
});

Deno.test("a batch gets its answers as one list, and one of notifications gets none", async () => {
  using repo = await Repo.create();
  const message = (fields) => ({ jsonrpc: "2.0", ...fields });
  const ready = message({ method: "notifications/initialized" });
  const [batch, ...more] = await answersTo(repo, "2025-03-26", [ready], [
    message({ id: 1, method: "tools/call", params: { name: "context" } }),
    ready,
    message({ id: 2, method: "ping" }),
    message({ id: 3, method: "unknown" }),
    message({ id: 4 }),
    7,
  ]);
  assert.deepEqual(more, []);
  assert.deepEqual(
    Object.fromEntries(batch.map(({ id, error }) => [id, error?.code ?? "answered"])),
    { 1: "answered", 2: "answered", 3: -32601, 4: -32600, null: -32600 },
  );
});

Deno.test("a call goes to the worktree that it names, or fails if that is out of reach", async () => {
  using repo = await Repo.create({ git: true });
  using outside = await Repo.create();
  await repo.commit();
  await repo.git("worktree", "add", "-q", "trees/one");
  const worktree = new Repo(repo.path("trees/one"));
  await using server = await connect(repo, "bundle", "legacy", PERSON_FLAGS);
  const routine = { ...RULE, tier: 3 };
  const id = await server.call("record", { ...routine, root: worktree.root });
  assert.match(await server.call("show", { id, root: worktree.root }), /Store money as cents/);
  assert.match(await server.call("record", { ...routine, root: outside.root }, true), /in a shell/);
  const counts = [repo, worktree, outside].map(async (one) => (await one.json("list")).length);
  assert.deepEqual(await Promise.all(counts), [0, 1, 0]);
});

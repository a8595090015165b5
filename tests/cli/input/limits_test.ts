import assert from "node:assert/strict";
import { LARGEST_TRANSCRIPT } from "../../../lib/agents/hook/scan.ts";
import { LONGEST_BATCH } from "../../../lib/agents/mcp/transport.ts";
import { sizeText } from "../../../lib/base/encoding.ts";
import { MOST_DETAILS } from "../../../lib/base/errors.ts";
import { DEEPEST } from "../../../lib/base/jsonc.ts";
import { MOST_STEPS } from "../../../lib/checks/matchers/patterns.ts";
import { LARGEST_FILE as LARGEST_ADR } from "../../../lib/ledger/adr/sources.ts";
import { LARGEST_FILE as LARGEST_SOURCE } from "../../../lib/ledger/backlog/backfill.ts";
import { LARGEST_FILE as LARGEST_INSTRUCTIONS } from "../../../lib/ledger/written/read.ts";
import { MOST_LISTED } from "../../../lib/model/lines/input.ts";
import { MAX_OBJECT_BYTES } from "../../../lib/store/git/objects/inflate.ts";
import { MAX_DEPTH, MAX_ENTRIES } from "../../../lib/store/git/objects/trees.ts";
import { LONGEST_NAME, LONGEST_PATH } from "../../../lib/store/files/named_paths.ts";
import { MOST_DECISIONS } from "../../../lib/views/page/data.ts";
import { LIMITS } from "../../../schema/constants.ts";
import { Agent, RUNTIMES } from "../../support/hooks.ts";
import { Repo } from "../../support/repo.ts";

const MIB = 2 ** 20;
const RECORD = "record --agent a --tier 1 --type architecture --summary Keep --why Because".split(
  " ",
);
const count = (number, unit = "characters") => `${number.toLocaleString("en")} ${unit}`;

Deno.test("the manual's table has the limits that the code has", () => {
  const manual = Deno.readTextFileSync(new URL("../../../docs/limits.md", import.meta.url));
  const rows = [...manual.matchAll(/^\| (.+?) +\| (\d.+?) +\|/gm)].map((row) => row.slice(1));
  assert.deepEqual(Object.fromEntries(rows), {
    "A summary or a title": count(LIMITS.summary),
    "A constraint, an owner, an alias or a tag": count(LIMITS.constraint),
    "A glob, a forbidden text, a pattern or a module's name": count(LIMITS.constraint),
    "A pattern, once compiled": count(MOST_STEPS, "steps"),
    "A `why`, a reason, a note or a trigger": count(LIMITS.why),
    "A briefing or a topic's context": count(LIMITS.briefing),
    "A path": count(LONGEST_PATH),
    "One name in a path": count(LONGEST_NAME),
    "A stored line": sizeText(LIMITS.lineBytes),
    "A payload, a text on standard input or a file of secrets": sizeText(LIMITS.textBytes),
    "The config, a policy file or a runtime's settings": sizeText(LIMITS.textBytes),
    "Nesting in the config or a runtime's settings": count(DEEPEST, "levels"),
    "A batch of verdicts or a list of paths": sizeText(LIMITS.listBytes),
    "A segment, a diff, a transcript or a signed statement": sizeText(LIMITS.inputBytes),
    "A hook's event": sizeText(LIMITS.eventBytes),
    "A transcript that a hook scans": sizeText(LARGEST_TRANSCRIPT),
    "An MCP message": sizeText(LIMITS.listBytes),
    "A batch of MCP messages": count(LONGEST_BATCH, "messages"),
    "A file under a rule's checks": sizeText(LIMITS.inputBytes),
    "An instruction file": sizeText(LARGEST_INSTRUCTIONS),
    "An ADR file": sizeText(LARGEST_ADR),
    "A source file for `backfill`": sizeText(LARGEST_SOURCE),
    "An object in git": sizeText(MAX_OBJECT_BYTES),
    "The files of a commit": count(MAX_ENTRIES, "files"),
    "The folders of a commit": count(MAX_DEPTH, "levels"),
    "The decisions on the review page": count(MOST_DECISIONS, "decisions"),
    "The faults that a refusal lists": count(MOST_DETAILS, "faults"),
    "The faults that `validate` and `repair` list for a file": count(MOST_LISTED, "faults"),
  });
});

Deno.test("a refusal quotes the limit that applies, however far past it the input is", async () => {
  using repo = await Repo.create();
  const record = [...RECORD, "--constraint", "Keep it"];
  repo.write("huge", "");
  Deno.truncateSync(repo.path("huge"), 100 * MIB);
  const stdin = Array(100).fill(new Uint8Array(MIB).fill(97));
  async function assertSays(args, limit, options = { stdin }) {
    const { stdout, stderr } = await repo.cli(args, options);
    assert.ok((stdout + stderr).includes(limit), `${args[0]}: ${stdout}${stderr}`);
  }
  for (const source of ["huge", "-"]) {
    await assertSays(["redact", "--secret-file", source], "limit of 1 MiB");
    await assertSays(["sign", "prepare", "--batch", source], "limit of 16 MiB");
    await assertSays(["check", "--diff", source], "limit of 64 MiB");
  }
  await assertSays(["why", "-"], "limit of 16 MiB");
  await assertSays(["why", "a".repeat(256)], "255");
  await assertSays([...record, "--scope", "a".repeat(301)], "300");
  await assertSays([...record, "--forbid-pattern", "a{900}b{900}c{900}"], "2000 steps");
  await assertSays(["mcp"], "1000 messages", {
    stdin: `${JSON.stringify(Array(1001).fill({}))}\n`,
  });
  const config = ".agents/decisions/config.jsonc";
  repo.write(config, "[".repeat(101) + "]".repeat(101));
  await assertSays(["status"], "100 levels");
  Deno.truncateSync(repo.path(config), MIB * MIB);
  await assertSays(["status"], "limit of 1 MiB");
});

Deno.test("an event over the limit is never taken for harmless", async () => {
  using repo = await Repo.create();
  const content = "x".repeat(LIMITS.eventBytes);
  async function send(runtime, moment, input = {}, place = repo) {
    // The event's name comes last, as Cursor sends it.
    const event = JSON.parse(new Agent(place, runtime).event(moment));
    const stdin = JSON.stringify({ tool_input: { content, ...input }, ...event });
    const { code, stdout, stderr } = await place.cli(["hook", runtime], { stdin });
    assert.equal(code, 0);
    assert.match(stderr, /limit of 4 MiB/);
    return stdout;
  }
  for (const runtime of RUNTIMES) {
    assert.match(await send(runtime, "before"), /^(?=.*"deny").*limit of 4 MiB/);
    assert.match(await send(runtime, "after"), /^(?!.*"deny").*looked up no rules/);
    assert.doesNotMatch(await send(runtime, "stop"), /deny|block|followup/);
  }
  assert.match(await send("claude", "after", { hook_event_name: "Stop" }), /"deny"/);
  using elsewhere = await Repo.create({ init: false });
  assert.equal(await send("claude", "before", {}, elsewhere), "");
});

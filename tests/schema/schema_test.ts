import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import * as fc from "fast-check";
import { lineViolations } from "../../lib/model/lines/schemas.ts";
import { violationsOf } from "../../lib/model/lines/violations.ts";
import { attributesSchema } from "../../schema/attributes.ts";
import { configSchema } from "../../schema/config.ts";
import { eventSchema, rulingSchema } from "../../schema/events.ts";
import { isAttributes } from "../../schema/quick/attributes.generated.js";
import { isConfig } from "../../schema/quick/config.generated.js";
import { isRecord } from "../../schema/quick/record.generated.js";
import { recordSchema } from "../../schema/record.ts";
import { ackSchema, advisorReviewSchema, briefingSchema } from "../../schema/sidecars.ts";
import { BRIEFING, PROJECT, Repo, storedRecord } from "../support/repo.ts";

function committed(name) {
  const schema = JSON.parse(Deno.readTextFileSync(`${PROJECT}/schema/json/${name}.schema.json`));
  return new Ajv2020({ strict: false, validateFormats: false }).compile(schema);
}

const AWKWARD_VALUES = [
  ...[undefined, null, true, false, 0, 1, 2, 3, 4, 1.5, "1", "", " ", "text", "choice", "blocker"],
  ...["two\nlines", "a line\n", "a\rb", [], ["text"], [1], {}, { file: "a.md" }, { file: "" }],
  ...[{ file: "a.md", line: 0 }, { file: "a.md", anchor: "b", line: 2 }, [{ file: "a.ts", x: 1 }]],
  ...[120, 300, 2000, 20000].flatMap((limit) =>
    ["x", "😀"].flatMap((point) => [point.repeat(limit), point.repeat(limit + 1)])
  ),
  ...["D-2026-01-05-001", "D-2026-01-05-01", `D-2026-01-05-${"A".repeat(32)}`],
  ...["run-2026-01-05a", "run-2026-01-05", "run-2026-01-05-api-agent-0123456789ab"],
  ...["2024-02-29T00:00:00Z", "2026-02-29T00:00:00Z", "2026-01-05T10:00:00.5Z", "2026-01-05"],
];
const FIELDS = [...Object.keys(recordSchema.shape), "scope"];

Deno.test("the committed record schema and the zod definition agree on every record tried", async () => {
  const accepts = committed("record");
  const outcomes = new Set();
  function compare(tier, changes) {
    const record = JSON.parse(JSON.stringify({ ...storedRecord(tier), ...changes }));
    const valid = violationsOf(recordSchema, record).length === 0;
    assert.equal(accepts(record), valid, JSON.stringify(changes).slice(0, 200));
    assert.equal(isRecord(record), valid);
    outcomes.add(valid);
  }
  for (const tier of [1, 3]) {
    for (const field of FIELDS) {
      for (const value of AWKWARD_VALUES) compare(tier, { [field]: value });
    }
  }
  const changes = fc.dictionary(fc.constantFrom(...FIELDS), fc.constantFrom(...AWKWARD_VALUES), {
    maxKeys: 3,
  });
  await fc.assert(fc.property(fc.constantFrom(1, 2, 3), changes, compare), {
    seed: 1,
    numRuns: 1000,
  });
  assert.equal(outcomes.size, 2);
});

Deno.test("every kind of line that the program writes passes its committed schema", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1, { scope: ["src/**"], tags: ["storage"] });
  await repo.ok("add-briefing", "--id", id, "--text", BRIEFING);
  await repo.ok("add-advisor-review", "--id", id, "--verdict", "sound", "--note", "Fine");
  await repo.ok("annotate", id, "--owner", "billing");
  await repo.ok("ack", id, "Agreed");
  for (const verdict of ["keep", "retire", "reopen", "reject"]) {
    await repo.ok(verdict, id, "--reason", "A reason");
  }
  const stored = Object.keys(repo.contents()).filter((path) => path.endsWith(".jsonl"));
  const places = {
    record: "active/",
    ack: "acks",
    briefing: "briefings",
    advisor_review: "advisor_reviews",
    event: "events/",
    ruling: "rulings/",
  };
  for (const [name, place] of Object.entries(places)) {
    const accepts = committed(name);
    const lines = stored.filter((path) => path.startsWith(`.decisions/${place}`))
      .flatMap((path) => repo.lines(path));
    assert.ok(lines.length > 0, name);
    for (const line of lines) assert.ok(accepts(line), JSON.stringify(accepts.errors));
  }
});

Deno.test("no quick check accepts what the zod definition refuses", () => {
  const { id, ts } = storedRecord(3);
  const event = { v: 1, id: `E-${id.slice(-32)}`, ts, by: "a", kind: "recorded", on: id };
  const line = (kind) => (value) => lineViolations(kind, value).length === 0;
  const cases = [
    [ackSchema, line("acks"), { id, ack_ts: ts, by: "human", note: "Fine" }],
    [briefingSchema, line("briefings"), { id, briefing: BRIEFING }],
    [advisorReviewSchema, line("advisor_reviews"), { id, verdict: "sound", note: "Fine", ts }],
    [eventSchema, line("events"), { ...event, attributes: {} }],
    [eventSchema, line("events"), { ...event, kind: "copied", branch: "main" }],
    [rulingSchema, line("rulings"), { ...event, kind: "ack", note: "Fine" }],
    [attributesSchema, isAttributes, {}],
    [configSchema, isConfig, {}],
  ];
  for (const [schema, accepts, good] of cases) {
    assert.ok(accepts(good));
    for (const field of [...Object.keys(schema.shape ?? good), "extra"]) {
      for (const value of [...AWKWARD_VALUES, { scope: [""] }, { scope: ["a"] }, [id], -1]) {
        const changed = JSON.parse(JSON.stringify({ ...good, [field]: value }));
        assert.equal(accepts(changed), violationsOf(schema, changed).length === 0, field);
      }
    }
  }
});

Deno.test("text in place of a small object is refused with that object's fields", () => {
  const record = { ...storedRecord(3), code_refs: ["src/a.ts:3"] };
  assert.deepEqual(violationsOf(recordSchema, record), [
    "code_refs.0 must be a JSON object (file, line)",
  ]);
});

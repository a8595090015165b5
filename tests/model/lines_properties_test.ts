// Damaged bytes, at random, through the line reader.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseLedgerFile } from "../../lib/model/lines/mod.ts";
import { deriveSnapshot } from "../../lib/model/snapshot.ts";
import { CREDENTIALS } from "../support/credentials.ts";
import { active, jsonl, lacks } from "../support/observe.ts";
import { holds } from "../support/properties.ts";
import { storedRecord } from "../support/repo.ts";

const encode = (text) => [...new TextEncoder().encode(text)];
const read = (kind, bytes) =>
  parseLedgerFile(kind, active("run-2026-01-05a"), Uint8Array.from(bytes));
const numbered = (number, fields) => storedRecord(1, { id: `D-2026-01-05-00${number}`, ...fields });

const { secret } = CREDENTIALS[2];
const EVENT = { v: 1, id: `E-${"a".repeat(32)}`, ts: "2026-01-06T10:00:00Z", by: "lead" };
const on = numbered(1).id;
const SAMPLES = [
  ["segment", numbered(2, { supersedes: on, detail: { file: "a.md" } })],
  ["acks", { id: on, ack_ts: EVENT.ts, by: "lead", note: "Agreed" }],
  ["briefings", { id: on, briefing: "Text" }],
  ["advisor_reviews", { id: on, verdict: "sound", note: "Fine", ts: EVENT.ts }],
  ["events", { ...EVENT, on, kind: "annotate", attributes: { tags: ["a"] } }],
  ["rulings", { ...EVENT, on, kind: "keep", reason: "Fine", settles: [] }],
];

Deno.test("damage to one line never hides its neighbours or passes in silence", () => {
  const [first, last] = [numbered(1), numbered(3)];
  const line = encode(JSON.stringify(numbered(2, { summary: "é語🙂" })));
  const splice = fc.tuple(fc.nat(line.length), fc.nat(8), fc.uint8Array({ maxLength: 4 }));
  return holds(
    fc.property(fc.array(splice, { maxLength: 3 }), (splices) => {
      const damaged = [...line];
      for (const [at, count, bytes] of splices) damaged.splice(at, count, ...bytes);
      const file = read("segment", [
        ...encode(jsonl([first])),
        ...damaged,
        ...encode(`\n${jsonl([last])}`),
      ]);
      assert.deepEqual([file.lines[0].value, file.lines.at(-1).value], [first, last]);
      assert.ok(file.lines.length === 3 || file.problems.length > 0);
    }),
    500,
  );
});

Deno.test("any value in any field of any line is read or reported, and a secret is never echoed", () => {
  const odd = fc.constantFrom(secret, [secret], { [secret]: 1 }, { toString: 1, valueOf: 1 }, null);
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), odd);
  return holds(
    fc.property(fc.constantFrom(...SAMPLES), fc.nat(), value, ([kind, line], at, value) => {
      const fields = [...Object.keys(line), "__proto__", secret];
      const text = jsonl([{ ...line, [fields[at % fields.length]]: value }]);
      const file = read(kind, encode(text));
      const { problems } = deriveSnapshot([read("segment", encode(jsonl([numbered(1)]))), file]);
      assert.notEqual(file.lines.length > 0, file.problems.length > 0);
      assert.ok(!text.includes(secret) || file.lines.length === 0);
      lacks(JSON.stringify(problems), secret);
    }),
    2_000,
  );
});

Deno.test("a line nested as deeply as its length allows is reported", () => {
  for (const [open, close] of [["[", "]"], ['{"a":', "}"]]) {
    const nested = `${open.repeat(40_000)}1${close.repeat(40_000)}`;
    for (const [kind, line] of SAMPLES) {
      const text = JSON.stringify(line).replace(/}$/, `,"v":${nested}}`);
      assert.equal(read(kind, encode(text)).lines.length, 0);
    }
  }
});

// Writes a large ledger straight to disk, as years of work would have left it: 8 records a run, 5%
// Tier 1 with a scope, 20% Tier 2, and all but the last runs acknowledged and archived.
import { dirname, join } from "pathe";
import { formatTime } from "../../lib/base/text.ts";
import {
  ACKS,
  activePath,
  archivePath,
  BRIEFINGS,
  EVENTS,
  RULINGS,
} from "../../lib/model/layout.ts";
import { recordedEvent } from "../../lib/model/replay.ts";
import { newDecision } from "../../lib/model/collect.ts";
import { hashOf, termsOf } from "../../lib/model/verdicts/terms.ts";
import { toLines } from "../../lib/store/write/writer.ts";
import type { DecisionRecord } from "../../schema/record.ts";

const RECORDS_PER_RUN = 8;
const ACTIVE_RUNS = 10;
const MODULES = 200;
const SPAN_MS = 3 * 365 * 24 * 3600 * 1000;

const VERBS = "Use Cache Split Retry Batch Pin Index Stream Validate Queue Compress Shard".split(
  " ",
);
const NOUNS =
  ("invoices sessions webhooks exports thumbnails migrations receipts searches ledgers " +
    "uploads reports refunds schedules profiles alerts backups carts coupons feeds locales").split(
      " ",
    );
const PLACES = "worker gateway client database scheduler proxy importer dashboard".split(" ");

/** The same numbers in every run (xorshift), so that two runs measure the same ledger. */
function numbers(): (below: number) => number {
  let state = 0x9e3779b9;
  return (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
}

function briefingOf({ summary, why, constraint = "Nothing more." }: DecisionRecord): string {
  return `## What's decided\n${summary}\n\n## Why\n${why}\n\n## Acking commits you to\n${constraint}`;
}

/** Tier 1 records have a briefing. With `allBriefed` the rest do too, half in their own lines. */
export function writeLedger(root: string, size: number, allBriefed = false): void {
  const random = numbers();
  const pick = (words: string[]): string => words[random(words.length)];
  const hex = (digits: number): string =>
    Array.from({ length: digits / 4 }, () => random(65536).toString(16).padStart(4, "0")).join("");
  function write(path: string, lines: object[]): void {
    Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
    Deno.writeTextFileSync(join(root, path), toLines(lines));
  }

  function newRecord(index: number, ts: string, agent: string, run: string): DecisionRecord {
    const tier = index % 20 === 0 ? 1 : index % 5 === 1 ? 2 : 3;
    const subject = `${pick(NOUNS)} and ${pick(NOUNS)} in the ${pick(PLACES)}`;
    const id = `D-${ts.slice(0, 10)}-${hex(32)}`;
    return {
      ...{ v: 1, id, ts, agent, run, type: "choice", tier, reversible: true } as const,
      summary: `${pick(VERBS)} ${subject} of module ${index % MODULES}`,
      why: `The ${pick(PLACES)} spent most of its time on ${
        pick(NOUNS)
      }, and this was the simplest fix.`,
      alternatives: [`${pick(VERBS)} ${pick(NOUNS)} instead`],
      code_refs: [{
        file: `src/module${random(MODULES)}/${pick(NOUNS)}.ts`,
        line: 1 + random(400),
      }],
      ...tier === 1 && { constraint: `Always ${pick(VERBS).toLowerCase()} ${subject}` },
    };
  }

  const [acks, briefings]: object[][] = [[], []];
  const runs = size / RECORDS_PER_RUN;
  const end = Date.now() - 2 * 24 * 3600 * 1000;
  for (let number = 0; number < runs; number++) {
    const ts = formatTime(end - SPAN_MS * (1 - number / runs));
    const agent = `agent-${number % 10}`;
    const run = `run-${ts.slice(0, 10)}-${agent}-${hex(12)}`;
    const records = Array.from(
      { length: RECORDS_PER_RUN },
      (_, offset) => newRecord(number * RECORDS_PER_RUN + offset, ts, agent, run),
    );
    for (const [offset, record] of records.entries()) {
      if (record.tier !== 1 && !allBriefed) continue;
      if (offset % 2 === 1) record.briefing = briefingOf(record);
      else briefings.push({ id: record.id, briefing: briefingOf(record) });
    }
    const archived = number < runs - ACTIVE_RUNS;
    write((archived ? archivePath : activePath)(run), records);
    for (const record of records.filter(({ tier }) => tier === 1)) {
      const { id } = record;
      const attributes = { scope: [`src/module${random(MODULES)}/**`] };
      const history = [recordedEvent(record, attributes)];
      write(`${EVENTS}/${run}.jsonl`, history);
      if (!archived) continue;
      acks.push({ id, ack_ts: ts, by: "human" });
      const terms = termsOf({ ...newDecision(record, "", 0), history });
      const saw = { terms: hashOf(terms), briefing: hashOf(briefingOf(record)) };
      const ruling = { v: 2, id: `E-${hex(32)}`, ts, by: "human", kind: "ack", on: id, saw };
      write(`${RULINGS}/${ts.slice(0, 10)}-${hex(16)}.jsonl`, [ruling]);
    }
  }
  write(ACKS, acks);
  write(BRIEFINGS, briefings);
}

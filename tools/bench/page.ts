// How soon the review page is usable with many records, and how soon it answers.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { formatTime } from "../../lib/base/text.ts";
import { activePath, ARCHIVE, EVENTS, type FileKind, RULINGS } from "../../lib/model/layout.ts";
import { type LedgerFile, parseLedgerFile } from "../../lib/model/lines/mod.ts";
import { seenNow } from "../../lib/model/verdicts/changed_since.ts";
import { deriveSnapshot, type Snapshot } from "../../lib/model/snapshot.ts";
import { renderReviewPage } from "../../lib/views/page/mod.ts";
import { launchBrowser } from "../browser.ts";

/** Medians in milliseconds. Each time in the browser runs until the next frame is painted. */
export interface PageTimes {
  records: number;
  bytes: number;
  render: number;
  usable: number;
  /** The slowest button of the toolbar. */
  filter: number;
  search: number;
  verdict: number;
}

const RUN = "run-2026-01-01a";
const PENDING = 100;

const hexOf = (index: number): string => index.toString(16).padStart(32, "0");
const idOf = (index: number): string => `D-2026-01-01-${hexOf(index)}`;
const timeOf = (index: number): string => formatTime(Date.UTC(2026, 0, 1, 0, index * 7));

function recordOf(index: number, tier: number): object {
  const why = `Reading table ${index} on each request made the slowest page twice as slow.`;
  return {
    v: 1,
    id: idOf(index),
    ts: timeOf(index),
    agent: `agent-${index % 10}`,
    run: RUN,
    type: "choice",
    tier,
    reversible: true,
    summary: `Cache table ${index} in memory`,
    why,
    alternatives: ["Add a read replica", "Leave it as it is"],
    code_refs: [{ file: `src/tables/${index}.ts`, line: 10 }],
    constraint: tier === 1 ? `Read table ${index} through its cache` : undefined,
    briefing: tier === 3 ? undefined : "## What's decided\nWe keep a **copy** in memory.\n\n" +
      `## Why\n- ${why}\n- A replica costs more.\n\n## Acking commits you to\nStale reads.`,
  };
}

function fileOf(kind: FileKind, path: string, values: object[]): LedgerFile {
  const text = values.map((value) => JSON.stringify(value)).join("\n");
  return parseLedgerFile(kind, path, new TextEncoder().encode(text));
}

/** A third in each tier, none acknowledged, and a briefing for all but Tier 3. */
function activeRecords(count: number): Snapshot {
  const records = Array.from({ length: count }, (_, index) => recordOf(index, index % 3 + 1));
  return deriveSnapshot([fileOf("segment", activePath(RUN), records)], undefined);
}

/** Each has a scope and a briefing, and all but a few are acknowledged. */
function standingRules(count: number): Snapshot {
  const indexes = Array.from({ length: count }, (_, index) => index);
  const scopes = indexes.map((index) => ({
    ...{ v: 1, id: `E-${hexOf(index)}`, ts: timeOf(index), by: `agent-${index % 10}` },
    ...{
      kind: "recorded",
      on: idOf(index),
      attributes: { scope: [`src/tables/${index % 500}/**`] },
    },
  }));
  const files = [
    fileOf("segment", activePath(RUN), indexes.map((index) => recordOf(index, 1))),
    fileOf("events", `${EVENTS}/${RUN}.jsonl`, scopes),
  ];
  const acks = [...deriveSnapshot(files, undefined).decisions.values()].slice(0, -PENDING)
    .map((rule, index) => ({
      ...{ v: 2, id: `E-${hexOf(count + index)}`, ts: timeOf(index + 1), by: "lead" },
      ...{ kind: "ack", on: rule.id, saw: seenNow(rule) },
    }));
  return deriveSnapshot([...files, fileOf("rulings", `${RULINGS}/all.jsonl`, acks)], undefined);
}

/** Those rules, and three times as many archived decisions of Tier 2 and Tier 3. */
function longHistory(count: number): Snapshot {
  const run = "run-2025-12-01a";
  const archived = Array.from({ length: 3 * count }, (_, index) => (
    { ...recordOf(2 * count + index, index % 3 === 0 ? 2 : 3), run }
  ));
  // With news, the page also derives the state before it.
  Object.assign(archived.at(-1)!, { ts: formatTime(Date.now()) });
  const archive = fileOf("segment", `${ARCHIVE}/2025-12/${run}.jsonl`, archived);
  return deriveSnapshot([...standingRules(count).files, archive], undefined);
}

/** Each with the time in milliseconds within which its page is to be usable. */
export const PAGE_LEDGERS = {
  "active records": { ledger: activeRecords, target: 1000 },
  "standing rules": { ledger: standingRules, target: 1000 },
  "standing rules among 20,000 decisions": { ledger: longHistory, target: 1500 },
};

type BrowserTimes = Pick<PageTimes, "usable" | "filter" | "search" | "verdict">;

/** Runs in the page, from before its first byte is parsed. */
async function exercise(): Promise<BrowserTimes> {
  const painted = (): Promise<number> =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  const timed = async (act: () => void): Promise<number> => {
    const start = performance.now();
    act();
    return await painted() - start;
  };
  await new Promise((loaded) => addEventListener("load", loaded));
  // The counts beside the views are worked out after the first paint, and keys wait for that.
  while (!document.querySelector("nav .count:not(:empty)")) await painted();
  const usable = await painted();
  if (!document.querySelector(".card")) throw new Error("the page drew no card");

  let filter = 0;
  for (const button of [...document.querySelectorAll<HTMLElement>("#filters button")].reverse()) {
    filter = Math.max(filter, await timed(() => button.click()));
  }
  const verdict = await timed(() =>
    document.querySelector<HTMLElement>(".actions button")!.click()
  );
  const search = await timed(() => {
    const box = document.querySelector<HTMLInputElement>("#search")!;
    box.value = "replica 42";
    box.dispatchEvent(new Event("input"));
  });
  return { usable, filter, search, verdict };
}

async function visit(browser: Browser, path: string): Promise<BrowserTimes> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(`globalThis.times = (${exercise})()`);
  await page.goto(pathToFileURL(path).href);
  const times = await page.evaluate<BrowserTimes>("times");
  await page.close();
  return times;
}

export async function benchmarkPage(
  ledger: (count: number) => Snapshot,
  records = 5000,
  rounds = 5,
): Promise<PageTimes> {
  const snapshot = ledger(records);
  if (snapshot.problems.length > 0) throw new Error(snapshot.problems[0].message);
  const browser = await launchBrowser();
  const folder = await Deno.makeTempDir({ prefix: "decisionctl-page-" });
  const path = join(folder, "review.html");
  try {
    const samples: (BrowserTimes & { render: number })[] = [];
    while (samples.length < rounds) {
      const start = performance.now();
      const html = renderReviewPage(snapshot, { sensitivePaths: [] });
      const render = performance.now() - start;
      await Deno.writeTextFile(path, html);
      samples.push({ render, ...await visit(browser, path) });
    }
    const median = (name: keyof typeof samples[0]): number =>
      Math.round(samples.map((sample) => sample[name]).sort((a, b) => a - b)[rounds >> 1]);
    return {
      records,
      bytes: (await Deno.stat(path)).size,
      render: median("render"),
      usable: median("usable"),
      filter: median("filter"),
      search: median("search"),
      verdict: median("verdict"),
    };
  } finally {
    await browser.close();
    await Deno.remove(folder, { recursive: true });
  }
}

if (import.meta.main) {
  for (const { ledger } of Object.values(PAGE_LEDGERS)) console.table(await benchmarkPage(ledger));
}

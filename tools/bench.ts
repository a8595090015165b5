// deno task bench [SIZE...] [--row TEXT] [--binary FILE]: times the installed program against floors,
// and prints the figures of docs/performance.md. It is not a test: a missed target still exits with 0.
import { parseArgs } from "node:util";
import { delimiter } from "node:path";
import { stop } from "esbuild";
import { dirname, resolve } from "pathe";
import { peakMemory, timeAgainst, type Timing } from "./bench/measure.ts";
import { benchmarkPage, PAGE_LEDGERS } from "./bench/page.ts";
import { FLOORS, type Row, ROWS, SIZES } from "./bench/rows.ts";
import { Workshop } from "./bench/workshop.ts";
import { build } from "./build.ts";
import { BUNDLE } from "./project.ts";

const PAGE = "the review page";

type Results = Map<number, Timing & { mebibytes?: number }>;

const { values: options, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { row: { type: "string", multiple: true }, binary: { type: "string" } },
});
const sizes = positionals.length > 0 ? positionals.map(Number) : SIZES;

const missed: string[] = [];

/** The figure as the manual shows it. A miss is noted for the end of the run. */
function against(what: string, figure: number, target: number | undefined, digits = 0): string {
  const shown = digits > 0 ? figure.toFixed(digits) : grouped(figure);
  if (target !== undefined && figure > target) missed.push(`${what}: ${shown}, for ${target}`);
  return shown;
}

function isChosen(name: string): boolean {
  const plain = name.toLowerCase().replaceAll("`", "");
  return options.row?.some((text) => plain.includes(text.toLowerCase())) ?? true;
}

function grouped(number: number): string {
  return Math.round(number).toLocaleString("en");
}

function roundsOf({ isSlow, atOnce, rounds }: Row, size: number): number {
  if (rounds) return rounds;
  if (atOnce) return 3;
  if (!isSlow) return 31;
  return size > 50_000 ? 3 : 9;
}

async function measure(workshop: Workshop, row: Row): Promise<Results> {
  const results: Results = new Map();
  for (const size of sizes.filter((size) => row.sizes?.includes(size) ?? true)) {
    const cwd = await workshop.ledger(size, row.shape);
    const measured = row.measured({ command: await workshop.command(row.way ?? "npm"), cwd });
    const floor = await FLOORS[row.floor](cwd, workshop, size);
    const timing = await timeAgainst(floor, measured, roundsOf(row, size), row.atOnce);
    const mebibytes = row.floor === "parse" || row.megabytes
      ? await peakMemory(BUNDLE, measured)
      : undefined;
    results.set(size, { ...timing, mebibytes });
    console.error(
      `${row.name} at ${grouped(size)}: ${timing.ratio.toFixed(2)}, ${
        grouped(timing.milliseconds)
      } ms`,
    );
  }
  return results;
}

function tableRow({ name, floor, targets = {} }: Row, results: Results): string[] {
  const cells = sizes.map((size) => {
    const ratio = results.get(size)?.ratio;
    return ratio === undefined
      ? ""
      : against(`${name} at ${grouped(size)}`, ratio, targets[size], 2);
  });
  return [name, floor, ...cells];
}

function summaryOf(all: Results[]): string[] {
  const growths = all.flatMap((results) => {
    const [small, large] = [results.get(20_000), results.get(200_000)];
    return small && large ? large.milliseconds / small.milliseconds : [];
  });
  const peaks = all.flatMap((results) =>
    [...results.values()].flatMap((one) => one.mebibytes ?? [])
  );
  return [
    growths.length > 0 &&
    `From 20,000 to 200,000 records no time grows more than ${
      against("Growth", Math.max(...growths), 12, 1)
    }-fold.`,
    peaks.length > 0 && `Peak memory is ${against("Peak memory", Math.max(...peaks), 1024)} MiB.`,
  ].filter((line) => line !== false);
}

function peakLine({ name, megabytes: target }: Row, results: Results): string[] {
  if (!target || results.size === 0) return [];
  const peak = Math.max(
    ...[...results.values()].map(({ mebibytes }) => mebibytes! * 2 ** 20 / 1e6),
  );
  return [`- ${name}: a peak of ${against(`${name}, in MB`, peak, target)} MB.`];
}

async function pageSummary(): Promise<string> {
  const sentences: string[] = [];
  for (const [name, { ledger, target }] of Object.entries(PAGE_LEDGERS)) {
    const { records, bytes, usable, filter, search } = await benchmarkPage(ledger);
    sentences.push(
      `With ${grouped(records)} ${name} the review page has ${(bytes / 1e6).toFixed(1)} MB. In ` +
        `headless Chromium it is usable in ${
          against(`The page with ${name}`, usable, target)
        } ms, ` +
        `its slowest filter answers in ${against(`A filter with ${name}`, filter, 100)} ms, ` +
        `and a search in ${search} ms.`,
    );
  }
  return sentences.join("\n");
}

// The single-file script and `deno task install` look for Deno on the PATH.
Deno.env.set("PATH", dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"));
await build();
using workshop = new Workshop(
  options.binary && resolve(Deno.env.get("INIT_CWD") ?? ".", options.binary),
);
const measured = new Map<Row, Results>();
for (const row of ROWS.filter(({ name }) => isChosen(name))) {
  if (row.way === "binary" && !options.binary) console.error(`${row.name}: give --binary FILE`);
  else measured.set(row, await measure(workshop, row));
}
await stop();

const header = ["Ratio", "Floor", ...sizes.map(grouped)];
const rows = [...measured].filter(([, results]) => results.size > 0)
  .map(([row, results]) => tableRow(row, results));
const wantsPage = options.row ? isChosen(PAGE) : positionals.length === 0;
console.log([
  `Deno ${Deno.version.deno}, ${Deno.build.target}, ${navigator.hardwareConcurrency} cores.\n`,
  ...[header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`),
  "",
  ...summaryOf([...measured].flatMap(([row, results]) => row.megabytes ? [] : [results])),
  ...wantsPage ? [await pageSummary()] : [],
  "",
  ...[...measured].flatMap(([row, results]) => peakLine(row, results)),
].join("\n"));
for (const miss of missed) console.error(`Missed its target: ${miss}`);

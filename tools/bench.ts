// deno task bench [SIZE...]: times the built program against two floors. It is not a test: it
// reports each target as met or missed, and exits with 0 either way.
import { join } from "pathe";
import { writeLedger } from "./bench/ledger.ts";
import { type Case, elapsed, median, peakMemory, run, timeAgainst } from "./bench/measure.ts";
import { benchmarkPage } from "./bench/page.ts";
import { build } from "./build.ts";
import { BUNDLE, PROJECT } from "./project.ts";

const SIZES = Deno.args.length > 0 ? Deno.args.map(Number) : [1_000, 20_000, 200_000];
const WRITERS = 100;

const EMPTY: Case = { name: "empty script", script: join(PROJECT, "tools/bench/empty.js") };
const PARSE: Case = { name: "parse floor", script: join(PROJECT, "tools/bench/parse_floor.js") };

interface Benchmark extends Case {
  floor: Case;
  /** The highest acceptable ratio, by the ledger's size. */
  targets: Record<number, number>;
}

function command(name: string, ...args: string[]): Case {
  return { name, script: BUNDLE, args: () => args };
}

function recording(runId: string): Case {
  let count = 0;
  const args = (): string[] => [
    ...["record", "--run", runId, "--agent", "bench", "--type", "choice", "--tier", "3"],
    ...["--summary", `Stream exports and previews in the worker, attempt ${count++}`],
  ];
  return { name: "record", script: BUNDLE, args };
}

function benchmarks(root: string, record: Case): Benchmark[] {
  const file = "src/module7/invoices.ts";
  const context = command("context --paths", "context", "--paths", file);
  const hook = {
    ...command("edit hook", "hook", "claude"),
    stdin: JSON.stringify({
      session_id: "bench",
      cwd: root,
      hook_event_name: "PreToolUse",
      tool_name: "Edit",
      tool_input: { file_path: join(root, file) },
    }),
  };
  const afterRecord = (base: Case): Case => ({
    ...base,
    name: `${base.name}, after a record`,
    after: record,
  });
  return [
    { ...record, floor: EMPTY, targets: { 1_000: 2, 20_000: 2, 200_000: 3 } },
    ...[context, afterRecord(context), hook, afterRecord(hook)]
      .map((quick) => ({ ...quick, floor: EMPTY, targets: { 20_000: 3 } })),
    { ...command("search", "search", "cache", "invoices"), floor: PARSE, targets: { 20_000: 2 } },
    { ...command("validate", "validate"), floor: PARSE, targets: { 20_000: 3 } },
    { ...command("generate", "generate"), floor: PARSE, targets: { 20_000: 3 } },
  ];
}

function verdict(value: number, target: number | undefined): string {
  return target === undefined ? "" : `${value <= target ? "met" : "MISSED"}: ${target}`;
}

function printRow(name: string, ...cells: (string | number)[]): void {
  console.log(`  ${name.padEnd(34)}${cells.map((cell) => String(cell).padStart(14)).join("")}`);
}

async function timeWriters(root: string, record: Case): Promise<void> {
  const all = (one: Case): Promise<number> =>
    elapsed(async () => {
      const runs = Array.from({ length: WRITERS }, () => run(root, one));
      // All must end before a failure has the folder removed.
      await Promise.allSettled(runs);
      await Promise.all(runs);
    });
  const ratios: number[] = [];
  while (ratios.length < 5) ratios.push(1 / (await all(EMPTY) / await all(record)));
  const ratio = median(ratios);
  printRow(`${WRITERS} writers at once`, "", ratio.toFixed(2), "empty", verdict(ratio, 2.5));
}

/** Returns each benchmark's median time. */
async function measureSize(
  size: number,
  smaller?: Map<string, number>,
): Promise<Map<string, number>> {
  const root = await Deno.realPath(await Deno.makeTempDir({ prefix: "decisionctl-bench-" }));
  const times = new Map<string, number>();
  try {
    Deno.mkdirSync(join(root, ".git"));
    await run(root, command("init", "init"));
    writeLedger(root, size);
    await run(root, command("generate", "generate"));
    const record = recording(
      await run(root, command("start-run", "start-run", "--agent", "bench")),
    );

    console.log(`\n${size.toLocaleString("en")} records`);
    printRow("", "median ms", "ratio", "floor", "target", "peak MiB", "growth");
    for (const { floor, targets, ...measured } of benchmarks(root, record)) {
      const rounds = floor === EMPTY ? 41 : size > 50_000 ? 3 : 15;
      const { milliseconds, ratio } = await timeAgainst(root, floor, measured, rounds);
      const before = smaller?.get(measured.name);
      times.set(measured.name, milliseconds);
      printRow(
        measured.name,
        ...[milliseconds.toFixed(0), ratio.toFixed(2), floor.name.split(" ")[0]],
        verdict(ratio, targets[size]),
        await peakMemory(root, measured),
        before ? `${(milliseconds / before).toFixed(1)}x` : "",
      );
    }
    await timeWriters(root, record);
    return times;
  } finally {
    await Deno.remove(root, { recursive: true });
  }
}

await build();
console.log(
  `Deno ${Deno.version.deno}, ${Deno.build.target}, ${navigator.hardwareConcurrency} cores`,
);
console.log("Growth is against the size before. Ten times the data may cost 12x, and 1,024 MiB.");
let previous: Map<string, number> | undefined;
for (const size of SIZES) previous = await measureSize(size, previous);

if (Deno.args.length === 0) {
  const page = await benchmarkPage();
  console.log(`\nThe review page, ${page.records.toLocaleString("en")} active records (median ms)`);
  printRow("usable", page.usable, verdict(page.usable, 1000));
  printRow("slowest filter", page.filter, verdict(page.filter, 100));
  printRow("search", page.search);
}

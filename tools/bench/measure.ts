// Times whole processes. The machine's speed drifts, so the cases of a round run in turn, and only
// ratios within a round are kept.
import { join } from "pathe";

export interface Case {
  name: string;
  script: string;
  args?: () => string[];
  stdin?: string;
  /** Runs first, and is not timed. */
  after?: Case;
}

const FLAGS = ["--quiet", "--no-config", "--allow-read=.", "--allow-write=."];

export async function run(
  cwd: string,
  { name, script, args, stdin }: Case,
  flags = FLAGS,
): Promise<string> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", ...flags, script, ...args?.() ?? []],
    cwd,
    stdin: stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  if (stdin !== undefined) await new Blob([stdin]).stream().pipeTo(child.stdin);
  const { success, stdout, stderr } = await child.output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`${name} failed: ${decoder.decode(stderr)}`);
  return decoder.decode(stdout).trim();
}

export async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export interface Timing {
  milliseconds: number;
  ratio: number;
}

/** The medians for `measured`, each run straight after a run of `floor`. The first pair only warms up. */
export async function timeAgainst(
  cwd: string,
  floor: Case,
  measured: Case,
  rounds: number,
): Promise<Timing> {
  const pairs: [number, number][] = [];
  while (pairs.length <= rounds) {
    const base = await elapsed(() => run(cwd, floor));
    if (measured.after) await run(cwd, measured.after);
    pairs.push([base, await elapsed(() => run(cwd, measured))]);
  }
  const kept = pairs.slice(1);
  return {
    milliseconds: median(kept.map(([, time]) => time)),
    ratio: median(kept.map(([base, time]) => time / base)),
  };
}

/** In MiB, as the process itself reports it when it ends. */
export async function peakMemory(cwd: string, measured: Case): Promise<number> {
  const [probe, report] = [join(cwd, ".git/probe.js"), join(cwd, ".git/peak")];
  // On Linux, resourceUsage would also count what this process held when it started the other.
  const kibibytes = Deno.build.os === "linux"
    ? String.raw`/VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync("/proc/self/status"))[1]`
    : "String(process.resourceUsage().maxRSS)";
  const onExit = `() => Deno.writeTextFileSync(${JSON.stringify(report)}, ${kibibytes})`;
  Deno.writeTextFileSync(probe, `addEventListener("unload", ${onExit});`);
  await run(cwd, measured, ["--no-config", "--allow-all", `--preload=${probe}`]);
  return Math.round(Number(Deno.readTextFileSync(report)) / 1024);
}

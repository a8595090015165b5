// A temporary repository, and the ways to run decisionctl in it.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ALLOWED_SIGNERS } from "../../lib/model/layout.ts";
import { systemHost as sourceHost } from "../../lib/store/host.ts";
import { verifySignatures } from "../../lib/store/read_state_sync.ts";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const BUNDLE = join(PROJECT, "dist/decisionctl.js");

// No test cuts the power, so commands in this process need not wait for the disk. Real processes
// still do, and tests/store/write/faults_test.ts checks that every write asks for its sync.
Deno.FsFile.prototype.syncSync = () => {};

/** What `cli` runs: the source or, with DECISIONCTL_BUNDLED set, the same functions of the bundle. */
async function loadProgram() {
  if (!Deno.env.get("DECISIONCTL_BUNDLED")) {
    return { ...await import("../../lib/cli/run.ts"), ...await import("../../lib/store/host.ts") };
  }
  const [, loader] = /^#!.*([^]*)evaluate\(0\);\n$/.exec(Deno.readTextFileSync(BUNDLE));
  return new Function(`"use strict";${loader}return { ...evaluate(1), ...evaluate(2) };`)();
}

const { runCli, systemHost } = await loadProgram();

/** Tests read state with the source's code, which knows nothing of what the bundle has verified. */
async function verifyForSource(repo) {
  if (!Deno.env.get("DECISIONCTL_BUNDLED") || !repo.exists(ALLOWED_SIGNERS)) return;
  await verifySignatures({ root: repo.root, host: sourceHost() });
}

export const PERSON_FLAGS = ["--allow-read=.", "--allow-write=.", "--allow-sys=hostname"];
export const AGENT_FLAGS = ["--allow-read=.", "--allow-write=.decisions"];
export const NO_SIGNOFF_FLAGS = [
  ...AGENT_FLAGS,
  "--deny-write=.decisions/acks.jsonl,.decisions/rulings",
];

export const BRIEFING = "## What's decided\nWe use Postgres.\n\n## Why\nReports need joins.\n\n" +
  "## Acking commits you to\nRunning one more service.";

/** A valid payload of that tier, with `fields` on top. */
export function payload(tier, fields = {}) {
  const rule = tier === 1 ? { constraint: "Keep billing data in Postgres" } : {};
  return { type: "choice", tier, reversible: true, summary: "Use Postgres", ...rule, ...fields };
}

export function randomHex(digits) {
  return crypto.randomUUID().replaceAll("-", "").slice(-digits);
}

/** A whole stored record, as another program that follows the contract would write it. */
export function storedRecord(tier, fields = {}) {
  const ts = fields.ts ?? "2026-01-05T10:00:00Z";
  const day = ts.slice(0, 10);
  const id = `D-${day}-${randomHex(32)}`;
  return { v: 1, id, ts, agent: "worker", run: `run-${day}a`, ...payload(tier, fields) };
}

/** Runs any program to its end. */
export async function execute(program, args, { stdin, ...options } = {}) {
  const child = new Deno.Command(program, {
    args,
    stdin: stdin === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
    ...options,
    env: { NO_COLOR: "1", ...options.env },
  }).spawn();
  // A program may refuse its input without reading all of it.
  const fed = stdin !== undefined && new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, signal, stdout, stderr } = await child.output();
  await fed;
  const decoder = new TextDecoder();
  return { code, signal, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** The trimmed output of a run that must have succeeded. */
export function succeeded(result) {
  assert.equal(result.code, 0, `${result.stdout}${result.stderr}`);
  return result.stdout.trim();
}

function capture(isTerminal, onWrite) {
  const write = (text) => (onWrite?.(), stream.text += text);
  const stream = { text: "", isTerminal, columns: () => 100, write };
  return stream;
}

function feed(input, isTerminal, onRead) {
  // A list is handed over one piece at a time, as a terminal hands over keys.
  const pieces = [input ?? []].flat()
    .map((piece) => typeof piece === "string" ? new TextEncoder().encode(piece) : piece)
    .filter((piece) => piece.length > 0);
  const read = () => (onRead?.(), Promise.resolve(pieces.shift() ?? null));
  return { isTerminal, setRaw() {}, read };
}

/**
 * `inMemory` is for a test that runs hundreds of commands, where a disk's upkeep of folders is much
 * of the cost. Such a test cannot `spawn`: Deno lets no sandboxed process into /dev/shm.
 */
export function temporaryFolder({ inMemory = false } = {}) {
  const dir = inMemory && Deno.build.os === "linux" ? "/dev/shm" : undefined;
  return Deno.realPathSync(Deno.makeTempDirSync({ dir, prefix: "decisionctl-" }));
}

export class Repo {
  /** Use with `using`, which removes the folder. Pass `{ init: false }` for no ledger. */
  static async create({ init = true, git = false, inMemory } = {}) {
    const repo = new Repo(temporaryFolder({ inMemory }));
    if (git) await repo.git("init", "-q", "-b", "main");
    else Deno.mkdirSync(repo.path(".git"));
    if (init) await repo.ok("init");
    return repo;
  }

  constructor(root) {
    this.root = root;
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.root, { recursive: true });
  }

  /** Runs the command line inside this process. `host` replaces parts of it: `now`, `files`, ... */
  async cli(args, { stdin, cwd = ".", host, terminal = false, onInput, onOutput } = {}) {
    const [stdout, stderr] = [capture(terminal, onOutput), capture(terminal)];
    const code = await runCli(args, {
      host: { ...systemHost(), ...host },
      cwd: this.path(cwd),
      stdin: feed(stdin, terminal, onInput),
      stdout,
      stderr,
      color: false,
    });
    await verifyForSource(this);
    return { code, stdout: stdout.text, stderr: stderr.text };
  }

  /** Runs dist/decisionctl.js as a real process. `deno task test` builds it first. */
  spawn(args, { flags = PERSON_FLAGS, cwd = ".", script = BUNDLE, ...options } = {}) {
    const denoArgs = ["run", "--quiet", ...flags, script, ...args];
    return execute(Deno.execPath(), denoArgs, { cwd: this.path(cwd), ...options });
  }

  async ok(...args) {
    return succeeded(await this.cli(args));
  }

  async json(...args) {
    return JSON.parse(await this.ok(...args, "--json"));
  }

  startRun(agent = "worker") {
    return this.ok("start-run", "--agent", agent);
  }

  /** Records `payload(tier, fields)` and returns its ID. Without `run`, all share one. */
  async record(tier, fields = {}, run) {
    run ??= await (this.run ??= this.startRun());
    const text = JSON.stringify(payload(tier, fields));
    return this.ok("record", "--run", run, "--agent", "worker", "--payload", text);
  }

  async git(...args) {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
    // Otherwise each commit and merge starts a second git, which looks for something to pack.
    const lean = ["-c", "maintenance.auto=false", "-c", "core.fsync=none"];
    const env = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", ...this.gitEnv };
    const words = [...identity, ...lean, ...args];
    return succeeded(await execute("git", words, { cwd: this.root, env }));
  }

  async commit(message = "Change") {
    await this.git("add", "-A");
    await this.git("commit", "-q", "--allow-empty", "-m", message);
  }

  path(relative) {
    return join(this.root, relative);
  }

  exists(relative) {
    try {
      return Boolean(Deno.lstatSync(this.path(relative)));
    } catch {
      return false;
    }
  }

  read(relative) {
    return Deno.readTextFileSync(this.path(relative));
  }

  /** The parsed lines of a JSONL file. */
  lines(relative) {
    return this.read(relative).split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }

  write(relative, content, options) {
    Deno.mkdirSync(dirname(this.path(relative)), { recursive: true });
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    Deno.writeFileSync(this.path(relative), bytes, options);
  }

  writeLines(relative, values, options) {
    this.write(relative, values.map((value) => `${JSON.stringify(value)}\n`).join(""), options);
  }

  /** Every file outside .git and .decisions/local with its bytes, to prove that nothing changed. */
  contents(folder = "") {
    const files = {};
    for (const entry of Deno.readDirSync(this.path(folder))) {
      const relative = `${folder}${entry.name}`;
      if (relative === ".git" || relative === ".decisions/local" || entry.isSymlink) continue;
      if (entry.isDirectory) Object.assign(files, this.contents(`${relative}/`));
      else files[relative] = Deno.readFileSync(this.path(relative)).toBase64();
    }
    return files;
  }
}

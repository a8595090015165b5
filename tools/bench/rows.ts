// What the benchmark times, against which floor, and the targets.
import { dirname, join } from "pathe";
import { PROJECT } from "../project.ts";
import { checkAll, HOOK_RULES, MANY_RULES, peerCase, TREE_FILES } from "./checks.ts";
import { CHANGE } from "./gate.ts";
import { type Case, denoRun, run } from "./measure.ts";
import { A_BRANCH_RULE, BRANCHES, CHANGED_FILES, PACK_MEGABYTES } from "./pull_requests.ts";
import { STATEMENTS } from "./statements.ts";
import { FILE, type Shape, type Way, type Workshop, WORKTREES } from "./workshop.ts";

export const SIZES = [1_000, 20_000, 200_000];
const WRITERS = 100;

/** A command, and the folder where it runs. */
type Setting = Pick<Case, "command" | "cwd">;

export interface Row {
  name: string;
  measured(setting: Setting): Case;
  floor: keyof typeof FLOORS;
  /** The highest acceptable ratio, by the ledger's size. */
  targets?: Record<number, number>;
  /** All of `SIZES`, unless it is given. */
  sizes?: number[];
  way?: Way;
  shape?: Shape;
  /** Its rounds take seconds on a large ledger, so there are fewer. */
  isSlow?: boolean;
  /** Fewer still, for a floor that takes a minute. */
  rounds?: number;
  /** The highest acceptable peak of memory, in MB. The row then gives its own peak. */
  megabytes?: number;
  /** How many processes start at once. */
  atOnce?: number;
}

const RECORD = ["record", "--agent", "bench", "--type", "choice"];
let attempts = 0;

function command(...words: string[]): Row["measured"] {
  return (setting) => ({ ...setting, args: () => words });
}

function record(setting: Setting): Case {
  const summary = (): string => `Stream exports and previews in the worker, attempt ${attempts++}`;
  return { ...setting, args: () => [...RECORD, "--tier", "3", "--summary", summary()] };
}

function hook(event: string): Row["measured"] {
  return (setting) => ({
    ...command("hook", "claude")(setting),
    stdin: JSON.stringify({
      session_id: "bench",
      cwd: setting.cwd,
      hook_event_name: event,
      tool_name: "Edit",
      tool_input: { file_path: join(setting.cwd, FILE), old_string: "old", new_string: "new" },
    }),
  });
}

const editHook = hook("PreToolUse");
const check = command("check", "--diff", CHANGE);
const context = command("context", "--paths", FILE, "--max-tokens", "1000");

/** Signs a rule that is recorded first. */
function verdict(...flags: string[]): Row["measured"] {
  return (setting) => ({
    ...setting,
    async args(): Promise<string[]> {
      const text = `Keep batch ${attempts++} of the invoices`;
      const rule = ["--summary", text, "--constraint", text, "--scope", "src/module7/**"];
      return ["ack", await run(command(...RECORD, "--tier", "1", ...rule)(setting)), ...flags];
    },
  });
}

/** With signing on, `ack` prints a line that signs and stores it. `next` is shell, and has `$line`. */
function signedVerdict(next: string): Row["measured"] {
  const script = `PATH="$0:$PATH"; line=$(decisionctl "$@"); [ -n "$line" ] && ${next}`;
  return (setting) => ({
    ...verdict()(setting),
    command: ["sh", "-c", script, dirname(setting.command[0])],
  });
}

function after(first: Row["measured"], then: Row["measured"]): Row["measured"] {
  return (setting) => ({
    ...then(setting),
    args: () => run(first(setting)).then(then(setting).args),
  });
}

function inWorktree(measured: Row["measured"]): Row["measured"] {
  return (setting) => measured({ ...setting, cwd: join(setting.cwd, "../agent-0") });
}

function script(name: string, cwd: string): Case {
  return { command: denoRun(join(PROJECT, "tools/bench", name)), cwd };
}

function peer(name: Parameters<typeof peerCase>[0]) {
  return async (cwd: string, workshop: Workshop): Promise<Case> =>
    peerCase(
      name,
      await workshop.peers(),
      checkAll({ command: await workshop.command("npm"), cwd }),
    );
}

export const FLOORS = {
  "ast-grep": peer("ast-grep"),
  "dependency-cruiser": peer("depcruise"),
  "fixed scopes": async (_: string, workshop: Workshop, size: number): Promise<Case> =>
    checkAll({
      command: await workshop.command("npm"),
      cwd: await workshop.ledger(size, "fixed scopes"),
    }),
  hook: async (_: string, workshop: Workshop, size: number): Promise<Case> =>
    editHook({ command: await workshop.command("npm"), cwd: await workshop.ledger(size) }),
  "50 rules": async (_: string, workshop: Workshop, size: number): Promise<Case> =>
    check({ command: await workshop.command("npm"), cwd: await workshop.ledger(size, 50) }),
  empty: (cwd: string): Case => script("empty.js", cwd),
  parse: (cwd: string): Case => script("parse_floor.js", cwd),
  unsigned: async (_: string, workshop: Workshop, size: number): Promise<Case> =>
    verdict()({
      command: await workshop.command("npm"),
      cwd: await workshop.ledger(size, "verdicts"),
    }),
  validate: async (_: string, workshop: Workshop, size: number): Promise<Case> =>
    command("validate")({
      command: await workshop.command("npm"),
      cwd: await workshop.ledger(size),
    }),
  verdict: async (_: string, workshop: Workshop, size: number): Promise<Case> =>
    verdict()({ command: await workshop.command("npm"), cwd: await workshop.ledger(size) }),
};

const QUICK = { floor: "empty", targets: { 1_000: 2.3, 20_000: 2.5, 200_000: 2.3 } } as const;
const WHOLE = { floor: "parse", isSlow: true } as const;
const AT_20_000 = { sizes: [20_000] };
const SIGNED = { ...AT_20_000, floor: "unsigned", shape: "statements", isSlow: true } as const;
const TEAM = { ...AT_20_000, shape: "team", isSlow: true } as const;
const PULL_REQUESTS = {
  sizes: [1_000],
  floor: "empty",
  shape: "pull requests",
  isSlow: true,
  megabytes: 150,
} satisfies Partial<Row>;
const TREE = { sizes: [1_000], measured: checkAll, isSlow: true };
const CHECK_ALL = `\`check --all\` of ${TREE_FILES.toLocaleString("en")} files`;
const LARGE_PACK = `a ${PACK_MEGABYTES} MB pack`;

const READING: Row[] = [
  {
    ...WHOLE,
    name: "`search`",
    measured: command("search", "cache", "invoices"),
    targets: { 20_000: 2 },
  },
  { ...WHOLE, name: "`generate`", measured: command("generate"), targets: { 20_000: 3 } },
];

const OTHER_WAYS: [Way, string][] = [
  ["script", "the single-file script"],
  ["deno install", "`deno task install`"],
  ["binary", "the native binary"],
  ["deno run", "`deno run`"],
  ["unrehearsed", "`deno run`, built with no rehearsal"],
  ["plain", "`deno run`, built with no lazy loader"],
];

export const ROWS: Row[] = [
  { name: "`record`", measured: record, floor: "empty", targets: { 20_000: 2.5, 200_000: 3 } },
  { ...QUICK, name: "`context --paths` with a budget", measured: context },
  {
    name: "The same with no path, so with no index",
    measured: command("context", "--max-tokens", "1000"),
    floor: "empty",
  },
  { ...QUICK, name: "An edit hook", measured: editHook },
  { ...QUICK, ...AT_20_000, name: "An edit hook, signing on", measured: editHook, shape: "signed" },
  { ...QUICK, name: "The hook after a tool", measured: hook("PostToolUse") },
  {
    name: "The first hook after a `record`",
    measured: after(record, editHook),
    floor: "empty",
    targets: { 20_000: 3 },
  },
  {
    name: "The first hook after a verdict",
    measured: after(verdict(), editHook),
    floor: "empty",
    targets: { 200_000: 4 },
    isSlow: true,
  },
  ...READING,
  { ...WHOLE, name: "`validate`", measured: command("validate"), targets: { 20_000: 3 } },
  {
    isSlow: true,
    name: "`validate`, with rivals, chains and disputes",
    measured: command("validate"),
    floor: "validate",
    targets: { 1_000: 2.5, 20_000: 2.5 },
    sizes: [1_000, 20_000],
    shape: "tangled",
  },
  {
    name: "`check` of a 20 MB diff with 5,000 rules",
    measured: check,
    floor: "50 rules",
    targets: { 1_000: 3 },
    sizes: [1_000],
    shape: 5_000,
    isSlow: true,
  },
  {
    ...TREE,
    name: `${CHECK_ALL}, 5 rules on code`,
    shape: "code",
    floor: "ast-grep",
    targets: { 1_000: 0.5 },
  },
  {
    ...TREE,
    name: `${CHECK_ALL}, 5 rules on imports`,
    shape: "imports",
    floor: "dependency-cruiser",
    rounds: 3,
    targets: { 1_000: 0.5 },
  },
  {
    ...TREE,
    name: `${CHECK_ALL}, ${MANY_RULES} scopes that start with \`**\``,
    shape: "wild scopes",
    floor: "fixed scopes",
    targets: { 1_000: 1.5 },
  },
  {
    name: `An edit hook under ${HOOK_RULES} rules with checks`,
    measured: editHook,
    sizes: [1_000],
    shape: "all kinds",
    floor: "hook",
    targets: { 1_000: 1.1 },
  },
  {
    name: "The same, with a pattern that RE2 has to run",
    measured: editHook,
    sizes: [1_000],
    shape: "all kinds, and RE2",
    floor: "hook",
    targets: { 1_000: 1.1 },
  },
  ...READING.map((row): Row => ({
    ...row,
    ...AT_20_000,
    name: `${row.name}, every record briefed`,
    shape: "briefed",
  })),
  {
    ...TEAM,
    name: `A verdict delivered to ${WORKTREES} worktrees`,
    measured: verdict(),
    floor: "verdict",
    targets: { 20_000: 2 },
  },
  {
    ...TEAM,
    name: "The same with `--worktrees`",
    measured: verdict("--worktrees"),
    floor: "verdict",
    targets: { 20_000: 2 },
  },
  {
    ...TEAM,
    name: "The first hook in a worktree after it",
    measured: after(verdict(), inWorktree(editHook)),
    floor: "empty",
    targets: { 20_000: 4 },
  },
  {
    ...PULL_REQUESTS,
    name: `\`status --branches\`, ${BRANCHES} branches and ${LARGE_PACK}`,
    measured: command("status", "--branches"),
    targets: { 1_000: 20 },
  },
  {
    ...PULL_REQUESTS,
    name: `\`check\` of ${CHANGED_FILES} changed files, ${LARGE_PACK}`,
    measured: command("check"),
    targets: { 1_000: 20 },
  },
  {
    ...PULL_REQUESTS,
    name: `\`show --diff\` of a branch's decision, ${LARGE_PACK}`,
    measured: command("show", A_BRANCH_RULE, "--diff"),
  },
  {
    ...PULL_REQUESTS,
    name: `\`generate --branches\` with the diffs, ${LARGE_PACK}`,
    measured: command("generate", "--branches"),
    megabytes: 1_024,
  },
  {
    ...SIGNED,
    name: `A signed \`ack\` after ${STATEMENTS.toLocaleString("en")} statements, all steps`,
    measured: signedVerdict('sh -c "$line"'),
    targets: { 20_000: 3 },
  },
  { ...SIGNED, name: "That signed `ack`, until its line is printed", measured: signedVerdict(":") },
  ...OTHER_WAYS.flatMap(([way, label]): Row[] => [
    { ...AT_20_000, name: `\`record\` by ${label}`, measured: record, floor: "empty", way },
    { ...AT_20_000, name: `An edit hook by ${label}`, measured: editHook, floor: "empty", way },
  ]),
  {
    name: `${WRITERS} writers at once`,
    measured: record,
    floor: "empty",
    targets: { 1_000: 2.5, 20_000: 2.5, 200_000: 2.5 },
    atOnce: WRITERS,
  },
];

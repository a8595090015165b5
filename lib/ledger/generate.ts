// `generate`: validates, rotates, and writes the three projections.
import { ruleFileChanges } from "./rules/rule_files.ts";
import { decodeText } from "../base/encoding.ts";
import { refusal } from "../base/errors.ts";
import { withLf } from "../base/line_ends.ts";
import { estimateTokens } from "../base/text.ts";
import type { Overview } from "../model/worktrees/combine.ts";
import { isOpen, isStandingRule } from "../model/decision.ts";
import { LEDGER_TSV, REVIEW_PAGE, RULE_FILES, SUMMARY } from "../model/layout.ts";
import { movesToDefer, planRotation, type RotationPlan } from "../model/rotation.ts";
import { activeDecisions, deriveSnapshot, select, type Snapshot } from "../model/snapshot.ts";
import { isHandWritten, sandboxPath } from "../store/write/generated.ts";
import { hasOtherBranches } from "../store/git/worktrees.ts";
import { readSensitivePaths } from "../store/files/inputs.ts";
import { type Ledger, mayWrite, pathIn, visible } from "../store/ledger.ts";
import { readState, type State } from "../store/read_state.ts";
import { readBytes } from "../store/reader.ts";
import type { Writer } from "../store/write/writer.ts";
import { renderSummary } from "../views/files/summary.ts";
import { renderLedgerTsv } from "../views/files/tsv.ts";
import { renderReviewPage, withoutCode } from "../views/page/mod.ts";
import { type Digest, digestOf } from "../views/terminal/digest.ts";
import { healthOf } from "./rules/health.ts";
import { deliver, type Delivery, noDelivery } from "./worktrees/delivery.ts";
import { benchOf } from "./signing/reviewers.ts";
import { moveSegment } from "./record/runs.ts";
import { type Across, withWholeLedger } from "./worktrees/whole_ledger.ts";
import { reviewQueue } from "../model/lookup/selections.ts";
import { codeForPage } from "./code/mod.ts";
import { withAdoptions } from "../model/written/adopted.ts";
import { fireWatches } from "./written/fire.ts";
import { readWritten } from "./written/read.ts";

export interface GenerateOptions {
  /** Put every decision on the review page, however many there are. */
  all?: boolean;
  /** Put the open decisions' code on the page, which then depends on git. */
  diff?: boolean;
  /** Put every rule's local counts and breaches on the page, which then changes as agents work. */
  health?: boolean;
  /** Make even the moves that could conflict with another branch. */
  rotate?: boolean;
  /** For a page over all worktrees. The other two files stay this checkout's own. */
  across?: Across;
}

/** What the page shows: the ledger with what was delivered to it, or all the worktrees. */
type Shown = Pick<Overview, "snapshot"> & Partial<Pick<Overview, "branches">>;

interface Plan {
  rotation: RotationPlan;
  /** As it is after the rotation. */
  snapshot: Snapshot;
  sensitivePaths: string[];
  projections: Map<string, string>;
  overview?: Overview;
  shown: Shown;
}

function rotated(snapshot: Snapshot, { moves }: RotationPlan): Snapshot {
  if (moves.length === 0) return snapshot;
  const moved = new Map(moves.map(({ from, to }) => [from, to]));
  return deriveSnapshot(
    snapshot.files.map((file) =>
      moved.has(file.path) ? { ...file, path: moved.get(file.path)! } : file
    ),
    snapshot.trust,
    snapshot.inheritance,
  );
}

function plan(ledger: Ledger, state: State, options: GenerateOptions): Plan {
  const { all, diff, health: counts, across } = options;
  const before = state.own;
  const budget = ledger.config.ledger_token_budget;
  const rotation = planRotation(before, (rows) => estimateTokens(renderLedgerTsv(rows)) > budget);
  const snapshot = rotated(before, rotation);
  const sensitivePaths = readSensitivePaths(ledger);
  const { overview, snapshot: shown } = snapshot === before ? state : state.withOwn(snapshot);
  const [branches, commandLine] = [overview?.branches, across?.commandLine];
  const rules = select(shown, counts ? isStandingRule : isOpen);
  const health = healthOf(ledger, shown, rules, { counts });
  const { policy } = benchOf(ledger, shown);
  const hasCode = diff || (overview && across?.withCode);
  const code = hasCode ? codeForPage(ledger, reviewQueue(shown)) : undefined;
  const pageOptions = {
    written: withAdoptions(readWritten(ledger, { cached: false }), shown),
    view: { all, worktrees: across?.worktrees, branches: across?.branches },
    policy,
    sensitivePaths,
    health,
    code,
    branches,
    commandLine,
    covers: overview?.covers,
  };
  const projections = new Map([
    [LEDGER_TSV, renderLedgerTsv(activeDecisions(snapshot))],
    [SUMMARY, renderSummary(snapshot)],
    [REVIEW_PAGE, renderReviewPage(shown, pageOptions)],
  ]);
  return {
    rotation,
    snapshot,
    sensitivePaths,
    projections,
    overview,
    shown: { snapshot: shown, branches },
  };
}

/** Where a generated file can go: its own place, or .decisions/local in a sandbox. */
export function destinationOf(ledger: Ledger, path: string): string {
  if (!mayWrite(ledger, path)) {
    const fallback = sandboxPath(path);
    ledger.notify(`no permission to write ${path}, so it goes to ${fallback}`);
    return fallback;
  }
  if (!isHandWritten(ledger, path)) return path;
  throw refusal(
    `${path} exists and has no "generated; do not edit" notice, so it is not ours to replace`,
    "Nothing was changed. Rename or remove that file, then try again.",
  );
}

/** The same for one of the three files, except that a team's own file of that name must not stop a verdict. */
export function projectionPath(ledger: Ledger, path: string): string {
  if (!isTaken(ledger, path)) return destinationOf(ledger, path);
  const fallback = sandboxPath(path);
  ledger.notify(
    `${path} has no "generated; do not edit" notice, so it is kept and ours goes to ${fallback}`,
  );
  return fallback;
}

/** Other programs read ledger.tsv where the contract puts it, so it has no second place. */
function isTaken(ledger: Ledger, path: string): boolean {
  return path !== LEDGER_TSV && mayWrite(ledger, path) && isHandWritten(ledger, path);
}

/** Generates from a state with no bad line, for a caller that holds the lock. */
export function generateFrom(
  ledger: Ledger,
  writer: Writer,
  state: State,
  options: GenerateOptions = {},
): { digest: Digest; shown: Shown } {
  const planned = plan(ledger, state, options);
  const { projections } = planned;
  const paths = [...projections.keys()].map((path) => projectionPath(ledger, path));
  // The projections count a deferred move as made, so they do not depend on git's state.
  const { moves } = planned.rotation;
  const deferred = options.rotate
    ? []
    : movesToDefer(state.own, moves, () => hasOtherBranches(ledger));
  for (const move of moves) if (!deferred.includes(move)) moveSegment(writer, move.from, move.to);
  [...projections.values()].forEach((text, index) => writer.replace(paths[index], text));
  ruleFileChanges(ledger, planned.snapshot).forEach((text, path) => writer.replace(path, text));
  const files = { ledger: paths[0], summary: paths[1], page: paths[2] };
  const digest = digestOf({ ...planned, deferred, config: ledger.config, files });
  return { digest, shown: planned.shown };
}

/** As `generate`. With `delivers` it also brings each worktree the verdicts that it has missed. */
export async function generateAndDeliver(
  ledger: Ledger,
  options: GenerateOptions & { delivers?: boolean },
): Promise<{ digest: Digest; delivery: Delivery }> {
  return await withWholeLedger(
    ledger,
    "generate",
    options.across,
    (writer, before) => {
      const state = fireWatches(ledger, writer, before);
      return { ...generateFrom(ledger, writer, state, options), own: state.own.files };
    },
    async ({ digest, shown, own }) => ({
      digest,
      delivery: options.delivers ? await deliver(ledger, { ...shown, own }) : noDelivery(),
    }),
  );
}

/** Validates the ledger, archives closed runs, and rewrites the three generated files. */
export async function generate(ledger: Ledger, options: GenerateOptions = {}): Promise<Digest> {
  return (await generateAndDeliver(ledger, options)).digest;
}

/** The generated files that `generate` would change. It writes nothing. */
export async function staleProjections(
  ledger: Ledger,
  options: GenerateOptions = {},
): Promise<string[]> {
  const state = await readState(ledger, { ...options.across, delivered: true, sound: true });
  const { projections, snapshot } = plan(ledger, state, options);
  const states = [...projections].map(([path, text]) => {
    const sandboxed = !mayWrite(ledger, path) && readBytes(ledger, sandboxPath(path));
    const bytes = sandboxed || readBytes(ledger, isTaken(ledger, path) ? sandboxPath(path) : path);
    return {
      path,
      exists: !!bytes,
      fresh: bytes &&
        withoutCode(withLf(decodeText(bytes) ?? "")) ===
          withoutCode(text),
    };
  });
  // A fresh clone has only the files that the team tracks.
  const present = states.filter(({ exists }) => exists);
  const tracksRules = visible(ledger.host, pathIn(ledger, RULE_FILES));
  return [
    ...(present.length > 0 ? present : states).filter(({ fresh }) => !fresh).map(({ path }) =>
      path
    ),
    ...tracksRules ? ruleFileChanges(ledger, snapshot).keys() : [],
  ];
}

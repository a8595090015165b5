// Verdicts on the combined queue. Each goes into every ledger that holds its decision, as the same
// line in a file of the same name, which git merges as one addition.
import type { Batch, BatchEntry } from "../../schema/batch.ts";
import type { Ruling } from "../../schema/events.ts";
import { LedgerError, withDetails } from "../base/errors.ts";
import type { Decision, HistoryEntry } from "../model/decision.ts";
import { RULINGS } from "../model/layout.ts";
import { resolveDecision } from "../model/references.ts";
import { chronologically } from "../model/replay.ts";
import { reviewFingerprint } from "../model/review_fingerprint.ts";
import { deriveSnapshot, type Snapshot } from "../model/snapshot.ts";
import { withLock } from "../store/lock.ts";
import { requireSound } from "../store/reader.ts";
import { toLines } from "../store/writer.ts";
import type { CommandLine } from "../views/page/mod.ts";
import { digest } from "./digest.ts";
import { A_PERSON } from "./events.ts";
import { newRuling, planBatch, planVerdict, type VerdictPlan } from "./verdict_plan.ts";
import { checkedBatch, type Outcome, requireSignoffRights } from "./verdicts.ts";
import { acrossWorktrees, type Survey } from "./worktrees.ts";

export interface WorktreeOutcome extends Outcome {
  /** The worktrees that got a new file. */
  reached: string[];
  survey: Survey;
}

export interface WorktreeVerdictOptions {
  by?: string;
  /** For the page that is written afterwards. */
  commandLine?: CommandLine;
}

/** Verdicts that some ledgers took and others did not. */
export class PartlyDelivered extends LedgerError {}

/** One ruling to a file: two ledgers that hold different parts of a batch must not share a name. */
function pathOf({ ts, id }: Ruling): string {
  return `${RULINGS}/${ts.slice(0, 10)}-${id.slice(-16)}.jsonl`;
}

/** The worktrees that hold the entry's decision, but not the entry. */
function lacking({ worktrees }: Survey, entry: HistoryEntry): Survey["worktrees"] {
  const isIt = (other: HistoryEntry): boolean =>
    "id" in entry ? "id" in other && other.id === entry.id : chronologically(other, entry) === 0;
  return worktrees.filter(({ snapshot }) =>
    snapshot.decisions.get(entry.on)?.history.some(isIt) === false
  );
}

function latestOfKind(decision: Decision | undefined, entry: BatchEntry): HistoryEntry | undefined {
  return decision?.history.findLast(({ kind }) => kind === entry.verdict);
}

/** After a partial failure, the part that was written must not count as a change to the rest. */
function discountingOwnRulings(snapshot: Snapshot, entries: BatchEntry[]): BatchEntry[] {
  const written = new Set(entries.flatMap((entry) => {
    const latest = latestOfKind(snapshot.decisions.get(entry.id), entry);
    return latest && "id" in latest ? pathOf(latest as Ruling) : [];
  }));
  if (written.size === 0) return entries;
  const before = deriveSnapshot(snapshot.files.filter(({ path }) => !written.has(path)));
  return entries.map((entry) => {
    const decision = before.decisions.get(entry.id);
    // An entry that is itself among them has to face what was ruled since.
    const latest = latestOfKind(snapshot.decisions.get(entry.id), entry);
    const unchanged = decision && entry.seen === reviewFingerprint(decision) &&
      latest === latestOfKind(decision, entry);
    return unchanged ? { ...entry, seen: undefined } : entry;
  });
}

/** Also sends a verdict that already stands in one worktree to those that it has not reached. */
function planAcross(survey: Survey, entries: BatchEntry[], by: string): VerdictPlan {
  const { snapshot, here: { host } } = survey;
  const { rulings } = planBatch(host, snapshot, discountingOwnRulings(snapshot, entries), by);
  const skipped: string[] = [];
  for (const entry of entries) {
    const decision = resolveDecision(snapshot, entry.id);
    const planned = rulings.filter(({ on }) => on === decision.id);
    if (planned.some(({ kind }) => kind === entry.verdict)) continue;
    const standing = latestOfKind(decision, entry);
    if (!standing || lacking(survey, standing).length === 0) {
      skipped.push(decision.id);
    } else if ("id" in standing) {
      rulings.push(standing as Ruling);
    } else {
      // A line of acks.jsonl cannot be copied without a conflict, so it is given again.
      const note = decision.verdict?.note;
      const draft = { by, kind: "ack", on: decision.id, ...note && { note } } as const;
      rulings.push(newRuling(host, decision, draft, { planned }));
    }
  }
  return { rulings, skipped };
}

/** One lock at a time, and one ledger's failure does not keep a verdict from the others. */
async function deliver(survey: Survey, rulings: readonly Ruling[]): Promise<string[]> {
  const deliveries = survey.worktrees.map((worktree) => ({
    ...worktree,
    due: rulings.filter((ruling) => lacking(survey, ruling).includes(worktree)),
  })).filter(({ due }) => due.length > 0);
  for (const { ledger } of deliveries) requireSignoffRights(ledger, RULINGS);

  const failures: { branch: string; error: Error }[] = [];
  for (const { branch, ledger, due } of deliveries) {
    await withLock(ledger, "review", (writer) => {
      for (const ruling of due) writer.replace(pathOf(ruling), toLines([ruling]));
    }).catch((error) => failures.push({ branch, error }));
  }
  if (failures.length === 0) return deliveries.map(({ branch }) => branch);
  const allBusy = failures.every(({ error }) => (error as LedgerError).kind === "lock_timeout");
  const Failure = failures.length < deliveries.length ? PartlyDelivered : LedgerError;
  throw new Failure(
    allBusy ? "lock_timeout" : "refused",
    withDetails(
      `the verdicts reached ${
        deliveries.length - failures.length
      } of ${deliveries.length} worktrees`,
      failures.map(({ branch, error }) => `${branch}: ${error.message}`),
    ),
    "Deal with that and give the same verdicts again with --worktrees, which adds only what is missing.",
  );
}

async function apply(
  survey: Survey,
  commandLine: CommandLine | undefined,
  planOf: () => VerdictPlan,
): Promise<WorktreeOutcome> {
  requireSound(survey.own.problems);
  const plan = planOf();
  const reached = await deliver(survey, plan.rulings);
  const after = survey.again();
  const across = acrossWorktrees(after, commandLine);
  return {
    ...plan,
    reached,
    survey: after,
    before: survey.snapshot,
    snapshot: after.snapshot,
    digest: await digest(survey.here, { across }),
  };
}

/** Checks the whole batch before it writes. A second run completes what the first could not. */
export async function applyBatchAcross(
  survey: Survey,
  batch: Batch,
  { by, commandLine }: WorktreeVerdictOptions = {},
): Promise<WorktreeOutcome> {
  const { verdicts, by: named } = checkedBatch(batch);
  return await apply(
    survey,
    commandLine,
    () => planAcross(survey, verdicts, by ?? named ?? A_PERSON),
  );
}

/** One verdict, given directly. */
export function ruleAcross(
  survey: Survey,
  entry: BatchEntry,
  { by = A_PERSON, commandLine }: WorktreeVerdictOptions = {},
): Promise<WorktreeOutcome> {
  return apply(survey, commandLine, () => {
    const fresh = planVerdict(survey.here.host, survey.snapshot, entry, by);
    // After a partial failure, the same person's repeat completes the first verdict.
    const [due] = planAcross(survey, [entry], by).rulings;
    return { rulings: [due?.by === by ? due : fresh], skipped: [] };
  });
}

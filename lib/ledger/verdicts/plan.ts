// Checks a person's verdicts against the ledger, and turns them into rulings. It writes nothing.
import { requireOwnRule, resolveOwnDecision } from "../../model/rules/inherited.ts";
import type { BindingChanges } from "../../../schema/attributes.ts";
import { type BatchEntry, batchEntrySchema, type batchSchema } from "../../../schema/batch.ts";
import { DECISION_ID } from "../../../schema/constants.ts";
import { type Draft, type Ruling, rulingSchema } from "../../../schema/events.ts";
import type { SignatureLine, SigningBatch, signingBatchSchema } from "../../../schema/signature.ts";
import { LedgerError, refusal, withDetails } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { type Decision, waitingOn } from "../../model/decision.ts";
import { draftOf } from "../../model/verdicts/drafts.ts";
import { checked } from "../../model/lines/violations.ts";
import {
  canBeNarrowed,
  narrowedAs,
  narrowedSuccessor,
  readsAs,
  wordsAndScopeOf,
} from "../../model/verdicts/narrowing.ts";
import { onlyDelivered } from "../../model/worktrees/verdict_lines.ts";
import { shortId } from "../../model/lookup/references.ts";
import {
  fingerprintsOf,
  hasChangedSince,
  reviewFingerprint,
} from "../../model/verdicts/review_fingerprint.ts";
import { scopeFault } from "../../model/rules/scopes.ts";
import { seenNow, verdictsOn } from "../../model/verdicts/changed_since.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { VERDICTS } from "../../model/verdicts/table.ts";
import type { Host } from "../../store/host.ts";
import { notFarAhead, stamp } from "../events.ts";
import { newIdentity } from "../record/mod.ts";

export interface VerdictPlan {
  rulings: Ruling[];
  /** The IDs of entries that already stand. */
  skipped: string[];
  /** Rules that the reviewer has narrowed, and that are not in the ledger yet. Each has a ruling. */
  successors?: Decision[];
  /** With signing on, nothing is stored without it. */
  signature?: SignatureLine;
}

interface Circumstances {
  /** Verdicts on the same decision that are stored with it, and before it. */
  planned?: readonly Ruling[];
  /** The links that it covers, if not the decision's own. */
  targets?: readonly Decision[];
}

/** A ruling on a decision, which names what it is given on. */
export function newRuling(
  host: Host,
  decision: Decision,
  draft: Draft<Ruling>,
  { planned = [], targets }: Circumstances = {},
): Ruling {
  requireOwnRule(decision);
  // In the timeline, a keep follows the triggers that it settles.
  const settled = draft.kind === "keep" ? decision.fired : [];
  const waiting = waitingOn(decision).map(({ verdict }) => verdict);
  // Programs that follow the contract go by the time alone.
  const earlier = notFarAhead(host, [...verdictsOn(decision), ...waiting, ...settled, ...planned]);
  const saw = seenNow(decision, targets, planned);
  const ruling = { ...stamp(host, draft, earlier), v: 2 as const, saw };
  checked(rulingSchema, ruling, "the verdict");
  return ruling;
}

function withoutBlankNote(entry: BatchEntry): BatchEntry {
  return { ...entry, note: entry.note?.trim() ? entry.note : undefined };
}

/** One verdict, given directly. It is always written, since a repeat is part of the audit trail. */
export function planVerdict(host: Host, snapshot: Snapshot, entry: BatchEntry, by: string): Ruling {
  const decision = resolveOwnDecision(snapshot, entry.id);
  return newRuling(host, decision, draftOf(decision, withoutBlankNote(entry), by));
}

/** An amendment vouches only for the links that it sets, and those must be full IDs. */
export function planAmendment(
  host: Host,
  { decisions }: Snapshot,
  { id: on }: Decision,
  attributes: BindingChanges,
  { reason, by }: { reason: string; by: string },
): Ruling {
  const links = Array.isArray(attributes.also_supersedes) ? attributes.also_supersedes : [];
  const targets = links.flatMap((id) => decisions.get(id) ?? []);
  return newRuling(host, decisions.get(on)!, { by, kind: "amend", on, reason, attributes }, {
    targets,
  });
}

/** The batch that gives these same verdicts, for as long as their decisions stay as they are. */
export function batchOf(
  { decisions }: Snapshot,
  { rulings, successors = [] }: VerdictPlan,
): SigningBatch {
  const batch: SigningBatch = { v: 1, by: rulings[0].by, verdicts: [] };
  for (const ruling of rulings) {
    const successor = successors.find(({ id }) => id === ruling.on);
    const decision = successor?.predecessors[0] ?? decisions.get(ruling.on)!;
    const { id } = decision;
    if (ruling.kind === "amend") {
      const { reason, attributes } = ruling;
      (batch.amendments ??= []).push({ id, seen: reviewFingerprint(decision), reason, attributes });
    } else {
      const note = ruling.kind === "ack" ? ruling.note : ruling.reason;
      const narrowed = successor && wordsAndScopeOf(successor);
      batch.verdicts.push({
        id,
        ...fingerprintsOf(decision),
        verdict: ruling.kind,
        note,
        narrowed,
      });
    }
  }
  return batch;
}

/** A reviewer knows an entry by its decision, and not by its number. */
function entryName(index: number, id: unknown, summary?: string): string {
  const isWhole = typeof id === "string" && DECISION_ID.test(id);
  const known = [isWhole ? shortId(id) : [], summary ? JSON.stringify(summary) : []].flat();
  return `entry ${index + 1}${known.length > 0 ? ` (${known.join(" ")})` : ""}`;
}

/** Holds a batch against its schema. A fault in an entry is reported under that entry's name. */
export function checkedBatch(
  schema: typeof batchSchema | typeof signingBatchSchema,
  batch: unknown,
): SigningBatch {
  const entries = isObject(batch) && Array.isArray(batch.verdicts) ? batch.verdicts : [];
  entries.forEach((entry, index) =>
    checked(batchEntrySchema, entry, `${entryName(index, entry?.id)} of the batch`)
  );
  return checked(schema, batch, "the batch");
}

function requireNarrowing(decision: Decision, { verdict, narrowed }: BatchEntry): void {
  const fault = verdict !== "ack"
    ? "only an ack can be narrowed"
    : !canBeNarrowed(decision)
    ? `${decision.id} is not a standing rule, so it cannot be narrowed`
    : readsAs(decision, decision, narrowed!)
    ? "it has these words and this scope already"
    : undefined;
  if (fault) throw refusal(fault, "");
  const unusable = scopeFault(narrowed!.scope ?? []);
  if (unusable) throw refusal(`${unusable.cause}. ${unusable.advice}`, "");
}

/** Refuses the whole batch if any entry fails, and names them all. */
export function planBatch(
  host: Host,
  snapshot: Snapshot,
  entries: readonly BatchEntry[],
  by: string,
): VerdictPlan {
  const planned = new Map<Decision, Ruling[]>();
  const given = new Map<Decision, string[]>();
  const skipped: string[] = [];
  const successors: Decision[] = [];

  // A verdict that was only delivered is in no ledger, so it is given again.
  const unstored = new Set(onlyDelivered(snapshot));

  function add(entry: BatchEntry): void {
    const decision = resolveOwnDecision(snapshot, entry.id);
    const { narrowed } = entry;
    const verdicts = [...given.get(decision) ?? [], narrowed ? "narrow" : entry.verdict].sort();
    given.set(decision, verdicts);
    // A pending rule that is also contested takes both a signature and a keep.
    if (verdicts.length > 1 && verdicts.join() !== "ack,keep") {
      throw refusal(`${decision.id} has more than one verdict`, "");
    }
    const standing = narrowed
      ? narrowedAs(decision, narrowed)
      : VERDICTS[entry.verdict].stands(decision, entry.note) && !unstored.has(decision) && decision;
    if (standing) return void skipped.push(standing.id);
    if (hasChangedSince(decision, entry)) {
      const what = "its verdict, briefing, reach, rivals or warnings";
      throw refusal(`${decision.id} has changed since you saw it: ${what}`, "");
    }
    const subject = narrowed ? successorOf(decision, entry) : decision;
    const earlier = planned.get(subject) ?? [];
    const ruling = newRuling(host, subject, draftOf(subject, entry, by), { planned: earlier });
    planned.set(subject, [...earlier, ruling]);
  }

  function successorOf(old: Decision, entry: BatchEntry): Decision {
    requireNarrowing(old, entry);
    const identity = newIdentity(host, (id) => snapshot.decisions.has(id));
    successors.push(narrowedSuccessor(old, entry.narrowed!, { ...identity, agent: by }));
    return successors.at(-1)!;
  }

  const faults = entries.flatMap((entry, index) => {
    try {
      add(withoutBlankNote(entry));
      return [];
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      const name = entryName(index, entry.id, snapshot.decisions.get(entry.id)?.record.summary);
      return `${name}: ${error.message}`.split("\n");
    }
  });
  if (faults.length === 0) return { rulings: [...planned.values()].flat(), skipped, successors };
  throw refusal(
    withDetails("the batch was refused", faults),
    "Nothing was changed. Look at those again; your other verdicts are kept. " +
      "On the page, run `decisionctl generate` and reload first.",
  );
}

// Checks a person's verdicts against the ledger, and turns them into rulings. It writes nothing.
import type { BindingChanges } from "../../schema/attributes.ts";
import type { BatchEntry } from "../../schema/batch.ts";
import { type Draft, type Ruling, rulingSchema } from "../../schema/events.ts";
import type { SignatureLine, SigningBatch } from "../../schema/signature.ts";
import { LedgerError, refusal, withDetails } from "../base/errors.ts";
import { type Decision, isLive } from "../model/decision.ts";
import { checked } from "../model/lines/violations.ts";
import { onlyDelivered } from "../model/parcel.ts";
import { resolveDecision } from "../model/references.ts";
import { reviewFingerprint } from "../model/review_fingerprint.ts";
import { currentSight, verdictsOn } from "../model/sight.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { VERDICTS } from "../model/verdicts.ts";
import type { Host } from "../store/host.ts";
import { notFarAhead, stamp } from "./events.ts";

export interface VerdictPlan {
  rulings: Ruling[];
  /** The IDs of entries that already stand. */
  skipped: string[];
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
  // In the timeline, a keep follows the triggers that it settles.
  const settled = draft.kind === "keep" ? decision.fired : [];
  // Programs that follow the contract go by the time alone.
  const earlier = notFarAhead(host, [...verdictsOn(decision), ...settled, ...planned]);
  const saw = currentSight(decision, targets, planned);
  const ruling = { ...stamp(host, draft, earlier), v: 2 as const, saw };
  checked(rulingSchema, ruling, "the verdict");
  return ruling;
}

function draftOf(decision: Decision, { verdict, note }: BatchEntry, by: string): Draft<Ruling> {
  const { id: on, force } = decision;
  if (verdict === "ack") return { by, kind: "ack", on, ...note && { note } };
  if (note === undefined) {
    throw refusal(
      `${verdict} of ${on} needs a reason`,
      "Say why: agents and later readers see it.",
    );
  }
  const ended = !isLive(decision) && !decision.retirement;
  if ((verdict === "keep" || verdict === "retire") && (ended || force === "superseded")) {
    throw refusal(
      `${on} is ${force}, so there is no rule to ${verdict}`,
      "Nothing was changed. `decisionctl show ID` says what stands in its place.",
    );
  }
  if (verdict !== "keep") return { by, kind: verdict, on, reason: note };
  const settles = [...decision.fired, ...decision.rivals].map(({ id }) => id);
  return { by, kind: "keep", on, reason: note, settles };
}

function withoutBlankNote(entry: BatchEntry): BatchEntry {
  return { ...entry, note: entry.note?.trim() ? entry.note : undefined };
}

/** One verdict, given directly. It is always written, since a repeat is part of the audit trail. */
export function planVerdict(host: Host, snapshot: Snapshot, entry: BatchEntry, by: string): Ruling {
  const decision = resolveDecision(snapshot, entry.id);
  return newRuling(host, decision, draftOf(decision, withoutBlankNote(entry), by));
}

/** It covers only the links that it gives, whose IDs must be whole. */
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
export function batchOf({ decisions }: Snapshot, rulings: readonly Ruling[]): SigningBatch {
  const batch: SigningBatch = { v: 1, by: rulings[0].by, verdicts: [] };
  for (const ruling of rulings) {
    const common = { id: ruling.on, seen: reviewFingerprint(decisions.get(ruling.on)!) };
    if (ruling.kind === "amend") {
      const { reason, attributes } = ruling;
      (batch.amendments ??= []).push({ ...common, reason, attributes });
    } else {
      const note = ruling.kind === "ack" ? ruling.note : ruling.reason;
      batch.verdicts.push({ ...common, verdict: ruling.kind, note });
    }
  }
  return batch;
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

  // A verdict that was only delivered is in no ledger, so it is given again.
  const unstored = new Set(onlyDelivered(snapshot));

  function add(entry: BatchEntry): void {
    const decision = resolveDecision(snapshot, entry.id);
    const verdicts = [...given.get(decision) ?? [], entry.verdict].sort();
    given.set(decision, verdicts);
    // A pending rule that is also contested takes both a signature and a keep.
    if (verdicts.length > 1 && verdicts.join() !== "ack,keep") {
      throw refusal(`${decision.id} has more than one verdict`, "");
    }
    if (VERDICTS[entry.verdict].stands(decision, entry.note) && !unstored.has(decision)) {
      return void skipped.push(decision.id);
    }
    if (entry.seen !== undefined && entry.seen !== reviewFingerprint(decision)) {
      throw refusal(`${decision.id} or its briefing has changed since you saw it`, "");
    }
    const earlier = planned.get(decision) ?? [];
    const ruling = newRuling(host, decision, draftOf(decision, entry, by), { planned: earlier });
    planned.set(decision, [...earlier, ruling]);
  }

  const faults = entries.flatMap((entry, index) => {
    try {
      add(withoutBlankNote(entry));
      return [];
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      return `entry ${index + 1}: ${error.message}`.split("\n");
    }
  });
  if (faults.length === 0) return { rulings: [...planned.values()].flat(), skipped };
  throw refusal(
    withDetails("the batch was refused", faults),
    "Nothing was changed. Run `decisionctl generate`, reload the page and look at those again; " +
      "the tray keeps your other verdicts.",
  );
}

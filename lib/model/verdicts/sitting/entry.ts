// One staged verdict, and what the ledger has done about its decision since it was given.
import type { Narrowing } from "../../../../schema/batch.ts";
import { type ActionName, actionsFor, beatenBy, type Intent } from "../actions.ts";
import { type Decision, type GivenVerdict, waitingOn } from "../../decision.ts";
import { linkedWith } from "../../lines/extract.ts";
import { narrowedAs } from "../narrowing.ts";
import { fingerprintsOf, hasChangedSince } from "../review_fingerprint.ts";
import { verdictsOn } from "../changed_since.ts";
import type { Snapshot } from "../../snapshot.ts";
import { nameOf } from "../order.ts";
import { changesSince, marksOf } from "./changes.ts";

/** As the browser or the draft keeps it. An earlier release's has none of the fields from `title` on. */
export interface SittingEntry {
  id: string;
  verdict: ActionName;
  note?: string;
  seen: string;
  givenAt: number;
  title?: string;
  narrowed?: Narrowing;
  warned?: string;
  /** The verdicts that the decision had already. */
  known?: string[];
  /** Whether it has been in a command or a file that the person took. */
  handedOver?: boolean;
  /** For a choice: the fingerprints of all that it could reject, as they were seen. */
  rivalsSeen?: string;
  /** For a choice: the IDs that it rejected in what was handed over. */
  rejects?: string[];
  /** For a choice: the verdicts on its rivals that it took the place of. */
  displaced?: SittingEntry[];
  /** The verdict on the same decision that it took the place of. */
  earlier?: SittingEntry;
  /** Steps count up. The verdicts that one key gave share theirs. */
  step?: number;
  /** What tells which parts of the decision have changed since. */
  marks?: string[];
}

/** Only a ready one goes into the batch. */
export type Fate =
  | { is: "ready" }
  | { is: "absent" }
  | { is: "changed"; changes: string[] }
  /** By this person's own command, or by someone's verdict that came first. */
  | { is: "recorded" | "overtaken"; verdict: GivenVerdict };

function waitingVerdicts(decision: Decision): GivenVerdict[] {
  return waitingOn(decision).map(({ verdict }) => verdict);
}

function rivalsFingerprint(snapshot: Snapshot, decision: Decision): string {
  return beatenBy(snapshot, decision).map(({ seen, warned }) => `${seen}${warned}`).sort().join();
}

export function entryFor(
  snapshot: Snapshot,
  { decision, action, note, narrowed }: Intent,
  givenAt: number,
): SittingEntry {
  return {
    id: decision.id,
    verdict: action,
    note,
    narrowed,
    ...fingerprintsOf(decision),
    givenAt,
    marks: marksOf(decision, action),
    title: decision.record.summary,
    known: [...verdictsOn(decision), ...waitingVerdicts(decision)].map(nameOf),
    rivalsSeen: action === "choose" ? rivalsFingerprint(snapshot, decision) : undefined,
  };
}

function latestOf(verdicts: GivenVerdict[]): GivenVerdict | undefined {
  return verdicts.toSorted((a, b) => Date.parse(a.ts) - Date.parse(b.ts)).at(-1);
}

function isSameAs({ verdict: action, note }: SittingEntry, verdict: GivenVerdict): boolean {
  return verdict.kind === (action === "choose" ? "ack" : action) &&
    (!note || note === (verdict.kind === "ack" ? verdict.note : verdict.reason));
}

/** The verdict that shows a choice as made: it is signed, and all that it rejected is rejected. */
function sameChoice(
  entry: SittingEntry,
  decision: Decision,
  later: GivenVerdict[],
): GivenVerdict | undefined {
  const links = [...linkedWith([decision])];
  const beaten = entry.rejects
    ? links.filter(({ id }) => entry.rejects!.includes(id))
    : [...decision.rivals, ...links.filter(({ signoff }) => signoff === "rejected")];
  const isMade = decision.signoff === "acknowledged" &&
    beaten.every(({ signoff }) => signoff === "rejected");
  if (!isMade) return undefined;
  if (later.length > 0) return later.find((verdict) => isSameAs(entry, verdict));
  // To choose what is signed already adds no verdict of its own.
  const losers = beaten.length > 0 || decision.rivals.length > 0 ? beaten : links;
  return latestOf(losers.flatMap(verdictsOn).filter(({ kind }) => kind === "reject"));
}

function sameVerdict(
  entry: SittingEntry,
  decision: Decision,
  later: GivenVerdict[],
): GivenVerdict | undefined {
  if (entry.narrowed) {
    const successor = narrowedAs(decision, entry.narrowed);
    return successor && verdictsOn(successor)[0];
  }
  if (entry.verdict === "choose") return sameChoice(entry, decision, later);
  return later.find((verdict) => isSameAs(entry, verdict));
}

function isStale(snapshot: Snapshot, entry: SittingEntry, decision: Decision): boolean {
  return hasChangedSince(decision, entry) || !actionsFor(decision).includes(entry.verdict) ||
    (entry.verdict === "choose" && entry.rivalsSeen !== rivalsFingerprint(snapshot, decision));
}

/** `by` is the name that the sitting gives its verdicts, if any. */
export function fateOf(snapshot: Snapshot, entry: SittingEntry, by: string): Fate {
  const decision = snapshot.decisions.get(entry.id);
  if (!decision) return { is: "absent" };
  const { known, givenAt, handedOver = !known } = entry;
  const isLater = (verdict: GivenVerdict): boolean =>
    known ? !known.includes(nameOf(verdict)) : Date.parse(verdict.ts) >= givenAt - 1000;
  const later = verdictsOn(decision).filter(isLater);
  // Someone else's verdict that waits for this one does not overtake it.
  const own = waitingVerdicts(decision).filter((verdict) =>
    isLater(verdict) && (!by || verdict.by === by)
  );
  const waiting = handedOver && own.find((verdict) => isSameAs(entry, verdict));
  if (waiting) return { is: "recorded", verdict: waiting };
  const same = sameVerdict(entry, decision, later);
  if (same && handedOver && (!by || same.by === by)) return { is: "recorded", verdict: same };
  const other = same ?? later.at(-1);
  if (other) return { is: "overtaken", verdict: other };
  if (!isStale(snapshot, entry, decision)) return { is: "ready" };
  return { is: "changed", changes: changesSince(decision, entry.verdict, entry.marks) };
}

/**
 * Whose verdicts a sitting's are, if it has no name. One command gives all of its verdicts one name
 * and skips those that stand, so that is the name on the latest.
 */
export function likelyName(snapshot: Snapshot, entries: readonly SittingEntry[]): string {
  const recorded = entries.map((entry) => fateOf(snapshot, entry, ""))
    .flatMap((fate) => fate.is === "recorded" ? fate.verdict : []);
  return latestOf(recorded)?.by ?? "";
}

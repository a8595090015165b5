// What every view knows about a decision. `deriveSnapshot` is the only place that works it out.
import type { Attributes } from "../../schema/attributes.ts";
import type { LedgerEvent, Ruling } from "../../schema/events.ts";
import type { DecisionRecord } from "../../schema/record.ts";
import type { AdvisorReview } from "../../schema/sidecars.ts";
import type { SignatureLine } from "../../schema/signature.ts";
import { compareText } from "../base/text.ts";

export type Signoff = "pending" | "acknowledged" | "rejected" | "not_needed";
export type Force = "in_force" | "under_review" | "superseded" | "retired" | "rejected";
export type BlockerState = "needs_answer" | "answered" | "closed";

/** Why a decision waits for a person. */
export type QueueReason =
  | Doubt["reason"]
  | "needs_answer"
  | "competing"
  | "under_review"
  | "needs_agreement"
  | "annotated"
  | "needs_signoff";

/** A line of acks.jsonl, in the form of a ruling. It has no ID of its own. */
export interface AckLine {
  kind: "ack";
  on: string;
  ts: string;
  by: string;
  note?: string;
}

export type DecisionEvent = Extract<
  LedgerEvent,
  { kind: "recorded" | "annotate" | "evidence" | "fire" | "revisit" }
>;
export type GivenVerdict = Ruling | AckLine;
export type HistoryEntry = DecisionEvent | GivenVerdict;
export type Fire = Extract<LedgerEvent, { kind: "fire" }>;

/** Who gave the verdict that now stands, when, and with what words. */
export interface Verdict {
  by: string;
  ts: string;
  note?: string;
  /** With signing on, whose key signed it. */
  signer?: string;
}

/** What makes a verdict count, with signing on. */
export interface Signature {
  verdict: GivenVerdict;
  signer: string;
  /** All the names of the key. */
  principals: readonly string[];
  line: SignatureLine;
}

/** A verdict with a valid signature, which the policy of reviewers does not let count. */
export interface SetAside extends Signature {
  /** `overtaken` was `waiting` until another verdict came. */
  why: "not_reviewer" | "waiting" | "overtaken";
  /** One name from each list must give it. */
  needs: readonly (readonly string[])[];
}

/** Why no verdict stands, though one was given. */
export type Doubt =
  /** These did not see each other, and disagree. */
  | { reason: "disputed"; verdicts: readonly GivenVerdict[] }
  /** The decision now also replaces `ends` or, if that is empty, its terms have changed. */
  | { reason: "changed"; since: Verdict; ends: readonly Decision[] };

/** A waiver that a person has acknowledged, and not taken back. Its last day may have passed. */
export interface Grant extends Pick<Attributes, "scope" | "until"> {
  id: string;
}

export type Upkeep = Pick<Attributes, "triggers" | "owner" | "review_on">;

/** Annotations that would take away from a signed rule's upkeep. An ack accepts them, and a keep declines them. */
export interface UpkeepRequest {
  events: readonly string[];
  /** What would go, and stands meanwhile. */
  held: Upkeep;
  /** What would take its place. */
  asked: Omit<Upkeep, "triggers">;
}

export interface Decision {
  id: string;
  record: DecisionRecord;
  /** The segment that holds it, and the line there. */
  path: string;
  line: number;
  /** If this ledger has only a copy of it: the branch where it was recorded. */
  elsewhere?: string;
  /** Set on a copy whose record is not known to be on the trunk. */
  unmerged?: true;
  /** If it is a rule of a ledger that this one extends: the folder of that ledger. */
  inherited?: string;
  /** With the record's own `owner` and `detail`, unless a later event replaced them. */
  attributes: Attributes;
  /** Its events, rulings and ack lines, oldest first. A verdict follows those that it saw. */
  history: readonly HistoryEntry[];
  /** The briefing that was acknowledged or, if none was, the latest briefing. */
  briefing?: string;
  /** The latest, if it came after the acknowledgement. */
  laterBriefing?: string;
  /** All that it has had, oldest first. An empty one withdrew those before it. */
  briefings: readonly string[];
  advisor?: AdvisorReview;
  /** The IDs that other branches gave the same imported file. */
  duplicates?: readonly string[];

  /** Tier 1 or irreversible. */
  protected: boolean;
  /** Set on a protected record that makes no rule. */
  role?: "once" | "waiver";
  signoff: Signoff;
  /** The standing acknowledgement, rejection or reopening. */
  verdict?: Verdict;
  doubt?: Doubt;
  /** With signing on, one for each verdict in `history`. */
  signatures: readonly Signature[];
  /** The verdicts that have none, and count for nothing. */
  unverified: readonly GivenVerdict[];
  /** The unsigned verdicts that only an unmerged branch has. They count for nothing. */
  claims: readonly GivenVerdict[];
  setAside: readonly SetAside[];
  force: Force;
  retirement?: Verdict;
  /** Fired triggers that no `keep` has settled. */
  fired: readonly Fire[];
  upkeepRequest?: UpkeepRequest;
  blocker?: BlockerState;

  /** The decisions that it claims to supersede, whether or not that has taken effect. */
  predecessors: readonly Decision[];
  /** What says that it supersedes this one, whether or not that has taken effect. */
  successors: readonly Decision[];
  /** The successors that have taken effect. */
  supersededBy: readonly Decision[];
  /** On a superseded rule, until a person agrees that it is replaced: the ID of its chain's end. */
  unsignedSuccessor?: string;
  /** Other live successors of a record that it supersedes, oldest first. */
  readonly rivals: readonly Decision[];
  /** Set if it has rivals. What is written for every decision reads this, and not the whole list. */
  fewRivals?: { oldest: readonly Decision[]; hasMore: boolean };

  /** The rule that it waives, or the decision that it was adopted from. */
  basis?: Decision;
  /** Its waivers and the rules adopted from it, whatever their state, oldest first. */
  attached: readonly Decision[];
  /** Its acknowledged waivers, if it has any. */
  grants?: readonly Grant[];

  /** Empty unless it waits for a person. */
  queue: readonly QueueReason[];
  /** Whether a person has dealt with it, or with the end of its chain. */
  closed: boolean;
}

export function isLive(decision: Pick<Decision, "force">): boolean {
  return decision.force === "in_force" || decision.force === "under_review";
}

/** Whether a rule was adopted from a written line, an ADR or another decision. */
export function isAdopted(
  { adopts, source_text }: { adopts?: unknown; source_text?: unknown },
): boolean {
  return !!(adopts || source_text);
}

/** Whether it was imported with no readable status, and no person has vouched for it since. */
export function isUnstated({ attributes, signoff }: Decision): boolean {
  return attributes.stated_status === "unknown" && signoff !== "acknowledged";
}

/** The verdicts that count once other reviewers give them too. */
export function waitingOn({ setAside }: Decision): SetAside[] {
  return setAside.filter(({ why }) => why === "waiting");
}

/** False for a briefing that a later one has replaced, unless a signature or a duplicate rests on it. */
export function stillShows(decision: Decision, text: string): boolean {
  return text === decision.briefing || text === decision.briefings.at(-1) || !!decision.duplicates;
}

/** The record as the review page holds it. */
export function withoutOldBriefing(decision: Decision): DecisionRecord {
  const { record } = decision;
  const isOld = record.briefing && !stillShows(decision, record.briefing);
  return isOld ? { ...record, briefing: undefined } : record;
}

export function isOpen(decision: Decision): boolean {
  return decision.queue.length > 0;
}

type RuleState = Pick<Decision, "protected" | "role" | "blocker" | "elsewhere">;

/** Whether its constraint binds while it is live. A blocker's holds only the branch that asked. */
export function makesRule(decision: RuleState): boolean {
  return decision.protected && !decision.role && !(decision.blocker && decision.elsewhere);
}

/** Whether its constraint binds agents now. */
export function isStandingRule(decision: RuleState & Pick<Decision, "force">): boolean {
  return makesRule(decision) && isLive(decision);
}

type Dated = { id: string; record: { ts: string } };

export function oldestFirst(a: Dated, b: Dated): number {
  return compareText(a.record.ts, b.record.ts) || compareText(a.id, b.id);
}

export function newestFirst(a: Dated, b: Dated): number {
  return oldestFirst(b, a);
}

type Step = (decision: Decision) => readonly Decision[];

/** Each start, followed by what `step` leads to from it, nearest first. Nothing comes twice. */
export function withReachable(starts: Iterable<Decision>, step: Step): Decision[] {
  const found: Decision[] = [];
  const seen = new Set<Decision>();
  function add(decision: Decision): void {
    if (!seen.has(decision)) found.push(decision);
    seen.add(decision);
  }
  let at = 0;
  for (const start of starts) {
    add(start);
    while (at < found.length) step(found[at++]).forEach(add);
  }
  return found;
}

/** Everything that `step` leads to from `start`, nearest first, without `start` itself. */
export function reachable(start: Decision, step: Step): Decision[] {
  return withReachable([start], step).slice(1);
}

// What a reviewer can do with a card, at a terminal and on the page alike: give a verdict, or do one
// of two things that come to several verdicts or to a new record.
import type { BatchEntry, Narrowing } from "../../../schema/batch.ts";
import { LIMITS } from "../../../schema/constants.ts";
import { shorten } from "../../base/text.ts";
import { tryOut } from "./consequences.ts";
import { type Decision, isOpen } from "../decision.ts";
import { keepToUndo } from "./drafts.ts";
import { isDue } from "../rules/due.ts";
import { canBeNarrowed } from "./narrowing.ts";
import { shortId } from "../lookup/references.ts";
import { fingerprintsOf } from "./review_fingerprint.ts";
import type { Snapshot } from "../snapshot.ts";
import { type VerdictName, VERDICTS, verdictsFor, type Wording } from "./table.ts";

export type ActionName = VerdictName | "choose" | "narrow";

export const ACTIONS: Record<ActionName, Wording & { done: string; help: string }> = {
  ...VERDICTS,
  choose: {
    key: "t",
    label: "Choose this one",
    done: "Chosen",
    tone: "good",
    help: "Choose this one: sign it, and reject its rivals",
    prompt: "Why this one? The agents behind its rivals read this",
    noteRequired: false,
  },
  narrow: {
    key: "v",
    label: "Yes, but narrower",
    done: "Narrowed",
    tone: "good",
    help: "Reword a rule or change its scope, and sign that",
    prompt: "Your note",
    noteRequired: false,
  },
};

export const ACTION_NAMES = Object.keys(ACTIONS) as ActionName[];

/** An action as a person has taken it. */
export interface Intent {
  decision: Decision;
  action: ActionName;
  note?: string;
  narrowed?: Narrowing;
}

/** The usual answer comes first. Without `today`, every review date is taken to have come. */
export function actionsFor(decision: Decision, today = "9999"): ActionName[] {
  const canBeChosen = decision.rivals.length > 0 && !decision.blocker;
  return [
    ...canBeChosen ? ["choose" as const] : [],
    ...!isOpen(decision) && isDue(decision, today) ? ["keep" as const] : [],
    ...verdictsFor(decision),
    ...canBeNarrowed(decision) ? ["narrow" as const] : [],
  ];
}

const ONLY_FOR: Record<ActionName, string> = {
  ack: "what is not signed yet",
  reject: "what is not signed yet; reopen or retire a signed one",
  keep: "a rule that competes, is under review or is overdue",
  reopen: "what is signed, kept, rejected or retired, and out of the queue",
  retire: "a signed rule, or one under review",
  choose: "one of several rivals",
  narrow: "a standing rule",
};

/** For a key that does not apply to the card at hand. */
export function whyNot(action: ActionName): string {
  return `"${ACTIONS[action].label}" is only for ${ONLY_FOR[action]}.`;
}

/** A contested rule that was never signed would come back to the queue after a bare `keep`. */
function keepAlsoSigns({ queue }: Decision): boolean {
  return queue.includes("needs_signoff");
}

export function wordingOf(action: ActionName, decision: Decision): Wording {
  const usual = ACTIONS[action];
  const { record, rivals, signoff } = decision;
  if (action === "ack" && record.type === "blocker") {
    const prompt = "Your answer, for the agent that waits";
    return { ...usual, label: "Answer", prompt, noteRequired: true };
  }
  if (action === "ack" && rivals.length > 0) return { ...usual, label: "Acknowledge only" };
  if (action === "narrow" && signoff === "acknowledged") return { ...usual, label: "Revise" };
  if (action === "reopen" && keepToUndo(decision)) {
    return { ...usual, prompt: "Why take the keep back? An earlier signature stays" };
  }
  if (action !== "keep") return usual;
  const verb = keepAlsoSigns(decision) ? "Acknowledge and keep" : usual.label;
  if (rivals.length === 0) return { ...usual, label: verb };
  const label = `${verb} ${rivals.length === 1 ? "both" : "all"}`;
  return { ...usual, label, prompt: "Why can they stand together?" };
}

function entryOf(decision: Decision, verdict: VerdictName, note?: string): BatchEntry {
  return { id: decision.id, verdict, note, ...fingerprintsOf(decision) };
}

function ownEntries({ decision, action, note, narrowed }: Intent): BatchEntry[] {
  if (action === "narrow") return [{ ...entryOf(decision, "ack", note), narrowed }];
  if (action === "choose") return [entryOf(decision, "ack", note)];
  const signature = action === "keep" && keepAlsoSigns(decision) ? [entryOf(decision, "ack")] : [];
  return [...signature, entryOf(decision, action, note)];
}

/** A rejected rival may uncover an earlier link of its own, which then competes in its place. */
function rejections(
  snapshot: Snapshot,
  { decision, note }: Intent,
  others: BatchEntry[],
): BatchEntry[] {
  const reason = [`${shortId(decision.id)} was chosen instead`, note ?? []].flat().join(": ");
  const entries = [...others];
  for (;;) {
    const ruled = new Set(entries.map(({ id }) => id));
    const { rivals = [] } = tryOut(snapshot, entries).decisions.get(decision.id) ?? {};
    const left = rivals.flatMap(({ id }) => !ruled.has(id) && snapshot.decisions.get(id) || []);
    if (left.length === 0) return entries.slice(others.length);
    for (const rival of left) {
      entries.push(entryOf(rival, "reject", shorten(reason, LIMITS.why)));
    }
  }
}

/** The rejections that it comes to when no rival has a verdict of its own. */
export function beatenBy(snapshot: Snapshot, decision: Decision): BatchEntry[] {
  return entriesFor(snapshot, [{ decision, action: "choose" }]).slice(1);
}

/** Whether a choice of `chosen` takes the place of this verdict: any but a rival's rejection. */
export function yieldsTo(chosen: Decision, id: string, action: ActionName): boolean {
  return action !== "reject" && chosen.rivals.some((rival) => rival.id === id);
}

/** The batch that they come to. A choice leaves alone a rival that has a verdict of its own. */
export function entriesFor(snapshot: Snapshot, intents: readonly Intent[]): BatchEntry[] {
  return intents.filter(({ action }) => action === "choose").reduce(
    (entries, choice) => [...entries, ...rejections(snapshot, choice, entries)],
    intents.flatMap(ownEntries),
  );
}

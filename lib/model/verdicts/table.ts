// Every verdict that a person can give: its words, its key, and when it is offered.
// The page's script imports this file too, so it takes only types from schema/.
import type { BatchEntry } from "../../../schema/batch.ts";
import type { Ruling } from "../../../schema/events.ts";
import {
  type Decision,
  isLive,
  isOpen,
  isStandingRule,
  type QueueReason,
  waitingOn,
} from "../decision.ts";

export type VerdictName = BatchEntry["verdict"];
export type Tone = "good" | "bad" | "warn" | "plain";

/** How a verdict is offered, at a terminal and on the page alike. */
export interface Wording {
  key: string;
  label: string;
  tone: Tone;
  /** What the note should say. */
  prompt: string;
  noteRequired: boolean;
}

interface RulingSpec {
  /** What reports and timelines call it once it is given. */
  done: string;
  tone: Tone;
  /** Of two given at the same time the higher wins, so doubt never signs or ends a rule. */
  precedence: number;
}

interface VerdictSpec extends Wording, RulingSpec {
  /** Its line in the list of keys. */
  help: string;
  /** The verdict is offered for a decision that waits for one of these reasons. */
  answers: readonly QueueReason[];
  /** Whether it is offered for a decision that is not in the queue. */
  offeredOutsideQueue(decision: Decision): boolean;
  /** Whether giving it with this note would change nothing. */
  stands(decision: Decision, note: string | undefined): boolean;
}

function isLiveAndUnsigned(decision: Decision): boolean {
  return isLive(decision) && decision.signoff !== "acknowledged";
}

/** In the order in which they are offered. */
export const VERDICTS: Record<VerdictName, VerdictSpec> = {
  ack: {
    key: "a",
    label: "Acknowledge",
    done: "Acknowledged",
    tone: "good",
    help: "Acknowledge, or answer a blocker",
    prompt: "Your note",
    noteRequired: false,
    precedence: 4,
    answers: ["needs_answer", "annotated", "needs_signoff"],
    offeredOutsideQueue: isLiveAndUnsigned,
    stands: ({ signoff, verdict, laterBriefing, upkeepRequest }, note) =>
      signoff === "acknowledged" && !laterBriefing && !upkeepRequest &&
      (note === undefined || note === verdict?.note),
  },
  keep: {
    key: "e",
    label: "Keep",
    done: "Kept",
    tone: "good",
    help: "Keep a rule under review, or let rivals both stand",
    prompt: "Why does it still stand?",
    noteRequired: true,
    precedence: 3,
    answers: ["competing", "under_review", "needs_agreement", "annotated"],
    offeredOutsideQueue: () => false,
    stands: ({ retirement, doubt, fired, rivals, history, queue }, note) =>
      !retirement && !doubt && !queue.includes("needs_agreement") && fired.length === 0 &&
      rivals.length === 0 && !queue.includes("annotated") &&
      history.some((entry) => entry.kind === "keep" && entry.reason === note),
  },
  reject: {
    key: "r",
    label: "Reject",
    done: "Rejected",
    tone: "bad",
    help: "Reject, with a reason",
    prompt: "Why not? Agents read this, and undo the decision",
    noteRequired: true,
    precedence: 6,
    answers: ["needs_answer", "competing", "needs_signoff"],
    offeredOutsideQueue: isLiveAndUnsigned,
    stands: ({ signoff, verdict }, note) => signoff === "rejected" && note === verdict?.note,
  },
  reopen: {
    key: "o",
    label: "Reopen",
    done: "Reopened",
    tone: "warn",
    help: "Reopen what was signed, kept, rejected or retired",
    prompt: "Why does it need another look?",
    noteRequired: true,
    precedence: 5,
    answers: [],
    offeredOutsideQueue: (decision) =>
      isLive(decision)
        ? decision.signoff === "acknowledged" ||
          decision.history.some(({ kind }) => kind === "keep")
        : decision.force !== "superseded" && Boolean(decision.verdict ?? decision.retirement),
    stands: ({ signoff, verdict, retirement, history }, note) => {
      const last = history.findLast(({ kind }) => Object.hasOwn(VERDICTS, kind));
      return last?.kind === "reopen" && last.unsettles
        ? note === last.reason
        : signoff === "pending" && note === verdict?.note && !retirement;
    },
  },
  retire: {
    key: "x",
    label: "Retire",
    done: "Retired",
    tone: "warn",
    help: "Retire a rule",
    prompt: "Why should it stop binding?",
    noteRequired: true,
    precedence: 2,
    answers: ["under_review", "disputed", "changed"],
    offeredOutsideQueue: (decision) =>
      (isStandingRule(decision) || (decision.role === "waiver" && isLive(decision))) &&
      decision.signoff === "acknowledged",
    stands: ({ retirement }, note) => retirement !== undefined && note === retirement.note,
  },
};

export const VERDICT_NAMES = Object.keys(VERDICTS) as VerdictName[];

/** All that is stored as a person's word on a decision. */
export const RULING_KINDS: Record<Ruling["kind"], RulingSpec> = {
  ...VERDICTS,
  amend: { done: "Amended", tone: "plain", precedence: 1 },
};

export function verdictsFor(decision: Decision): VerdictName[] {
  if (decision.inherited) return [];
  return VERDICT_NAMES.filter((name) =>
    isOpen(decision)
      ? VERDICTS[name].answers.some((reason) => decision.queue.includes(reason)) ||
        waitingOn(decision).some(({ verdict }) => verdict.kind === name)
      : VERDICTS[name].offeredOutsideQueue(decision)
  );
}

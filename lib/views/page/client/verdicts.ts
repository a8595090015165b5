// The words and keys of each verdict.
import type { Item, VerdictName } from "../data.ts";

export interface Wording {
  key: string;
  label: string;
  tone: string;
  /** What the note should say. */
  prompt: string;
  noteRequired: boolean;
}

/** What the wording depends on. The review at a terminal uses the same words and keys. */
export type Judged = Pick<Item, "type" | "queue"> & { rivals?: readonly unknown[] };

function reasoned(key: string, label: string, tone: string, prompt: string): Wording {
  return { key, label, tone, prompt, noteRequired: true };
}

export const WORDING: Record<VerdictName, Wording> = {
  ack: { key: "a", label: "Acknowledge", tone: "good", prompt: "Your note", noteRequired: false },
  reject: reasoned("r", "Reject", "bad", "Why not? Agents read this, and undo the decision"),
  keep: reasoned("e", "Keep", "good", "Why does it still stand?"),
  retire: reasoned("x", "Retire", "warn", "Why should it stop binding?"),
  reopen: reasoned("o", "Reopen", "warn", "Why does it need another look?"),
};

/** A contested rule that was never signed would come back to the queue after a bare `keep`. */
export function keepAlsoSigns(verdict: VerdictName, item: Judged): boolean {
  return verdict === "keep" && item.queue.includes("needs_signoff");
}

export function wordingOf(verdict: VerdictName, item: Judged): Wording {
  if (verdict === "ack" && item.type === "blocker") {
    return reasoned("a", "Answer", "good", "Your ruling, for the agent that waits");
  }
  if (verdict !== "keep") return WORDING[verdict];
  const verb = keepAlsoSigns(verdict, item) ? "Acknowledge and keep" : "Keep";
  if (!item.rivals) return { ...WORDING.keep, label: verb };
  const label = `${verb} ${item.rivals.length === 1 ? "both" : "all"}`;
  return { ...WORDING.keep, label, prompt: "Why can they stand together?" };
}

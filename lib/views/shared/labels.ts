// The words that every view uses for a decision's state.
import type { Attributes } from "../../../schema/attributes.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import type { Decision, QueueReason } from "../../model/decision.ts";

export const PENDING_LABEL = "(pending human confirmation)";
/** Not ended, and in no need of sign-off. "In force" is said only of rules. */
export const CURRENT_LABEL = "current";
export const UNDO_LABEL = "rejected, undo needed";

/** Only a protected decision must state a constraint. */
export function ruleText({ record, role }: Excerpt): string {
  return role === "waiver" ? record.summary : record.constraint ?? record.summary;
}

/** Remarks that go before a standing rule, where its own text cannot imitate or hide them. */
export function ruleLabels(decision: Excerpt): string[] {
  const labels = decision.signoff === "pending" ? [PENDING_LABEL] : [];
  if (decision.inherited) labels.push(`(from ${decision.inherited})`);
  if (decision.queue.includes("disputed")) labels.push("(its verdicts disagree)");
  if (decision.queue.includes("changed")) labels.push("(changed since it was signed)");
  if (decision.force === "under_review") labels.push("(under review; it still binds)");
  if (decision.queue.includes("competing")) labels.push("(competing with another rule)");
  return labels;
}

/** The one thing most worth knowing about where a decision stands. */
export function stateLabel(decision: Excerpt): string {
  if (decision.inherited) return `from ${decision.inherited}`;
  if (decision.force === "under_review") return "under review";
  if (decision.force !== "in_force") return decision.force;
  if (decision.queue.includes("disputed")) return WAITING.disputed;
  if (decision.queue.includes("changed")) return WAITING.changed;
  if (decision.blocker === "needs_answer") return "needs answer";
  if (decision.queue.includes("competing")) return "competing";
  if (decision.queue.includes("needs_agreement")) return WAITING.needs_agreement;
  if (decision.queue.includes("annotated")) return WAITING.annotated;
  if (decision.blocker === "answered") return "answered";
  if (decision.signoff === "pending") return "needs sign-off";
  return decision.signoff === "acknowledged" ? "acknowledged" : CURRENT_LABEL;
}

const WAITING: Record<QueueReason, string> = {
  disputed: "disputed",
  changed: "changed since signed",
  needs_answer: "needs answer",
  competing: "competing",
  under_review: "under review",
  needs_agreement: "needs agreement",
  annotated: "annotated since signed",
  needs_signoff: "needs sign-off",
};

/** An open item may wait for several reasons, and shows them all. */
export function statesOf(decision: Decision): string[] {
  const waiting = decision.queue.map((reason) => WAITING[reason]);
  return waiting.length > 0 ? waiting : [stateLabel(decision)];
}

export function locationLabel({ file, anchor, line }: NonNullable<Attributes["detail"]>): string {
  return `${file}${anchor ? `#${anchor}` : ""}${line ? `:${line}` : ""}`;
}

// What agents are told of decisions that make no rule.
import { plural } from "../../base/text.ts";
import type { Background } from "../../model/agent_view/background.ts";
import { CURRENT_LABEL, stateLabel } from "../shared/labels.ts";
import { itemLine, type Part, quoted } from "./lines.ts";

function backgroundLine(decision: Background): string {
  const { record: { summary, tier, type }, alias, stated, day } = decision;
  const state = stateLabel(decision);
  const kind = stated
    ? [stated === "accepted" ? "accepted ADR" : "ADR", day]
    : [`Tier ${tier} ${type}`];
  const facts = [...kind, state !== CURRENT_LABEL && state].filter(Boolean).join(", ");
  return itemLine(decision, `(${facts})`, quoted(alias ? `${alias}: ${summary}` : summary));
}

export function backgroundPart(decisions: readonly Background[], heading: string): Part {
  return { heading, noun: "decision", decisions, line: backgroundLine };
}

/** `command` lists them. */
export function olderNotice(count: number, command: string): string[] {
  if (count <= 0) return [];
  return [`Not listed: ${plural(count, "other decision")}, in \`decisionctl ${command}\`.`];
}

// What an agent is told when a hook refuses its edit or its command.
import { shorten } from "../../base/text.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import { whyChecksHold } from "../../model/rules/enforcement.ts";
import { inline } from "../shared/escape.ts";
import { itemLine, ruleText } from "./lines.ts";

export interface Breached {
  rule: Excerpt;
  /** Such as `Code added to a.ts imports "moment", which 3f2a9c1e forbids.` */
  sentence: string;
}

export interface Refusal {
  text: string;
  /** The rules that refuse the call, if any do. */
  ruleIds?: string[];
}

/** Keeps a refusal within the size that runtimes accept from a hook. */
const MOST_SHOWN = 4;

export function refusalFor(
  breached: readonly Breached[],
  outcome: string,
  remedy: string,
): Refusal {
  const distinct = [...new Map(breached.map((one) => [one.sentence, one])).values()];
  const shown = distinct.slice(0, MOST_SHOWN);
  const text = [
    `${outcome}, because it breaks a standing constraint.`,
    ...shown.map(({ sentence }) => shorten(inline(sentence), 400)),
    ...distinct.length > shown.length ? [`There are ${distinct.length - shown.length} more.`] : [],
    ...new Set(
      shown.map(({ rule }) =>
        itemLine(rule, ruleText(rule, { withPatterns: true }), whyChecksHold(rule) ?? false)
      ),
    ),
    `${remedy}, or ask a person for an exception with ` +
    "`decisionctl waive ID --agent NAME --scope GLOB --reason TEXT`.",
  ].join("\n");
  return { text, ruleIds: breached.map(({ rule }) => rule.id) };
}

export function codeRefusal(breached: readonly Breached[]): Refusal {
  return refusalFor(breached, "The edit was not made", "Change the code");
}

export function commandRefusal(breached: readonly Breached[]): Refusal {
  return refusalFor(breached, "The command was not run", "Use another command");
}

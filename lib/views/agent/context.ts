// What an agent reads before it works.
import { plural } from "../../base/text.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import type { AgentView } from "../../model/agent_view/mod.ts";
import { checksOf } from "../../model/rule_checks.ts";
import { answeredPart, fitParts, isScoped, recentPart, rejectedPart, rulesPart } from "./lines.ts";

const RECENT_SHOWN = 10;

export interface ContextOptions {
  /** Whether a decision's scope covers the work at hand. Without it, all do. */
  applies?: (decision: Excerpt) => boolean;
  maxTokens?: number;
}

/** The newest decisions that the context does not already list for another reason. */
export function recentOf(view: AgentView, applies?: ContextOptions["applies"]): Excerpt[] {
  return view.recent
    .filter((decision) => !decision.protected && decision.blocker !== "answered")
    .filter(applies ?? (() => true))
    .slice(0, RECENT_SHOWN);
}

function itemJson({ id, record, attributes, signoff, force, verdict }: Excerpt): object {
  const { summary, constraint, tier, type } = record;
  const reach = { scope: attributes.scope, ...checksOf(attributes) };
  return { id, type, tier, summary, constraint, ...reach, signoff, force, verdict };
}

/** The text, and the same items as data. */
export function renderContext(
  view: AgentView,
  { applies, maxTokens = Infinity }: ContextOptions,
): { text: string; json: object } {
  const applying = applies ? view.rules.filter(applies) : view.rules;
  const outOfScope = view.ruleCount - applying.length;
  const [scoped, global] = [applying.filter(isScoped), applying.filter((rule) => !isScoped(rule))];
  const parts = [
    // The budget cuts from the end, so the rules for the named paths come first, or else the global
    // ones.
    rulesPart(applies ? [...scoped, ...global] : [...global, ...scoped]),
    rejectedPart(view.rejected),
    answeredPart(view.answeredBlockers),
    recentPart(recentOf(view, applies)),
  ];
  const { text, kept } = fitParts(parts, maxTokens, (leftOut) => [
    ...applying.length > 0 ? [] : [`No standing constraints${applies ? " for these paths" : ""}.`],
    ...outOfScope > 0 ? [`Out of scope for these paths: ${plural(outOfScope, "rule")}.`] : [],
    ...leftOut
      ? [`Left out: ${leftOut}. \`decisionctl context\` without --max-tokens prints them.`]
      : [],
  ]);
  const named = (value: (index: number) => unknown): object =>
    Object.fromEntries(
      ["rules", "rejected", "answered_blockers", "recent"].map((key, index) => [key, value(index)]),
    );
  return {
    text,
    get json(): object {
      return {
        ...named((index) => kept[index].map(itemJson)),
        out_of_scope: outOfScope,
        left_out: named((index) => parts[index].decisions.length - kept[index].length),
      };
    },
  };
}

// What a hook says to an agent. It states facts: a runtime may take orders in context for an attack.
import { plural, shorten } from "../../base/text.ts";
import type { Background } from "../../model/agent_view/background.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import { asksToAct } from "../../model/agent_view/marks.ts";
import type { AgentView } from "../../model/agent_view/mod.ts";
import { isStandingRule } from "../../model/decision.ts";
import { errorsIn } from "../../model/lines/mod.ts";
import { shortId } from "../../model/lookup/references.ts";
import { inline } from "../shared/escape.ts";
import { stateLabel } from "../shared/labels.ts";
import { backgroundPart, olderNotice } from "./background.ts";
import { gapNotices, recentPart } from "./context.ts";
import {
  answeredPart,
  fitParts,
  type Fitted,
  isScoped,
  itemLine,
  noteOf,
  type Part,
  quoted,
  rejectedPart,
  rulesPart,
  ruleText,
} from "./lines.ts";

/** Under Codex's 2,500 tokens and, at four characters a token at most, Claude Code's 10,000. */
export const HOOK_TOKENS = 2_300;

const LISTED = 20;

export function listing(items: readonly string[]): string {
  const more = items.length > LISTED ? ` and ${items.length - LISTED} more` : "";
  return shorten(inline(items.slice(0, LISTED).join(", ")), 400) + more;
}

/** What holds wherever the agent works. */
export function openingParts(view: AgentView): Part[] {
  return [
    rulesPart(view.rules.filter((rule) => !isScoped(rule))),
    rejectedPart(view.rejected),
    answeredPart(view.answeredBlockers),
  ];
}

/** Scoped rules are cut before rulings here, since each comes again with a file in its scope. */
export function startText(view: AgentView, instructions: string, otherName?: string): Fitted {
  const violations = errorsIn(view.problems).length;
  const parts = [
    ...openingParts(view),
    rulesPart(view.rules.filter(isScoped), "Standing constraints for some paths"),
    recentPart(view),
  ];
  return fitParts(parts, HOOK_TOKENS, (leftOut) => [
    `This repository keeps a decision ledger; ${instructions} says when to run ` +
    "`decisionctl record`.",
    ...otherName ? [`Here \`decisionctl\` is run as \`${listing([otherName])}\`.`] : [],
    ...gapNotices(view),
    ...view.rules.length + view.gaps.length > 0 ? [] : ["It has no standing constraints."],
    ...leftOut
      ? [
        `Left out: ${leftOut}. \`decisionctl context\` prints them. Global rules also come with the ` +
        "next tool calls, and a rule for some paths with the first read or edit there.",
      ]
      : [],
    ...violations > 0
      ? [`This is incomplete: \`decisionctl validate\` lists ${plural(violations, "violation")}.`]
      : [],
  ]);
}

export function owedPart(rules: readonly Excerpt[]): Part {
  return rulesPart(rules, "More standing constraints");
}

export function fileRulesPart(rules: readonly Excerpt[], paths: readonly string[]): Part {
  return rulesPart(rules, `Standing constraints for ${listing(paths)}`);
}

export interface Aside {
  part: Part;
  notices: string[];
}

/** `older` is how many more are tied to those paths. */
export function tiedAside(
  tied: readonly Background[],
  older: number,
  paths: readonly string[],
): Aside {
  return {
    part: backgroundPart(tied, `Decisions about ${listing(paths)}`),
    notices: tied.length > 0 ? olderNotice(older, "why PATH") : [],
  };
}

/** The changes that ask an agent to act. */
export function urgentParts(changed: readonly Excerpt[]): Part[] {
  return [
    rejectedPart(changed.filter(({ force }) => force === "rejected")),
    answeredPart(changed.filter(({ blocker }) => blocker === "answered")),
  ];
}

/** The text of a rule has labels of its own for all but a signature. */
function changeLabel(decision: Excerpt): string | false {
  if (!isStandingRule(decision)) return `(${stateLabel(decision)})`;
  return decision.signoff === "acknowledged" && "(acknowledged)";
}

export function changesPart(changed: readonly Excerpt[]): Part {
  return {
    heading: "New or changed in the decision ledger",
    noun: "change",
    decisions: changed.filter((decision) => !asksToAct(decision)),
    line: (decision) =>
      itemLine(
        decision,
        changeLabel(decision),
        isStandingRule(decision) ? `Binds: ${ruleText(decision)}` : quoted(decision.record.summary),
        noteOf(decision) !== "" && `Note: ${noteOf(decision)}`,
      ),
  };
}

/** `missing` rules did not end: the ledger has lost sight of their records. */
export function endedNotices(ended: readonly string[], missing: readonly string[]): string[] {
  const notice = (lead: string, ids: readonly string[]): string[] =>
    ids.length === 0 ? [] : [`${lead}: ${listing(ids.map(shortId))}.`];
  return [
    ...notice("No longer binding, since retired, superseded or rejected", ended),
    ...notice(
      "Not retired, but no longer in this checkout's ledger. Either the branch changed, or " +
        "`decisionctl validate` names a damaged line",
      missing,
    ),
  ];
}

export function reminder(sensitiveFiles: readonly string[]): string {
  return `This session edited sensitive paths (${listing(sensitiveFiles)}), and no decision has ` +
    "been recorded since it began. Such a change needs a Tier 1 record that names the file: " +
    "`decisionctl record --tier 1 --code-ref FILE …`, with `--once` if it makes no rule. This reminder comes once.";
}

export function updateText(parts: readonly Part[], notices: readonly string[]): Fitted {
  return fitParts(parts, HOOK_TOKENS, (leftOut) => [
    ...notices,
    ...leftOut ? [`Left out: ${leftOut}. \`decisionctl context --paths FILE\` prints them.`] : [],
  ]);
}

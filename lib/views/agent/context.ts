// What an agent reads before it works.
import { inline } from "../shared/escape.ts";
import { gapNotice } from "../../model/rules/inherited.ts";
import { plural } from "../../base/text.ts";
import { type Background, isBackground } from "../../model/agent_view/background.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import type { AgentView } from "../../model/agent_view/mod.ts";
import { checksOf } from "../../model/rules/checks.ts";
import { backgroundPart, olderNotice } from "./background.ts";
import { answeredPart, fitParts, isScoped, type Part, rejectedPart, rulesPart } from "./lines.ts";

const BACKGROUND_SHOWN = 10;

export interface ContextOptions {
  /** Whether a decision's scope covers the work at hand. Without it, all do. */
  applies?: (decision: Excerpt) => boolean;
  /** The decisions that are tied to that work. If there are none, recent ones take their place. */
  tied?: readonly Background[];
  maxTokens?: number;
}

/** The decisions with the latest dates of their own, other than rules and answered blockers. */
export function recentPart(view: AgentView, applies?: ContextOptions["applies"]): Part {
  const recent = view.latest.filter(isBackground).filter(applies ?? (() => true));
  return backgroundPart(recent.slice(0, BACKGROUND_SHOWN), "Recent decisions, for background");
}

export function gapNotices({ gaps }: AgentView): string[] {
  return gaps.map((gap) => inline(`This is incomplete. ${gapNotice(gap)}`));
}

function itemJson(
  {
    id,
    record,
    attributes,
    signoff,
    force,
    verdict,
    grants,
    alias,
    day,
    elsewhere,
    inherited,
    toUndo,
  }: Background,
): object {
  const { summary, constraint, tier, type } = record;
  const waivers = grants?.length ? grants : undefined;
  const reach = { scope: attributes.scope, ...checksOf(attributes), waivers };
  return {
    id,
    alias,
    date: day,
    elsewhere,
    inherited,
    type,
    tier,
    summary,
    constraint,
    ...reach,
    signoff,
    force,
    verdict,
    undo: typeof toUndo === "object"
      ? {
        commits: toUndo.commits,
        uncommitted: toUndo.uncommitted,
        files: toUndo.paths,
        file_count: toUndo.fileCount,
        shared: toUndo.isShared,
        guessed: toUndo.isGuess,
      }
      : undefined,
  };
}

/** The text, and the same items as data. */
export function renderContext(
  view: AgentView,
  { applies, tied = [], maxTokens = Infinity }: ContextOptions,
): { text: string; json: object; told: Excerpt[] } {
  const applying = applies ? view.rules.filter(applies) : view.rules;
  const outOfScope = view.ruleCount - applying.length;
  const [scoped, global] = [applying.filter(isScoped), applying.filter((rule) => !isScoped(rule))];
  const isTied = tied.length > 0;
  const background = isTied
    ? backgroundPart(tied.slice(0, BACKGROUND_SHOWN), "Decisions about these paths")
    : recentPart(view, applies);
  const unlisted = (isTied ? tied.length : view.backgroundCount) - background.decisions.length;
  const parts = [
    // The budget cuts from the end, so the rules for the named paths come first, or else the global
    // ones.
    rulesPart(applies ? [...scoped, ...global] : [...global, ...scoped]),
    rejectedPart(view.rejected),
    answeredPart(view.answeredBlockers),
    background,
  ];
  const { text, kept } = fitParts(parts, maxTokens, (leftOut) => [
    ...gapNotices(view),
    ...applying.length + view.gaps.length > 0
      ? []
      : [`No standing constraints${applies ? " for these paths" : ""}.`],
    ...outOfScope > 0 ? [`Out of scope for these paths: ${plural(outOfScope, "rule")}.`] : [],
    ...olderNotice(unlisted, isTied ? "why PATH" : "list"),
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
    told: kept.flat(),
    get json(): object {
      return {
        ...named((index) => kept[index].map(itemJson)),
        recent_tied_to_paths: isTied,
        unlisted,
        unread_sources: view.gaps.length > 0 ? view.gaps : undefined,
        out_of_scope: outOfScope,
        left_out: named((index) => parts[index].decisions.length - kept[index].length),
      };
    },
  };
}

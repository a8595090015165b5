// All that `context`, the hooks and `record` read. It stays small however long the history is.
import type { Topic } from "../backlog/topics.ts";
import { isLive, isStandingRule, needsUndo, newestFirst, oldestFirst } from "../decision.ts";
import type { Problem } from "../lines/mod.ts";
import { select, type Snapshot } from "../snapshot.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";

const RECENT_COUNT = 100;

/** A decision in more than one list is the same object in each. */
export interface AgentView {
  /** Oldest first, as are the next two. */
  rules: Excerpt[];
  rejected: Excerpt[];
  answeredBlockers: Excerpt[];
  /** The live ones among the newest records, newest first. */
  recent: Excerpt[];
  ruledOut: Topic[];
  problems: Problem[];
  /** Of all the rules, where `rules` has only the wanted ones. */
  ruleCount: number;
}

/** The rules that a reader needs. It may be given others too. */
export type Wanted =
  | { scopes(scope: readonly string[] | undefined): boolean }
  | { like: { summary: string; constraint?: string } };

/** What a view is made from. More can be added to it. */
export interface ViewParts extends Omit<AgentView, "recent" | "ruleCount"> {
  /** The newest records, live or not. */
  newest: Excerpt[];
}

export function viewParts(snapshot: Snapshot): ViewParts {
  const oldest = (test: Parameters<typeof select>[1]): Excerpt[] =>
    select(snapshot, test).sort(oldestFirst).map(excerptOf);
  return {
    rules: oldest(isStandingRule),
    rejected: oldest(needsUndo),
    answeredBlockers: oldest(({ blocker }) => blocker === "answered"),
    newest: [...snapshot.decisions.values()].sort(newestFirst).slice(0, RECENT_COUNT).map(
      excerptOf,
    ),
    ruledOut: [...snapshot.topics.values()].filter((topic) => topic.status === "ruled_out"),
    problems: snapshot.problems.filter(({ severity }) => severity === "error"),
  };
}

/** With decisions that are new, and that have no link to any other and no verdict. */
export function withFreshDecisions(parts: ViewParts, fresh: readonly Excerpt[]): ViewParts {
  return {
    ...parts,
    rules: [...parts.rules, ...fresh.filter(isStandingRule)].sort(oldestFirst),
    newest: [...fresh, ...parts.newest].sort(newestFirst).slice(0, RECENT_COUNT),
  };
}

export function agentView({ newest, ...parts }: ViewParts): AgentView {
  const others = [...parts.rejected, ...parts.answeredBlockers, ...newest];
  const one = new Map(others.map((excerpt) => [excerpt.id, excerpt]));
  const shared = (excerpts: Excerpt[]): Excerpt[] =>
    excerpts.map((excerpt) => one.get(excerpt.id) ?? excerpt);
  return {
    ...parts,
    rules: shared(parts.rules),
    rejected: shared(parts.rejected),
    answeredBlockers: shared(parts.answeredBlockers),
    recent: newest.filter(isLive),
    ruleCount: parts.rules.length,
  };
}

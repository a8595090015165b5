// All that `context`, the hooks and `record` read. It stays small however long the history is.
import { isLive, isStandingRule, needsUndo, newestFirst, oldestFirst } from "./decision.ts";
import { type Gist, gistOf } from "./gist.ts";
import type { Problem } from "./lines.ts";
import { select, type Snapshot } from "./snapshot.ts";
import type { Topic } from "./topics.ts";

const RECENT_COUNT = 100;

/** A decision in more than one list is the same object in each. */
export interface AgentView {
  /** Oldest first, as are the next two. */
  rules: Gist[];
  rejected: Gist[];
  answeredBlockers: Gist[];
  /** The live ones among the newest records, newest first. */
  recent: Gist[];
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
  newest: Gist[];
}

export function viewParts(snapshot: Snapshot): ViewParts {
  const oldest = (test: Parameters<typeof select>[1]): Gist[] =>
    select(snapshot, test).sort(oldestFirst).map(gistOf);
  return {
    rules: oldest(isStandingRule),
    rejected: oldest(needsUndo),
    answeredBlockers: oldest(({ blocker }) => blocker === "answered"),
    newest: [...snapshot.decisions.values()].sort(newestFirst).slice(0, RECENT_COUNT).map(gistOf),
    ruledOut: [...snapshot.topics.values()].filter((topic) => topic.status === "ruled_out"),
    problems: snapshot.problems.filter(({ severity }) => severity === "error"),
  };
}

/** With decisions that are new, and that have no link to any other and no verdict. */
export function withFreshDecisions(parts: ViewParts, fresh: readonly Gist[]): ViewParts {
  return {
    ...parts,
    rules: [...parts.rules, ...fresh.filter(isStandingRule)].sort(oldestFirst),
    newest: [...fresh, ...parts.newest].sort(newestFirst).slice(0, RECENT_COUNT),
  };
}

export function agentView({ newest, ...parts }: ViewParts): AgentView {
  const others = [...parts.rejected, ...parts.answeredBlockers, ...newest];
  const one = new Map(others.map((gist) => [gist.id, gist]));
  const shared = (gists: Gist[]): Gist[] => gists.map((gist) => one.get(gist.id) ?? gist);
  return {
    ...parts,
    rules: shared(parts.rules),
    rejected: shared(parts.rejected),
    answeredBlockers: shared(parts.answeredBlockers),
    recent: newest.filter(isLive),
    ruleCount: parts.rules.length,
  };
}

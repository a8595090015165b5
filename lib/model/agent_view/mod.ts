// All that `context`, the hooks and `record` read.
import type { Topic } from "../backlog/topics.ts";
import {
  type Decision,
  isLive,
  isStandingRule,
  needsUndo,
  newestFirst,
  oldestFirst,
} from "../decision.ts";
import type { Problem } from "../lines/mod.ts";
import { select, type Snapshot } from "../snapshot.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";

const RECENT_COUNT = 100;

/** The lists that every reader gets whole. They stay short however large the ledger is. */
export interface ShortLists {
  /** Those that await an undo. Oldest first, as is the next. */
  rejected: Excerpt[];
  answeredBlockers: Excerpt[];
  /** The newest records, live or not, newest first. */
  newest: Excerpt[];
  ruledOut: Topic[];
}

export interface AgentView extends Omit<ShortLists, "newest"> {
  /** The wanted rules, oldest first. */
  rules: Excerpt[];
  /** Of all the rules. */
  ruleCount: number;
  /** Rejected decisions, undone or not, for a reader that wants what is like a record. */
  turnedDown: Excerpt[];
  /** The live ones among the newest records, newest first. */
  recent: Excerpt[];
  problems: Problem[];
}

/** The rules that a reader needs. It may be given others too. */
export type Wanted =
  | { scopes(scope: readonly string[] | undefined): boolean }
  | { like: { summary: string; constraint?: string } };

/** Whether a reader may look it up by ID, path or word: it is or was a rule, or it was rejected. */
export function isNotable(decision: Pick<Excerpt, "protected" | "force">): boolean {
  return decision.protected || decision.force === "rejected";
}

export function notableIn(snapshot: Snapshot): Excerpt[] {
  return select(snapshot, isNotable).map(excerptOf);
}

export function shortListsOf(snapshot: Snapshot): ShortLists {
  const oldest = (test: (decision: Decision) => boolean): Excerpt[] =>
    select(snapshot, test).sort(oldestFirst).map(excerptOf);
  return {
    rejected: oldest(needsUndo),
    answeredBlockers: oldest(({ blocker }) => blocker === "answered"),
    newest: select(snapshot, () => true).sort(newestFirst).slice(0, RECENT_COUNT).map(excerptOf),
    ruledOut: [...snapshot.topics.values()].filter((topic) => topic.status === "ruled_out"),
  };
}

/** With the decisions that have those IDs as `part` gives them. Topics stay as they are. */
export function updateShortLists(
  lists: ShortLists,
  ids: ReadonlySet<string>,
  part: Snapshot,
): ShortLists {
  const fresh = shortListsOf(part);
  const merged = (name: Exclude<keyof ShortLists, "ruledOut">): Excerpt[] =>
    lists[name].filter(({ id }) => !ids.has(id)).concat(fresh[name]);
  return {
    rejected: merged("rejected").sort(oldestFirst),
    answeredBlockers: merged("answeredBlockers").sort(oldestFirst),
    newest: merged("newest").sort(newestFirst).slice(0, RECENT_COUNT),
    ruledOut: lists.ruledOut,
  };
}

/** `notable` holds at least the wanted decisions. */
export function agentView(
  { newest, ...lists }: ShortLists,
  notable: readonly Excerpt[],
  ruleCount: number,
): AgentView {
  return {
    ...lists,
    rules: notable.filter(isStandingRule).sort(oldestFirst),
    ruleCount,
    turnedDown: notable.filter(({ force }) => force === "rejected").sort(oldestFirst),
    recent: newest.filter(isLive),
    problems: [],
  };
}

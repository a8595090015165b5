// The ordered lists that views take from a snapshot.
import {
  type Decision,
  isLive,
  isOpen,
  isStandingRule,
  needsUndo,
  newestFirst,
  oldestFirst,
} from "./decision.ts";
import type { Problem } from "./lines.ts";
import { inQueueOrder } from "./queue.ts";
import { select, type Snapshot } from "./snapshot.ts";
import type { Topic } from "./topics.ts";

/** What waits for a person, most pressing first. A chain is here once, as its end. */
export function reviewQueue(snapshot: Snapshot): Decision[] {
  return select(snapshot, isOpen).sort(inQueueOrder);
}

export function standingRules(snapshot: Snapshot): Decision[] {
  return select(snapshot, isStandingRule).sort(oldestFirst);
}

export const RECENT_COUNT = 100;

/** All that `context`, the hooks and `record` read. It is small however long the history is. */
export interface AgentView {
  /** Oldest first, as are the next two. */
  rules: Decision[];
  rejected: Decision[];
  answeredBlockers: Decision[];
  /** The live ones among the newest records, newest first. */
  recent: Decision[];
  ruledOut: Topic[];
  problems: Problem[];
}

export function agentView(snapshot: Snapshot): AgentView {
  return {
    rules: standingRules(snapshot),
    rejected: select(snapshot, needsUndo).sort(oldestFirst),
    answeredBlockers: select(snapshot, ({ blocker }) => blocker === "answered").sort(oldestFirst),
    recent: [...snapshot.decisions.values()].sort(newestFirst).slice(0, RECENT_COUNT).filter(
      isLive,
    ),
    ruledOut: [...snapshot.topics.values()].filter((topic) => topic.status === "ruled_out"),
    problems: snapshot.problems,
  };
}

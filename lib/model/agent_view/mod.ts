// All that `context`, the hooks and `record` read.
import { type Gap } from "../rules/inherited.ts";
import type { CheckKind } from "../../check_kinds/mod.ts";
import type { Topic } from "../backlog/topics.ts";
import { type Decision, isLive, isStandingRule, newestFirst, oldestFirst } from "../decision.ts";
import { keepsChecks } from "../rules/enforcement.ts";
import type { Problem } from "../lines/mod.ts";
import { covers, type NamedPath } from "../paths/governing.ts";
import { isOpenRejection } from "../verdicts/rejections.ts";
import { select, type Snapshot } from "../snapshot.ts";
import { dayOf } from "../lookup/subjects.ts";
import {
  type Background,
  backgroundOf,
  isBackground,
  latestDayFirst,
  type Link,
} from "./background.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";

const RECENT_COUNT = 100;
/** More than are shown, since some will have ended. */
const LATEST_COUNT = 40;

/** The lists that every reader gets whole. They stay short however large the ledger is. */
export interface ShortLists {
  /** The rejections that nothing has superseded. Both lists are oldest first. */
  rejected: Excerpt[];
  answeredBlockers: Excerpt[];
  /** This branch's newest records, live or not, newest first. */
  newest: Excerpt[];
  /** The unprotected ones with the latest dates of their own, live or not, latest first. */
  latest: Background[];
  /** How many decisions are background. */
  backgroundCount: number;
  ruledOut: Topic[];
  /** The extended ledgers that could not be read whole. */
  gaps: readonly Gap[];
}

export interface AgentView extends Omit<ShortLists, "newest"> {
  /** The wanted rules, oldest first. */
  rules: Excerpt[];
  /** For a reader that wants rules by scope: the superseded rules whose checks still hold. */
  keepingChecks: Excerpt[];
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
  | { scopes(scope: readonly string[] | undefined, kinds: readonly CheckKind[]): boolean }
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
    rejected: oldest(isOpenRejection),
    answeredBlockers: oldest(({ blocker }) => blocker === "answered"),
    newest: select(snapshot, ({ elsewhere, inherited }) => !elsewhere && !inherited).sort(
      newestFirst,
    ).slice(0, RECENT_COUNT)
      .map(excerptOf),
    latest: select(snapshot, (decision) => !decision.protected && !decision.elsewhere)
      .map((decision) => ({ id: decision.id, record: decision.record, day: dayOf(decision) }))
      .sort(latestDayFirst).slice(0, LATEST_COUNT)
      .map(({ id }) => backgroundOf(snapshot.decisions.get(id)!)),
    backgroundCount: select(snapshot, isBackground).length,
    ruledOut: [...snapshot.topics.values()].filter((topic) => topic.status === "ruled_out"),
    gaps: snapshot.inheritance.gaps,
  };
}

/** With the decisions that have those IDs as `part` gives them, and not as `before` did. Topics stay as they are. */
export function updateShortLists(
  lists: ShortLists,
  ids: ReadonlySet<string>,
  part: Snapshot,
  before: Snapshot,
): ShortLists {
  const fresh = shortListsOf(part);
  const merged = (name: "rejected" | "answeredBlockers" | "newest" | "latest"): Background[] =>
    lists[name].filter(({ id }) => !ids.has(id)).concat(fresh[name]);
  return {
    rejected: merged("rejected").sort(oldestFirst),
    answeredBlockers: merged("answeredBlockers").sort(oldestFirst),
    newest: merged("newest").sort(newestFirst).slice(0, RECENT_COUNT),
    latest: merged("latest").sort(latestDayFirst).slice(0, LATEST_COUNT),
    backgroundCount: lists.backgroundCount + fresh.backgroundCount -
      select(before, isBackground).length,
    ruledOut: lists.ruledOut,
    gaps: lists.gaps,
  };
}

/** The background decisions that the links tie to any of the paths, latest first. */
export function tiedBy(links: readonly Link[], targets: readonly NamedPath[]): Background[] {
  const tied = links.filter(({ globs }) => targets.some((target) => covers(globs, target)));
  return [...new Map(tied.map(({ decision }) => [decision.id, decision])).values()]
    .sort(latestDayFirst);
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
    keepingChecks: notable.filter(keepsChecks).sort(oldestFirst),
    ruleCount,
    turnedDown: notable.filter(({ force }) => force === "rejected").sort(oldestFirst),
    recent: newest.filter(isLive),
    problems: [],
  };
}

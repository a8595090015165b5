// What has happened in the ledger since some earlier state of it.
import type { Ruling } from "../../../schema/events.ts";
import type { AdvisorReview } from "../../../schema/sidecars.ts";
import { fingerprint } from "../../base/hash.ts";
import type { Topic } from "../backlog/topics.ts";
import {
  type Decision,
  isStandingRule,
  oldestFirst,
  type SetAside,
  waitingOn,
} from "../decision.ts";
import type { LedgerFile } from "../lines/mod.ts";
import { linkedWith } from "../lines/extract.ts";
import { isSignature } from "../lines/mentions.ts";
import { rulingIdsIn, rulingsOn } from "../worktrees/verdict_lines.ts";
import { chronologically } from "../replay.ts";
import { checksOf } from "../rules/checks.ts";
import { deriveSnapshot, type Snapshot } from "../snapshot.ts";

/** A record, an event or a ruling. A line of acks.jsonl counts as the ruling that it would be. */
export interface DatedLine {
  id: string;
  ts: string;
}

/** How far back the first news goes. */
export const FIRST_NEWS_DAYS = 7;

/** Something that speaks against a decision. */
export interface Warning {
  kind: "fired" | "challenged" | "flagged";
  decision: Decision;
  ts: string;
  by?: string;
  text: string;
}

/** All oldest first. */
export interface Activity {
  decisions: Decision[];
  verdicts: { ruling: Ruling; decision: Decision }[];
  /** Verdicts that count once another reviewer gives them too. */
  waiting: { ruling: Ruling; decision: Decision; aside: SetAside }[];
  began: Decision[];
  /** Rules whose scope, checks or waivers are not what they were. */
  changed: { before: Decision; now: Decision }[];
  ended: Decision[];
  warnings: Warning[];
  /** Those that were raised or changed. */
  topics: Topic[];
}

/** Each line's ID and time, or `undefined` for briefings, which have no time and change no rule. */
function entriesOf(file: LedgerFile): DatedLine[] | undefined {
  if (file.kind === "briefings") return undefined;
  if (file.kind === "advisor_reviews") return file.lines.map(({ value }) => asDated(value));
  if (file.kind !== "acks") return file.lines.map(({ value }) => value);
  const ids = rulingIdsIn(file);
  return file.lines.map(({ value }, at) => ({ id: ids[at], ts: value.ack_ts }));
}

/** An advisor's review has only its decision's ID. */
function asDated({ id, ts, verdict, note }: AdvisorReview): DatedLine {
  return { id: `A-${fingerprint(JSON.stringify([id, ts, verdict, note]))}`, ts };
}

/** Every line that can be news. */
export function linesOf({ files }: Snapshot): DatedLine[] {
  return files.flatMap((file) => entriesOf(file) ?? []);
}

/** Enough of an ID to remember. Its first letter tells a record from the event that shares its digits. */
export function keyOf({ id }: DatedLine): string {
  return id[0] + id.slice(-12);
}

function warningsOn(decision: Decision, isNew: (entry: DatedLine) => boolean): Warning[] {
  const { advisor, history } = decision;
  const warnings: Warning[] = [];
  for (const entry of history) {
    const { ts, by } = entry;
    if (entry.kind === "fire" && isNew(entry)) {
      warnings.push({ kind: "fired", decision, ts, by, text: entry.reason });
    } else if (entry.kind === "evidence" && entry.stance !== "supports" && isNew(entry)) {
      warnings.push({ kind: "challenged", decision, ts, by, text: entry.text });
    }
  }
  if (advisor?.verdict === "needs_attention" && isNew(asDated(advisor))) {
    warnings.push({ kind: "flagged", decision, ts: advisor.ts, text: advisor.note });
  }
  return warnings;
}

function reachOf({ attributes, grants = [] }: Decision): string {
  return JSON.stringify([attributes.scope ?? [], checksOf(attributes), grants]);
}

/** The ID of the decision that a line is about, if it is about one. */
function subjectOf(value: LedgerFile["lines"][number]["value"]): string | undefined {
  return "on" in value ? value.on : "kind" in value ? undefined : value.id;
}

/**
 * Gives a decision as it was without the new lines. Only the decisions linked to those lines are
 * derived again. A signature may be later than its verdicts, so each one stays.
 */
function stateBefore(
  { files, trust }: Snapshot,
  all: readonly Decision[],
  isNew: (entry: DatedLine) => boolean,
): (decision: Decision) => Decision | undefined {
  const fresh = new Set(files.flatMap((file) => {
    const entries = entriesOf(file);
    return file.lines.filter(({ value }, at) =>
      entries && isNew(entries[at]) && !isSignature(value)
    );
  }));
  const touched = new Set(Array.from(fresh, ({ value }) => subjectOf(value)));
  const idsOf = ({ id, duplicates = [] }: Decision): string[] => [id, ...duplicates];
  const linked = linkedWith(all.filter((one) => idsOf(one).some((id) => touched.has(id))));
  const wanted = new Set([undefined, ...[...linked].flatMap(idsOf)]);
  const earlier = files.map((file) => {
    const lines = file.lines.filter((line) =>
      !fresh.has(line) && wanted.has(subjectOf(line.value))
    );
    return { ...file, lines } as LedgerFile;
  });
  const { decisions } = deriveSnapshot(earlier, trust);
  return (decision) => linked.has(decision) ? decisions.get(decision.id) : decision;
}

export function activityIn(snapshot: Snapshot, isNew: (entry: DatedLine) => boolean): Activity {
  const all = [...snapshot.decisions.values(), ...snapshot.dormant].sort(oldestFirst);
  const earlier = stateBefore(snapshot, all, isNew);
  const binds = (decision: Decision): boolean =>
    snapshot.decisions.has(decision.id) && isStandingRule(decision);
  const bound = (decision: Decision): boolean => {
    const before = earlier(decision);
    return before === decision ? binds(decision) : !!before && isStandingRule(before);
  };
  return {
    decisions: all.filter(({ id, record }) => isNew(record) && snapshot.decisions.has(id)),
    verdicts: all
      .flatMap((decision) =>
        rulingsOn(decision).filter(isNew).map((ruling) => ({ ruling, decision }))
      )
      .sort((a, b) => chronologically(a.ruling, b.ruling)),
    waiting: all
      .flatMap((decision) =>
        waitingOn(decision).map((aside) => ({ ruling: aside.verdict as Ruling, decision, aside }))
      )
      .filter(({ ruling }) => isNew(ruling)).sort((a, b) => chronologically(a.ruling, b.ruling)),
    began: all.filter((decision) => binds(decision) && !bound(decision)),
    changed: all.filter((decision) => binds(decision) && bound(decision))
      .map((now) => ({ before: earlier(now)!, now }))
      .filter(({ before, now }) => before !== now && reachOf(before) !== reachOf(now)),
    ended: all.filter((decision) => !binds(decision) && bound(decision)),
    warnings: all.flatMap((decision) => warningsOn(decision, isNew))
      .sort((a, b) => Date.parse(a.ts) - Date.parse(b.ts)),
    topics: [...snapshot.topics.values()].filter(({ history }) => history.some(isNew)),
  };
}

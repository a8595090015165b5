// What has happened in the ledger since some earlier state of it.
import type { Ruling } from "../../../schema/events.ts";
import {
  type Decision,
  isStandingRule,
  oldestFirst,
  type SetAside,
  waitingOn,
} from "../decision.ts";
import type { LedgerFile } from "../lines/mod.ts";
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
}

/**
 * An entry for each line, or `undefined` for a file whose lines have no time and change no rule.
 */
export function entriesOf(file: LedgerFile): DatedLine[] | undefined {
  if (file.kind === "briefings" || file.kind === "advisor_reviews") return undefined;
  if (file.kind !== "acks") return file.lines.map(({ value }) => value);
  const ids = rulingIdsIn(file);
  return file.lines.map(({ value }, at) => ({ id: ids[at], ts: value.ack_ts }));
}

function reachOf({ attributes, grants = [] }: Decision): string {
  return JSON.stringify([attributes.scope ?? [], checksOf(attributes), grants]);
}

/** The earlier state is that of the lines that are not new. A signature may be later than its verdicts. */
export function activityIn(snapshot: Snapshot, isNew: (entry: DatedLine) => boolean): Activity {
  const earlier = deriveSnapshot(
    snapshot.files.map((file) => {
      const entries = entriesOf(file);
      return {
        ...file,
        lines: file.lines.filter(({ value }, at) =>
          !entries || isSignature(value) || !isNew(entries[at])
        ),
      } as LedgerFile;
    }),
    snapshot.trust,
    snapshot.inheritance,
  ).decisions;
  const all = [...snapshot.decisions.values(), ...snapshot.dormant].sort(oldestFirst);
  const binds = (decision: Decision): boolean =>
    snapshot.decisions.has(decision.id) && isStandingRule(decision);
  const bound = ({ id }: Decision): boolean => earlier.has(id) && isStandingRule(earlier.get(id)!);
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
      .map((now) => ({ before: earlier.get(now.id)!, now }))
      .filter(({ before, now }) => reachOf(before) !== reachOf(now)),
    ended: all.filter((decision) => !binds(decision) && bound(decision)),
  };
}

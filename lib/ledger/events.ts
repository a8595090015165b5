// Stamps and stores events and rulings.
import { requireOwnRule } from "../model/rules/inherited.ts";
import { STAND_IN } from "../../schema/constants.ts";
import { type Draft, eventSchema, type LedgerEvent } from "../../schema/events.ts";
import { formatDay, formatTime } from "../base/text.ts";
import { EVENTS, RULINGS } from "../model/layout.ts";
import { checked } from "../model/lines/violations.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { findSubject, isDecision } from "../model/lookup/subjects.ts";
import type { Host } from "../store/host.ts";
import type { Ledger } from "../store/ledger.ts";
import { changeState } from "../store/read_state.ts";
import { toLines, type Writer } from "../store/write/writer.ts";
import { requireRunId } from "./record/runs.ts";

/** Who gave a verdict, when no name is given. */
export const A_PERSON = "human";

/** Who adds an event. With `run` it joins that run's other events. */
export interface Author {
  by: string;
  run?: string;
}

/** Now, or a second after the last of `earlier` if that is later: clocks disagree, and seconds tie. */
function timeAfter(host: Host, earlier: readonly { ts: string }[]): string {
  return formatTime(
    earlier.reduce((time, { ts }) => Math.max(time, Date.parse(ts) + 1000), host.now().getTime()),
  );
}

const CLOCK_SKEW_MS = 5 * 60_000;

/** Without lines from a clock that is plainly wrong, which would pass its error on. */
export function notFarAhead(host: Host, lines: readonly { ts: string }[]): { ts: string }[] {
  return lines.filter(({ ts }) => Date.parse(ts) <= host.now().getTime() + CLOCK_SKEW_MS);
}

export function stamp<Body extends object>(
  host: Host,
  draft: Body,
  earlier: readonly { ts: string }[],
): Body & { v: 1; id: string; ts: string } {
  return { v: 1, id: `E-${host.randomHex(32)}`, ts: timeAfter(host, earlier), ...draft };
}

export function newTopicId(host: Host): string {
  return `T-${host.randomHex(32)}`;
}

/** A name that no other branch has, so that two never append to one file. */
function freshPath(host: Host, folder: string): string {
  return `${folder}/${formatDay(host.now())}-${host.randomHex(16)}.jsonl`;
}

export function eventsPath(host: Host, run?: string): string {
  if (run === undefined) return freshPath(host, EVENTS);
  requireRunId(run);
  return `${EVENTS}/${run}.jsonl`;
}

export function rulingsPath(host: Host): string {
  return freshPath(host, RULINGS);
}

const LATEST_WINS = ["annotate", "topic"];

/** Checks and stores events, for a caller that holds the lock. Each comes after its subject's others. */
export function writeEvents(
  { host }: Ledger,
  writer: Writer,
  snapshot: Snapshot,
  drafts: readonly Draft<LedgerEvent>[],
  run?: string,
): LedgerEvent[] {
  const latest = new Map<string | undefined, LedgerEvent>();
  const events = drafts.map((draft) => {
    const on = "on" in draft ? draft.on : undefined;
    const subject = findSubject(snapshot, on);
    if (subject && isDecision(subject)) requireOwnRule(subject);
    const history = on && latest.has(on) ? [latest.get(on)!] : subject?.history ?? [];
    // Of two that set the same thing the later wins, so it must follow those at any cost.
    const rivals = history.filter(({ kind }) => kind === draft.kind && LATEST_WINS.includes(kind));
    const earlier = [...notFarAhead(host, history), ...rivals];
    const event = checked(eventSchema, stamp(host, draft, earlier), "the entry");
    latest.set(on, event);
    return event;
  });
  writer.append(eventsPath(host, run), events);
  return events;
}

/** Refuses, before the lock, what could not be stored as an event on any decision. */
export function requireEvent(said: object): void {
  const { event: id, ts, decision: on } = STAND_IN;
  toLines([checked(eventSchema, { v: 1, id, ts, on, ...said }, "the entry")]);
}

/** Adds the events that `draft` makes of the ledger as it stands under the lock. */
export async function addEvents(
  ledger: Ledger,
  command: string,
  run: string | undefined,
  draft: (snapshot: Snapshot) => Draft<LedgerEvent>[],
): Promise<LedgerEvent[]> {
  if (run !== undefined) requireRunId(run);
  return await changeState(ledger, command, { delivered: true }, (writer, { snapshot }) => {
    return writeEvents(ledger, writer, snapshot, draft(snapshot), run);
  });
}

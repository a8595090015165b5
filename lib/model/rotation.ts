// Which segments the digest moves. Moving one never changes what binds.
import { type Decision, isOpen } from "./decision.ts";
import { activePath, archivePath, dayOfRun } from "./layout.ts";
import type { Segment, Snapshot } from "./snapshot.ts";
import { compareText } from "./text.ts";

export interface Move {
  from: string;
  to: string;
  reason: "closed" | "budget" | "needs_person" | "newest";
}

export interface RotationPlan {
  moves: Move[];
  /** Moves that are not made, because another file is in the way. */
  blocked: Move[];
}

const KEPT_ACTIVE = 2;
/** How long an empty run waits for its first record, by the times of the other runs. */
const EMPTY_RUN_WAIT_MS = 30 * 24 * 60 * 60 * 1000;

function needsPerson(segment: Segment): boolean {
  return segment.decisions.some((decision) => isOpen(decision) || awaitsChain(decision));
}

/** Superseded by a record that is itself still waiting. */
function awaitsChain(decision: Decision): boolean {
  return !decision.closed && decision.protected;
}

function newestTime({ decisions, run }: Segment): string {
  return decisions.reduce((latest, { record }) => record.ts > latest ? record.ts : latest, "") ||
    (dayOfRun(run) ?? "");
}

function oldestFirst(segments: Segment[]): Segment[] {
  return segments.map((segment) => ({ segment, time: newestTime(segment) }))
    .sort((a, b) => compareText(a.time, b.time) || compareText(a.segment.run, b.segment.run))
    .map(({ segment }) => segment);
}

/** git cannot follow an empty file that moves, so the branch that fills it would conflict. */
function awaitsRecords(segment: Segment, newest: Segment): boolean {
  return segment.decisions.length === 0 &&
    Date.parse(newestTime(newest)) - Date.parse(newestTime(segment)) < EMPTY_RUN_WAIT_MS;
}

/** Archived segments that later records have made one of the newest, ahead of an active one. */
function grownInArchive(byAge: Segment[], active: Set<Segment>): Segment[] {
  const oldestActive = byAge.findIndex((segment) => active.has(segment));
  if (oldestActive < 0) return [];
  return byAge.slice(oldestActive).slice(-KEPT_ACTIVE).filter((segment) =>
    !active.has(segment) && new Set(segment.decisions.map(({ record }) => record.ts)).size > 1
  );
}

/** `overBudget` says whether these active decisions are too many for ledger.tsv. */
export function planRotation(
  snapshot: Snapshot,
  overBudget: (active: Decision[]) => boolean,
): RotationPlan {
  const moves = new Map<Segment, Move>();
  const blocked: Move[] = [];
  const taken = new Set(snapshot.segments.map((segment) => segment.path));
  const active = new Set(snapshot.segments.filter((segment) => !segment.archived));

  function move(segment: Segment, reason: Move["reason"]): void {
    const to = (segment.archived ? activePath : archivePath)(segment.run);
    const step = { from: segment.path, to, reason };
    // A segment that would come back and go again stays where it is.
    if (!moves.delete(segment)) {
      if (taken.has(to)) return void blocked.push(step);
      moves.set(segment, step);
      taken.add(to);
    }
    if (!active.delete(segment)) active.add(segment);
  }

  // git merges a branch's new lines into a file that another branch archived, without a conflict.
  const all = oldestFirst(snapshot.segments);
  for (const segment of snapshot.segments) {
    if (segment.archived && needsPerson(segment)) move(segment, "needs_person");
  }
  for (const segment of grownInArchive(all, active)) move(segment, "newest");

  const byAge = all.filter((segment) => active.has(segment));
  const mayGo = (segment: Segment): boolean =>
    !needsPerson(segment) && !awaitsRecords(segment, all.at(-1)!);
  for (const segment of byAge.slice(0, -KEPT_ACTIVE).filter(mayGo)) move(segment, "closed");
  for (const segment of byAge.slice(-KEPT_ACTIVE, -1).filter(mayGo)) {
    if (overBudget([...active].flatMap(({ decisions }) => decisions))) move(segment, "budget");
  }
  return { moves: [...moves.values()], blocked };
}

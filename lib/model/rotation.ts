// Which segments the digest moves. Moving one never changes what binds.
import { type Decision, isOpen } from "./decision.ts";
import { activePath, archivePath, dayOfRun } from "./layout.ts";
import type { Segment, Snapshot } from "./snapshot.ts";
import { compareText } from "./text.ts";

export interface Move {
  from: string;
  to: string;
  reason: "closed" | "budget" | "needs_person";
}

export interface RotationPlan {
  moves: Move[];
  /** Moves that are not made, because another file is in the way. */
  blocked: Move[];
}

const KEPT_ACTIVE = 2;

function needsPerson(segment: Segment): boolean {
  return segment.decisions.some((decision) => isOpen(decision) || awaitsChain(decision));
}

/** Superseded by a record that is itself still waiting. */
function awaitsChain(decision: Decision): boolean {
  return !decision.closed && decision.protected;
}

function oldestFirst(segments: Segment[]): Segment[] {
  const newestTime = (segment: Segment): string =>
    segment.decisions.reduce((latest, { record }) => record.ts > latest ? record.ts : latest, "") ||
    (dayOfRun(segment.run) ?? "");
  return segments.map((segment) => ({ segment, time: newestTime(segment) }))
    .sort((a, b) => compareText(a.time, b.time) || compareText(a.segment.run, b.segment.run))
    .map(({ segment }) => segment);
}

/** `overBudget` says whether these active decisions are too many for ledger.tsv. */
export function planRotation(
  snapshot: Snapshot,
  overBudget: (active: Decision[]) => boolean,
): RotationPlan {
  const plan: RotationPlan = { moves: [], blocked: [] };
  const taken = new Set(snapshot.segments.map((segment) => segment.path));
  const active = new Set(snapshot.segments.filter((segment) => !segment.archived));

  function move(segment: Segment, reason: Move["reason"]): void {
    const to = (segment.archived ? activePath : archivePath)(segment.run);
    const step = { from: segment.path, to, reason };
    if (taken.has(to)) return void plan.blocked.push(step);
    plan.moves.push(step);
    taken.add(to);
    if (!active.delete(segment)) active.add(segment);
  }

  // git merges a branch's new lines into a file that another branch archived, without a conflict.
  for (const segment of snapshot.segments) {
    if (segment.archived && needsPerson(segment)) move(segment, "needs_person");
  }
  const byAge = oldestFirst([...active]);
  for (const segment of byAge.slice(0, -KEPT_ACTIVE)) {
    if (!needsPerson(segment)) move(segment, "closed");
  }
  for (const segment of byAge.slice(-KEPT_ACTIVE, -1)) {
    if (needsPerson(segment)) continue;
    if (overBudget([...active].flatMap(({ decisions }) => decisions))) move(segment, "budget");
  }
  return plan;
}

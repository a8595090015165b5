// Which segments `generate` moves. Moving one never changes what binds.
import { compareText } from "../base/text.ts";
import { type Decision, isOpen } from "./decision.ts";
import { activePath, archivePath, dayOfRun } from "./layout.ts";
import type { Segment, Snapshot } from "./snapshot.ts";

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

/** The lines of work that a move here may be merged with. Times are written as in records. */
export interface Forks {
  /** When this checkout's side branch was made. The main branch has none. */
  own?: string;
  /** The same for each other side branch, or `undefined` where they are out of reach. */
  others?: string[];
  /** Whether there is any other branch, worktree or remote. */
  isShared: boolean;
  /** No age could be read, so any branch may have been made at any time. */
  isUnknown?: boolean;
  /** The active segments of the other worktrees that are within reach. */
  activeElsewhere?: ReadonlySet<string>;
}

const KEPT_ACTIVE = 2;
const DAY_MS = 24 * 60 * 60 * 1000;
/** After so many days with no record, a run is taken to be finished on other branches too. */
const IN_USE_DAYS = 7;
/** The longest that a move waits, so that a forgotten branch cannot keep a run active for ever. */
const LONGEST_WAIT_DAYS = 30;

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
  const mayGo = (segment: Segment): boolean => !needsPerson(segment);
  for (const segment of byAge.slice(0, -KEPT_ACTIVE).filter(mayGo)) move(segment, "closed");
  for (const segment of byAge.slice(-KEPT_ACTIVE, -1).filter(mayGo)) {
    if (overBudget([...active].flatMap(({ decisions }) => decisions))) move(segment, "budget");
  }
  return { moves: [...moves.values()], blocked };
}

/**
 * git follows a moved file only while it is not empty and is half the same. Once it has lost track,
 * the move conflicts with whatever another branch did to that file.
 */
function mayConflict(segment: Segment, idleDays: number, forks: Forks): boolean {
  const { own, others, isShared } = forks;
  const times = segment.decisions.map(({ record }) => record.ts).sort(compareText);
  if (idleDays >= LONGEST_WAIT_DAYS) return false;
  if (times.length === 0) return isShared;
  if (forks.isUnknown) return times.length > 1 || idleDays < IN_USE_DAYS;

  const all = [own ?? [], others ?? []].flat();
  // Times are whole seconds. On a tie, assume that the run came first only if several branches
  // exist.
  const existedAt = (fork: string): boolean =>
    times[0] < fork || (times[0] === fork && all.length > 1);
  // After a squash, both sides have the run and git sees no link. Merged again, it would be stored twice.
  if (forks.activeElsewhere?.has(segment.path) && all.some((fork) => fork <= times[0])) return true;
  // Otherwise no other branch has a run that began on this one.
  if (own !== undefined && !existedAt(own)) return false;
  const sharing = all.filter(existedAt);
  if (sharing.some((fork) => times.at(-1)! > fork)) return true;
  // One side branch may be adding to the run while another archives it, and neither shows here.
  const isParallel = others ? sharing.length > 1 : sharing.length > 0;
  return isParallel && idleDays < IN_USE_DAYS;
}

/** The moves to the archive that are left for a later `generate`. `forks` is asked only if needed. */
export function movesToDefer({ segments }: Snapshot, moves: Move[], forks: () => Forks): Move[] {
  const leaving = moves.filter(({ reason }) => reason === "closed" || reason === "budget");
  if (leaving.length === 0) return [];
  const known = forks();
  const latest = Date.parse(newestTime(oldestFirst(segments).at(-1)!));
  const risky = new Set(
    segments.filter((segment) =>
      !segment.archived &&
      mayConflict(segment, (latest - Date.parse(newestTime(segment))) / DAY_MS, known)
    ).map(({ path }) => path),
  );
  if (!leaving.some(({ from }) => risky.has(from))) return [];
  // An early move for the budget waits too, or the next `generate` would keep an older run active
  // in its place.
  return leaving.filter(({ from, reason }) => risky.has(from) || reason === "budget");
}

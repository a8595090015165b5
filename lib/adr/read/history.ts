// Which step of a history of statuses is the present one.

import { readDates } from "../dates.ts";
import type { Status } from "../vocabulary.ts";

export interface HistoryStep {
  text: string;
  status: Status;
}

const STAGES: Status[] = [
  "proposed",
  "deferred",
  "accepted",
  "rejected",
  "deprecated",
  "superseded",
];

/**
 * Histories are written in both directions, and a decision mostly moves forward, so the furthest
 * step counts unless dates say otherwise. Undefined where it may have moved back.
 */
export function currentStep(steps: HistoryStep[]): HistoryStep | undefined {
  const stage = ({ status }: HistoryStep): number => STAGES.indexOf(status);
  const standing = steps.filter((step) => !steps.some((other) => overturns(other, step)));
  const furthest = standing.reduce((a, b) => stage(b) >= stage(a) ? b : a);
  const rivals = standing.filter(({ status }) => status !== furthest.status);
  const mayFollow = (step: HistoryStep): boolean => {
    if (isLater(furthest, step)) return false;
    if (isLater(step, furthest)) {
      return furthest.status === "accepted" || step.status === "accepted";
    }
    const isWrittenLater = steps.indexOf(step) > steps.indexOf(furthest);
    if (furthest.status === "rejected") return step.status === "accepted" && isWrittenLater;
    // "Proposed: 2021-03-04" below "Accepted" only tells how the record began.
    const isOrigin = step.status === "proposed" && timeOf(step) !== undefined;
    const isDatedHold = step.status === "deferred" && /\d/.test(step.text);
    return furthest.status === "accepted" && (isDatedHold || (isWrittenLater && !isOrigin));
  };
  return rivals.some(mayFollow) ? undefined : furthest;
}

/** A team may change its verdict either way. To reopen or revive a record is less plain. */
function overturns(step: HistoryStep, earlier: HistoryStep): boolean {
  const isVerdict = ({ status }: HistoryStep): boolean =>
    status === "accepted" || status === "rejected" || status === "deferred";
  return isVerdict(step) && isVerdict(earlier) && isLater(step, earlier);
}

function isLater(step: HistoryStep, other: HistoryStep): boolean {
  const [time, otherTime] = [timeOf(step), timeOf(other)];
  return time !== undefined && otherTime !== undefined && time > otherTime &&
    !time.startsWith(otherTime);
}

/** An ISO date, or only its year. */
function timeOf({ text }: HistoryStep): string | undefined {
  const [reading] = readDates(text);
  return reading && "date" in reading ? reading.date : /\b(19|20)\d\d\b/.exec(text)?.[0];
}

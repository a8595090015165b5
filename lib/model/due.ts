import { type Decision, isLive } from "./decision.ts";

/** Whether its review date has come, and no person has kept it on or after that day. */
export function isDue(decision: Decision, today: string): boolean {
  const date = decision.attributes.review_on;
  return date !== undefined && date <= today && isLive(decision) &&
    !decision.history.some(({ kind, ts }) => kind === "keep" && ts >= date);
}

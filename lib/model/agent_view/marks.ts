// A mark is a short text that changes whenever an agent should hear of a decision again.
import { isStandingRule } from "../decision.ts";
import { isRuling } from "../replay.ts";
import type { Excerpt } from "./excerpt.ts";

/** By the decision's ID. */
export type Marks = Record<string, string>;

const BINDING = "binding";

export function rulingCount({ history }: Excerpt): number {
  return history.filter(isRuling).length;
}

/** Most routine records have none. */
export function markOf(decision: Excerpt): string | undefined {
  const rulings = rulingCount(decision);
  if (!isStandingRule(decision)) return rulings > 0 ? String(rulings) : undefined;
  return `${BINDING} ${rulings} ${decision.queue.length}`;
}

export function marksRule(mark: string): boolean {
  return mark.startsWith(BINDING);
}

/** Changes `marks`, and returns it. */
export function setMarks(marks: Marks, decisions: readonly Excerpt[]): Marks {
  for (const decision of decisions) {
    const mark = markOf(decision);
    if (mark === undefined) delete marks[decision.id];
    else marks[decision.id] = mark;
  }
  return marks;
}

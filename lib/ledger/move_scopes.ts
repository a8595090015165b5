// `amend --move`: every scope follows a folder or file to its new place.
import { refusal } from "../base/errors.ts";
import { type Decision, isLive, oldestFirst } from "../model/decision.ts";
import { movedScope } from "../model/paths/moved_scope.ts";
import { select } from "../model/snapshot.ts";
import type { Ledger } from "../store/ledger.ts";
import { namedPath } from "../store/named_paths.ts";
import { A_PERSON } from "./events.ts";
import { planAmendment } from "./verdict_plan.ts";
import { applyPlan, type Outcome, type VerdictOptions } from "./verdicts.ts";

/** A rule that an unsigned record has displaced comes back if that is rejected. */
function mayBind(decision: Decision): boolean {
  if (decision.role === "once") return false;
  return isLive(decision) ||
    (decision.protected && decision.force === "superseded" &&
      decision.supersededBy.some(({ closed }) => !closed));
}

/** Like a scope, the two paths start at the repository's top. */
export function moveScopes(
  ledger: Ledger,
  paths: { from: string; to: string },
  { reason, by = A_PERSON, across }: VerdictOptions & { reason: string },
): Promise<Outcome> {
  const [from, to] = [paths.from, paths.to]
    .map((path) => namedPath(ledger, ledger.root, path.replace(/\/\*\*$/, "")).path);
  if (from === "" || to === "" || from === to) {
    throw refusal(
      "a move needs two different paths below the repository's top",
      "Nothing was changed. To change one rule's scope, use `decisionctl amend ID --scope GLOB`.",
    );
  }
  return applyPlan(ledger, "amend", { across }, (snapshot) => {
    const rulings = select(snapshot, mayBind).sort(oldestFirst).flatMap((decision) => {
      const before = decision.attributes.scope ?? [];
      const scope = movedScope(before, from, to);
      if (JSON.stringify(scope) === JSON.stringify(before)) return [];
      return planAmendment(ledger.host, snapshot, decision, { scope }, { reason, by });
    });
    if (rulings.length > 0) return { rulings, skipped: [] };
    throw refusal(
      "no scope has to move: none names that path, or all cover the new one already",
      "Nothing was changed. Give both paths from the repository's top.",
    );
  });
}

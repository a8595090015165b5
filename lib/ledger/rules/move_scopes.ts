// `amend --move`: every scope follows a folder or file to its new place.
import { refusal } from "../../base/errors.ts";
import { relative } from "../../base/path.ts";
import { type Decision, isLive, oldestFirst } from "../../model/decision.ts";
import { SENSITIVE_PATHS } from "../../model/layout.ts";
import { movedScope } from "../../model/paths/moved_scope.ts";
import { select, type Snapshot } from "../../model/snapshot.ts";
import { readIndex, tracks } from "../../store/git/index_file.ts";
import { checkoutOf, isMainCheckout, mayListWorktrees } from "../../store/git/worktrees.ts";
import { readSensitivePaths } from "../../store/files/inputs.ts";
import { type Ledger, pathIn } from "../../store/ledger.ts";
import { namedPath } from "../../store/files/named_paths.ts";
import { findWorktrees } from "../../store/worktrees/mod.ts";
import { inline } from "../../views/shared/escape.ts";
import { A_PERSON } from "../events.ts";
import { planAmendment, type VerdictPlan } from "../verdicts/plan.ts";
import type { VerdictOptions } from "../verdicts/mod.ts";

/** A rule that an unsigned record has displaced comes back if that is rejected. */
function mayBind(decision: Decision): boolean {
  if (decision.role === "once" || decision.inherited) return false;
  return isLive(decision) || decision.unsignedSuccessor !== undefined;
}

/**
 * The branches whose worktrees still have that path. An amendment reaches them before the move does,
 * and would take the rules off their files. One whose index cannot be read is taken to have it.
 */
function stillAt(ledger: Ledger, path: string): string[] {
  const { files } = ledger.host;
  const checkout = checkoutOf(ledger);
  if (!checkout) return [];
  if (!mayListWorktrees(files, checkout)) {
    return isMainCheckout(checkout) ? [] : ["the other worktrees"];
  }
  const worktrees = findWorktrees(ledger);
  if (worktrees.length < 2) return [];
  const fromTop = relative(checkout.top, pathIn(ledger, path));
  return worktrees.filter((worktree) => {
    const seen = pathIn(worktree.ledger, path);
    if (files.allowed("read", seen) && !files.lstat(seen)) return false;
    const index = readIndex(files, worktree.checkout);
    // A sparse index has one entry for a whole folder, which may lie above the path.
    return !index || tracks(index, fromTop) || tracks(index, `${fromTop}/`) ||
      index.some((entry) => entry.path.endsWith("/") && fromTop.startsWith(entry.path));
  }).map(({ branch }) => branch);
}

/** No ruling changes the list of sensitive paths, so the person has to edit it. */
function noteSensitive(ledger: Ledger, from: string, to: string): void {
  const listed = readSensitivePaths(ledger);
  const lacked = movedScope(listed, from, to).filter((pattern) => !listed.includes(pattern));
  if (lacked.length === 0) return;
  ledger.notify(
    inline(
      `sensitive paths move too: add ${lacked.join(", ")} to ${SENSITIVE_PATHS}, or the gate fails`,
    ),
  );
}

/** Like a scope, the two paths start at the repository's top. */
export function movePlanner(
  ledger: Ledger,
  paths: { from: string; to: string },
  { reason, by = A_PERSON }: VerdictOptions & { reason: string },
): (snapshot: Snapshot) => VerdictPlan {
  const [from, to] = [paths.from, paths.to]
    .map((path) => namedPath(ledger, ledger.root, path.replace(/\/\*\*$/, "")).path);
  if (from === "" || to === "" || from === to) {
    throw refusal(
      "a move needs two different paths below the repository's top",
      "Nothing was changed. To change one rule's scope, use `decisionctl amend ID --scope GLOB`.",
    );
  }
  noteSensitive(ledger, from, to);
  const behind = stillAt(ledger, from);
  const kept = behind.length > 0 &&
    inline(
      `scopes keep ${from} too, since it is still on ${behind.join(", ")}. ` +
        "Once the move is merged there, the same command drops it",
    );
  return (snapshot) => {
    const rulings = select(snapshot, mayBind).sort(oldestFirst).flatMap((decision) => {
      const before = decision.attributes.scope ?? [];
      const scope = movedScope(before, from, to, behind.length > 0);
      if (JSON.stringify(scope) === JSON.stringify(before)) return [];
      return planAmendment(ledger.host, snapshot, decision, { scope }, { reason, by });
    });
    if (rulings.length > 0 && kept) ledger.notify(`the ${kept}`);
    if (rulings.length > 0) return { rulings, skipped: [] };
    throw refusal(
      "no scope has to move: none names that path, or all cover the new one already",
      `Nothing was changed. ${kept ? `The ${kept}` : "Give both paths from the repository's top"}.`,
    );
  };
}

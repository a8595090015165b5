// The approval of a policy of reviewers, as a part of a statement.
import { NO_INHERITANCE } from "../../model/rules/inherited.ts";
import { refusal } from "../../base/errors.ts";
import type { Signature } from "../../model/decision.ts";
import { ALLOWED_SIGNERS, REVIEWERS } from "../../model/layout.ts";
import { keepersOf, keepToken } from "../../model/signing/reviewers/approval.ts";
import { panelText, sitsOn } from "../../model/signing/reviewers/panel.ts";
import type { Policy } from "../../model/signing/reviewers/policy.ts";
import { hasKey } from "../../model/signing/reviewers/queues.ts";
import type { Approval, Statement } from "../../model/signing/statement.ts";
import { deriveSnapshot, type Snapshot } from "../../model/snapshot.ts";

function countedIn({ decisions, dormant }: Snapshot): Signature[] {
  return [...decisions.values(), ...dormant].flatMap(({ signatures }) => signatures);
}

/** The verdicts that count now, and would not under `policy` unless its approval kept them. */
export function verdictsToKeep(snapshot: Snapshot, policy: Policy): Signature[] {
  const { files, trust, approved } = snapshot;
  const [keeps, approvals] = [new Set(approved?.keeps), approved?.approvals ?? []];
  const kept: Signature[] = [];
  // A kept amendment moves its rule, which may put a later verdict in another area.
  for (;;) {
    const after = deriveSnapshot(files, trust, NO_INHERITANCE, { policy, keeps, approvals });
    const still = new Set(countedIn(after).map(({ verdict }) => verdict));
    const lost = countedIn(snapshot)
      .filter(({ verdict }) => !still.has(verdict) && !keeps.has(keepToken(verdict)));
    if (lost.length === 0) return kept;
    for (const { verdict } of lost) keeps.add(keepToken(verdict));
    kept.push(...lost);
  }
}

/** The verdicts that are set aside now, and that `policy` would let count. */
export function verdictsToAdmit(snapshot: Snapshot, policy: Policy): Signature[] {
  const { files, trust, approved } = snapshot;
  if (!approved) return [];
  const now = new Set(countedIn(snapshot).map(({ verdict }) => verdict));
  return countedIn(deriveSnapshot(files, trust, NO_INHERITANCE, { ...approved, policy }))
    .filter(({ verdict }) => !now.has(verdict));
}

export function approvalOf(snapshot: Snapshot, policy: Policy): Approval {
  const [keepers] = keepersOf(policy);
  if (keepers && !keepers.some((name) => hasKey(name, snapshot.trust!))) {
    throw refusal(
      `only ${
        keepers.join(" or ")
      } could change ${REVIEWERS} again, and ${ALLOWED_SIGNERS} has no such name`,
      "Nothing was changed. Use the same names in both files.",
    );
  }
  const number = (snapshot.approved?.approvals.at(-1)?.number ?? 0) + 1;
  const keeps = verdictsToKeep(snapshot, policy).map(({ verdict }) => keepToken(verdict));
  return { number, policy, keeps: keeps.sort() };
}

/** Refuses a statement that approves a file for which its signer is no reviewer. */
export function requireKeeper(
  { approved }: Snapshot,
  { signers, reviewers }: Statement,
  names: string[],
): void {
  const { policy = [] } = approved ?? reviewers ?? {};
  for (const file of [reviewers && REVIEWERS, signers && ALLOWED_SIGNERS]) {
    if (!file || sitsOn(keepersOf(policy, file), names)) continue;
    throw refusal(
      `${file} is for ${panelText(keepersOf(policy, file))} to approve, and not for ${names[0]}`,
      "Nothing was changed. Have them run `decisionctl sign enrol`.",
    );
  }
}

/** Refuses an approval that was prepared before another, or before a verdict that it would void. */
export function requireCurrent(snapshot: Snapshot, approval: Approval): void {
  const isSame = ({ number, policy, keeps }: Approval): boolean =>
    JSON.stringify([number, policy, keeps]) ===
      JSON.stringify([approval.number, approval.policy, approval.keeps]);
  if (snapshot.approved?.approvals.some(isSame) || isSame(approvalOf(snapshot, approval.policy))) {
    return;
  }
  throw refusal(
    `the ledger has changed since this approval of ${REVIEWERS} was prepared`,
    "Nothing was changed. Run `decisionctl sign enrol` again.",
  );
}

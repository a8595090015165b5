// With signing on, a change is held to the reviewers that there were before it.
import { signerLines } from "../../base/ssh/allowed_signers.ts";
import type { Decision, Signature } from "../../model/decision.ts";
import { ALLOWED_SIGNERS, REVIEWERS } from "../../model/layout.ts";
import type { LedgerFile } from "../../model/lines/mod.ts";
import { shortId } from "../../model/lookup/references.ts";
import { approvalsIn, approvedBy, keepersOf } from "../../model/signing/reviewers/approval.ts";
import { panelText, sitsOn } from "../../model/signing/reviewers/panel.ts";
import { isSamePolicy, parsePolicy, type Policy } from "../../model/signing/reviewers/policy.ts";
import { deriveSnapshot, type Snapshot } from "../../model/snapshot.ts";
import type { FileChange } from "../diff/mod.ts";
import type { CheckedFiles, Failure } from "./report.ts";
import {
  fileBefore,
  filesBefore,
  type NewSignature,
  newSignatures,
  rewritesLedger,
} from "./signatures.ts";

function needsKeeper(policy: Policy, file: string, message: string): Failure {
  const keepers = panelText(keepersOf(policy, file)) || "someone who may sign";
  const hint =
    `Restore it, or have ${keepers} run \`decisionctl sign enrol\` and commit the signature.`;
  return { check: "reviewers", file, message, hint };
}

/** Whoever may add a key may add it under another reviewer's name. */
function checkKeys(policy: Policy, before: string, now: string, added: NewSignature[]): Failure[] {
  const [old, wanted] = [before, now].map((text) =>
    signerLines(text).map(({ text }) => text).join("\n")
  );
  const keepers = keepersOf(policy, ALLOWED_SIGNERS);
  const isApproved = old === wanted || keepers.length === 0 ||
    added.some(({ approves, principals }) =>
      approves?.join("\n") === wanted && sitsOn(keepers, principals)
    );
  return isApproved ? [] : [
    needsKeeper(
      policy,
      ALLOWED_SIGNERS,
      "the list of signers changed without its reviewer's approval",
    ),
  ];
}

/** `then` is judged by the policy before the change, and `now` by the one after it. */
function checkVerdicts(
  then: Decision,
  now: Decision | undefined,
  added: NewSignature[],
): Failure[] {
  const isMadeUpFor = ({ verdict: { kind } }: Signature): boolean =>
    then.signatures.some(({ verdict, line }) =>
      verdict.kind === kind && added.some(({ id }) => id === line.id)
    );
  return then.setAside.flatMap((one): Failure[] => {
    const place = added.find(({ id }) => id === one.line.id);
    const wouldCount = now?.signatures.some(({ verdict }) => verdict === one.verdict);
    if (!place || !(wouldCount || (one.why === "not_reviewer" && !isMadeUpFor(one)))) return [];
    return [{
      check: "reviewers",
      file: place.file,
      line: place.line,
      id: then.id,
      message: `${one.signer} gave a verdict on ${shortId(then.id)} that needs ${
        panelText(one.needs)
      }`,
      hint: wouldCount
        ? `Merge the change to ${REVIEWERS} first, in a change of its own.`
        : "Take the verdict out of the change, or have a reviewer give theirs.",
    }];
  });
}

export function checkReviewers(
  changes: readonly FileChange[],
  snapshot: Snapshot,
  ledger: Record<"before" | "added", readonly LedgerFile[]>,
  checkout: CheckedFiles,
): Failure[] {
  const { trust } = snapshot;
  if (!trust) return [];
  const text = checkout.readSettings(REVIEWERS);
  const [filed, wanted] = [fileBefore(REVIEWERS, text, changes, checkout), text]
    .map((one) => parsePolicy(one ?? "").policy);
  // A redaction can break the signature of an approval.
  const old = rewritesLedger(changes)
    ? filesBefore(changes, snapshot.files, checkout)
    : ledger.before;
  const earlier = approvedBy(approvalsIn(old, trust));
  const policy = earlier?.policy ?? filed;
  const added = newSignatures(ledger.added, trust, checkout.now);
  const isKeeper = ({ isAllowed, principals }: NewSignature): boolean =>
    isAllowed && sitsOn(keepersOf(policy), principals);
  const byKeeper = new Set(added.filter(isKeeper).map(({ id }) => id));
  const approvals = approvalsIn(ledger.added, trust);

  const failures = checkKeys(policy, trust.text, checkout.signers ?? trust.text, added);
  // A file that was never approved has no approval to replace, so any enrolment may delete it.
  const isApproved = snapshot.approved
    ? isSamePolicy(snapshot.approved.policy, wanted)
    : wanted.length === 0 && added.some((one) => one.approves && isKeeper(one));
  const isTouched = approvals.length > 0 || !isSamePolicy(filed, wanted) ||
    !isSamePolicy(earlier?.policy ?? [], snapshot.approved?.policy ?? []);
  if (approvals.some(({ line }) => !byKeeper.has(line.id))) {
    failures.push(
      needsKeeper(policy, REVIEWERS, "a policy was approved by someone who may not change it"),
    );
  } else if (!isApproved && isTouched) {
    failures.push(
      needsKeeper(
        policy,
        REVIEWERS,
        "the policy of reviewers is not the one that was last approved",
      ),
    );
  }
  if (policy.length === 0 || added.length === 0) return failures;

  const before = approvals.length === 0 && earlier
    ? snapshot
    : deriveSnapshot(snapshot.files, trust, snapshot.inheritance, {
      policy,
      keeps: earlier?.keeps ?? new Set(),
      approvals: [
        ...earlier?.approvals ?? [],
        ...approvals.filter(({ line }) => byKeeper.has(line.id)),
      ],
    });
  return failures.concat(
    [...before.decisions.values(), ...before.dormant]
      .flatMap((then) => checkVerdicts(then, snapshot.decisions.get(then.id), added)),
  );
}

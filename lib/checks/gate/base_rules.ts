// A change cannot lift the rule that it breaks. Unless a person's signature says otherwise, its code
// is also held to the rules as the base has them.
import { LedgerError } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { parseJsonc } from "../../base/jsonc.ts";
import { type Decision, oldestFirst } from "../../model/decision.ts";
import { asCheckedHere, isEnforced } from "../../model/rules/enforcement.ts";
import { CONFIG, isDelivered } from "../../model/layout.ts";
import type { LedgerFile } from "../../model/lines/mod.ts";
import { shortId } from "../../model/lookup/references.ts";
import { needsUndo } from "../../model/verdicts/rejections.ts";
import { hasChecks, keepsAllChecks } from "../../model/rules/checks.ts";
import { deriveSnapshot, select, type Snapshot } from "../../model/snapshot.ts";
import { rulingIdsIn } from "../../model/worktrees/verdict_lines.ts";
import { governs } from "./breaches.ts";
import type { FileChange } from "../diff/mod.ts";
import { checkForbidden } from "./forbid.ts";
import type { LedgerChange } from "./ledger.ts";
import { checkMoves } from "./moves.ts";
import type { CheckedFiles, Failure } from "./report.ts";
import { fileBefore, filesBefore, signersBefore } from "./signatures.ts";
import { checkReadable } from "./unchecked.ts";

export interface Base {
  /** The ledger before the change. It is derived when it is first asked for. */
  snapshot(): Snapshot;
  /** Whether the change brings verdicts that the gate cannot take for a person's. */
  hasUntrustedVerdicts: boolean;
}

/** The change could edit the target of a link, and a config that cannot be read opts out of nothing. */
function trustsUnsignedVerdicts(changes: readonly FileChange[], checkout: CheckedFiles): boolean {
  if (checkout.isLink(CONFIG)) return false;
  try {
    const text = fileBefore(CONFIG, checkout.read(CONFIG), changes, checkout);
    const config = parseJsonc(text?.replace(/^\ufeff/, "") ?? "", CONFIG);
    return isObject(config) && config.trust_unsigned_verdicts === true;
  } catch (error) {
    if (error instanceof LedgerError) return false;
    throw error;
  }
}

/** A verdict is also delivered to its own checkout, and that copy does not put it on the base. */
function withoutCopiesOf(added: readonly LedgerFile[], files: readonly LedgerFile[]): LedgerFile[] {
  const ids = new Set(added.flatMap(rulingIdsIn));
  return files.map((file) =>
    file.kind === "rulings" && isDelivered(file.path)
      ? { ...file, lines: file.lines.filter(({ value }) => !ids.has(value.id)) }
      : file
  );
}

export function baseOf(
  changes: readonly FileChange[],
  snapshot: Snapshot,
  { before, added, audits }: LedgerChange,
  checkout: CheckedFiles,
): Base {
  // A key that the change itself enrols proves nothing.
  const trust = signersBefore(changes, checkout) === undefined ? undefined : snapshot.trust;
  const redacts = audits.some(({ kind }) => kind === "redact");
  const changesVerdicts = redacts || trust !== snapshot.trust ||
    added.some(({ kind, lines }) => (kind === "acks" || kind === "rulings") && lines.length > 0);
  let derived: Snapshot | undefined;
  return {
    snapshot: () =>
      derived ??= deriveSnapshot(
        withoutCopiesOf(added, redacts ? filesBefore(changes, snapshot.files, checkout) : before),
        trust,
        snapshot.inheritance,
      ),
    hasUntrustedVerdicts: !trust && changesVerdicts && !trustsUnsignedVerdicts(changes, checkout),
  };
}

/** The enforced rules, and the base's rules that only an unsigned record of this change replaces. */
export function rulesForChange(snapshot: Snapshot, base: Base): Decision[] {
  return select(snapshot, (rule) => {
    if (isEnforced(rule)) return true;
    const earlier = rule.unsignedSuccessor && base.snapshot().decisions.get(rule.id);
    return !!earlier && isEnforced(earlier);
  }).sort(oldestFirst).map(asCheckedHere);
}

const WAYS_OUT =
  "Merge the verdict first, in a change of its own, and bring this branch up to date. Or turn on " +
  "signing (`decisionctl sign enrol`): a signed verdict counts at once.";

/** Quotes nothing of the base's rule, since the change may have redacted a secret there. */
function untrustedVerdictFailure(failure: Failure): Failure {
  const deed = failure.check === "left_scope"
    ? "a file moved out from under"
    : failure.check === "unreadable"
    ? "a file that cannot be read as text escapes the checks of"
    : "added code breaks a check of";
  return {
    ...failure,
    message: `${deed} ${
      shortId(failure.id!)
    }, which only an unsigned verdict in this change allows`,
    hint: WAYS_OUT,
  };
}

/** What the code breaks without the change's untrusted verdicts, beyond the failures in `known`. */
export function checkAgainstBase(
  code: readonly FileChange[],
  snapshot: Snapshot,
  base: Base,
  known: readonly Failure[],
  checkout: CheckedFiles,
): Failure[] {
  if (!base.hasUntrustedVerdicts || code.length === 0) return [];
  // The base may have only the signed copy of a rule that this change brings.
  const isHere = ({ id, unmerged }: Decision): boolean =>
    !unmerged || (snapshot.decisions.has(id) && !snapshot.decisions.get(id)!.unmerged);
  const rules = select(
    base.snapshot(),
    (rule) => isEnforced(rule) && hasChecks(rule.attributes) && isHere(rule),
  ).sort(oldestFirst);
  // A scope that moves along with its files loosens nothing.
  function follows(rule: Decision, newPath: string): boolean {
    const now = snapshot.decisions.get(rule.id);
    return !!now && isEnforced(now) && keepsAllChecks(rule.attributes, now.attributes) &&
      governs(now, newPath, checkout.today);
  }
  const keyOf = ({ check, id, file, line }: Failure): string => `${check} ${id} ${line} ${file}`;
  const reported = new Set(known.map(keyOf));
  return [
    ...checkForbidden(code, rules, checkout),
    ...checkReadable(code, rules, checkout).failures,
    ...checkMoves(code, rules, checkout, follows),
  ].filter((failure) => !reported.has(keyOf(failure))).map(untrustedVerdictFailure);
}

/** Work on a decision that the base has as rejected, and that only an untrusted verdict revives. */
export function checkRevived(
  snapshot: Snapshot,
  base: Base,
  carries: (decision: Decision) => boolean,
): Failure[] {
  if (!base.hasUntrustedVerdicts) return [];
  return select(base.snapshot(), needsUndo).flatMap(({ id }): Failure[] => {
    const now = snapshot.decisions.get(id);
    if (!now || now.force === "rejected" || !carries(now)) return [];
    const message = `${shortId(id)} was rejected, and only an unsigned verdict in this change ` +
      "takes that back";
    return [{ check: "rejected", file: now.path, line: now.line, id, message, hint: WAYS_OUT }];
  });
}

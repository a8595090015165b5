// The gate: holds a diff against the ledger of the checkout that it leads to.
import { scopeIndex } from "../../base/globs.ts";
import { compareText } from "../../base/text.ts";
import { type Decision, isStandingRule, oldestFirst } from "../../model/decision.ts";
import { kindOf, LEDGER } from "../../model/layout.ts";
import { errorsIn, type LedgerFile } from "../../model/lines/mod.ts";
import { shortId } from "../../model/references.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import { deriveSnapshot, select, type Snapshot } from "../../model/snapshot.ts";
import { type FileChange, pathsOf } from "./diff.ts";
import { checkForbidden, checkPatterns, enforcedRules } from "./forbid.ts";
import { checkLedgerChange } from "./ledger.ts";
import type { Checkout, Failure, GateReport, NewRuling, TouchedRule } from "./report.ts";
import { checkSensitivePaths } from "./sensitive.ts";

export interface GateOptions {
  /** Also fail while a protected record waits for a person. */
  requireSignoff?: boolean;
}

/** Paths that start somewhere else match no scope and no sensitive path, and so would all pass. */
function checkOrigin(changes: readonly FileChange[], checkout: Checkout): Failure[] {
  const written = changes.flatMap(({ newPath }) => newPath ?? []);
  const fromAbove = changes.flatMap(pathsOf).find((path) => {
    const at = path.indexOf(`/${LEDGER}/`);
    return at > 0 && checkout.root.endsWith(`/${path.slice(0, at)}`) &&
      !checkout.exists(path.slice(0, at));
  });
  const file = fromAbove ?? (written.some(checkout.exists) ? undefined : written[0]);
  return file === undefined ? [] : [{
    check: "wrong_checkout",
    file,
    message: "the diff's files are not in this checkout, so its paths cannot be matched to rules",
    hint: `Check out the new side of the diff, and run git diff --relative where ${LEDGER} is.`,
  }];
}

function checkValidity({ problems }: Snapshot): Failure[] {
  return errorsIn(problems).map(({ file, line, message }) => ({
    check: "invalid_ledger",
    file,
    line,
    message,
    hint: "`decisionctl repair` mends damage from merges and crashes; `decisionctl redact` " +
      "removes a secret.",
  }));
}

function about({ id, path, line }: Decision): Pick<Failure, "id" | "file" | "line"> {
  return { file: path, line, id };
}

/** Each set of rivals once, at its newest member. */
function checkCompeting(snapshot: Snapshot): Failure[] {
  const isNewest = (decision: Decision): boolean =>
    decision.rivals.length > 0 && oldestFirst(decision.rivals.at(-1)!, decision) < 0;
  return select(snapshot, isNewest).sort(oldestFirst).map((decision) => ({
    check: "competing",
    ...about(decision),
    message: `${[...decision.rivals, decision].map(({ id }) => shortId(id)).join(" and ")} ` +
      "are competing: they supersede the same decision",
    hint: "Record one decision that supersedes them, or ask a person to reject one " +
      "(`decisionctl review`).",
  }));
}

function checkSignoff(snapshot: Snapshot): Failure[] {
  const pending = select(snapshot, (rule) => isStandingRule(rule) && rule.signoff === "pending");
  return pending.sort(oldestFirst).map((decision) => ({
    check: "signoff",
    ...about(decision),
    message: `${shortId(decision.id)} needs sign-off: ${decision.record.summary}`,
    hint: "A person acknowledges or rejects it with `decisionctl review`, and commits the verdict.",
  }));
}

/** Scoped rules first, since they are the news. */
function touchedRules(rules: readonly Decision[], changes: readonly FileChange[]): TouchedRule[] {
  const paths = [...new Set(changes.flatMap(pathsOf))]
    .filter((path) => !path.startsWith(`${LEDGER}/`));
  const pathsIn = scopeIndex(paths);
  return rules.map(({ id, record, signoff, attributes: { scope = [] } }) => {
    const files = pathsIn(scope).length;
    return { id, constraint: record.constraint!, signoff, scope, files };
  }).filter(({ files }) => files > 0)
    .sort((a, b) => Number(a.scope.length === 0) - Number(b.scope.length === 0));
}

function newRulings(added: readonly LedgerFile[], snapshot: Snapshot): NewRuling[] {
  const rulings = added.flatMap((file): NewRuling[] => {
    if (file.kind === "acks") {
      return file.lines.map(({ value: { id, by, ack_ts, note } }) => (
        { kind: "ack", on: id, by, ts: ack_ts, note: note || undefined }
      ));
    }
    return file.kind !== "rulings" ? [] : file.lines.flatMap(({ value }) => {
      if (value.kind === "redact") return [];
      const { kind, on, by, ts } = value;
      return { kind, on, by, ts, note: value.kind === "ack" ? value.note : value.reason };
    });
  });
  return rulings.sort((a, b) => compareText(a.ts, b.ts))
    .map((ruling) => ({ ...ruling, summary: snapshot.decisions.get(ruling.on)?.record.summary }));
}

export const NO_CHANGE: GateReport = {
  passed: true,
  changed_files: 0,
  failures: [],
  rules: [],
  decisions: [],
  rulings: [],
  audits: [],
};

export function checkChange(
  changes: readonly FileChange[],
  snapshot: Snapshot,
  checkout: Checkout,
  { requireSignoff = false }: GateOptions = {},
): GateReport {
  const ledger = checkLedgerChange(changes, snapshot, checkout);
  const newDecisions = ledger.added.flatMap((file) =>
    file.kind !== "segment" ? [] : file.lines.map(({ value }) => snapshot.decisions.get(value.id)!)
  ).sort(oldestFirst);
  let before: Snapshot | undefined;
  const rules = enforcedRules(snapshot, () => before ??= deriveSnapshot(ledger.before));
  const code = changes.filter((change) => pathsOf(change).some((path) => !kindOf(path)));
  const failures = [
    ...checkOrigin(changes, checkout),
    ...ledger.failures,
    ...checkValidity(snapshot),
    ...checkPatterns(rules),
    ...checkForbidden(code.filter(({ path }) => !kindOf(path)), rules, checkout),
    ...checkSensitivePaths(code, newDecisions, checkout),
    ...checkCompeting(snapshot),
    ...requireSignoff ? checkSignoff(snapshot) : [],
  ];
  return {
    passed: failures.length === 0,
    changed_files: new Set(changes.map(({ path }) => path)).size,
    // A file's name is input too.
    failures: failures.map((failure) => ({ ...failure, file: redactSecrets(failure.file) })),
    rules: touchedRules(rules, code),
    decisions: newDecisions.map(({ id, record: { tier, summary }, signoff }) => (
      { id, tier, summary, signoff }
    )),
    rulings: newRulings(ledger.added, snapshot),
    audits: ledger.audits,
  };
}

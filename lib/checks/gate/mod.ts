// The gate: holds a diff against the ledger of the checkout that it leads to.
import { NO_LOSSES, policyChanges } from "./inherited.ts";
import { compareText } from "../../base/text.ts";
import { holdsRecords } from "../../model/worktrees/copies.ts";
import { type GivenVerdict, oldestFirst } from "../../model/decision.ts";
import { kindOf, LEDGER } from "../../model/layout.ts";
import type { LedgerFile } from "../../model/lines/mod.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { baseOf, checkAgainstBase, checkRevived, rulesForChange } from "./base_rules.ts";
import { bearingOf } from "./bearing.ts";
import { type FileChange, pathsOf } from "../diff/mod.ts";
import { checkForbidden, checkUsable } from "./forbid.ts";
import { checkLedgerChange } from "./ledger.ts";
import { checkMoves, checkSensitiveMoves } from "./moves.ts";
import {
  type CheckedFiles,
  type Failure,
  type GateOptions,
  type GateReport,
  type NewRuling,
  reportOf,
} from "./report.ts";
import { checkReviewers } from "./reviewers.ts";
import { checkSensitivePaths } from "./sensitive.ts";
import { checkSignatures } from "./signatures.ts";
import { checkStanding } from "./standing.ts";
import { touchedBy } from "./touched.ts";
import { aliasGaps, checkReadable } from "./unchecked.ts";
import { unexplainedIn } from "./unexplained.ts";

/** Paths that start somewhere else match no scope and no sensitive path, and so would all pass. */
function checkOrigin(changes: readonly FileChange[], checkout: CheckedFiles): Failure[] {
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

function newRulings(added: readonly LedgerFile[], snapshot: Snapshot): NewRuling[] {
  const rulings = added.flatMap((file): NewRuling[] => {
    if (file.kind === "acks") {
      return file.lines.map(({ value: { id, by, ack_ts, note } }) => (
        { kind: "ack", on: id, by, ts: ack_ts, note: note || undefined }
      ));
    }
    return file.kind !== "rulings" ? [] : file.lines.flatMap(({ value }) => {
      if (value.kind === "redact" || value.kind === "signature") return [];
      const { kind, on, by, ts } = value;
      return { kind, on, by, ts, note: value.kind === "ack" ? value.note : value.reason };
    });
  });
  // An ack is a ruling and also a line of acks.jsonl.
  const distinct = new Map(rulings.map((ruling) => [JSON.stringify(ruling), ruling]));
  return [...distinct.values()].sort((a, b) => compareText(a.ts, b.ts))
    .map((ruling) => {
      const decision = snapshot.decisions.get(ruling.on);
      const isSame = ({ kind, ts, by }: GivenVerdict): boolean =>
        kind === ruling.kind && ts === ruling.ts && by === ruling.by;
      const counts = !!decision?.signatures.some(({ verdict }) => isSame(verdict));
      const aside = counts ? undefined : decision?.setAside.find(({ verdict }) => isSame(verdict));
      const verified = snapshot.trust && decision && (counts || !!aside);
      return { ...ruling, summary: decision?.record.summary, verified, set_aside: aside?.why };
    });
}

export function checkChange(
  changes: readonly FileChange[],
  snapshot: Snapshot,
  checkout: CheckedFiles,
  options: GateOptions = {},
  lost = NO_LOSSES,
): GateReport {
  const ledger = checkLedgerChange(changes, snapshot, checkout);
  const newDecisions = ledger.added.filter(holdsRecords).flatMap((file) =>
    file.lines.flatMap(({ value }) => snapshot.decisions.get(value.id) ?? [])
  ).sort(oldestFirst);
  const base = baseOf(changes, snapshot, ledger, checkout);
  const rules = rulesForChange(snapshot, base);
  const ended = lost.rules.filter(({ id }) => !snapshot.decisions.has(id));
  const code = changes.filter((change) => pathsOf(change).some((path) => !kindOf(path)));
  const paths = [...new Set(code.flatMap(pathsOf))].filter((path) =>
    !path.startsWith(`${LEDGER}/`)
  );
  const isNew = new Set(newDecisions);
  const bearing = bearingOf({ code, paths, isNew }, base);
  const standing = checkStanding(snapshot, options, bearing);
  const unread = checkReadable(code, rules, checkout);
  const broken = [
    ...checkForbidden(code, [...rules, ...ended], checkout),
    ...unread.failures,
    ...checkMoves(code, rules.filter((rule) => !isNew.has(rule)), checkout),
  ];
  const failures = [
    ...checkOrigin(changes, checkout),
    ...ledger.failures,
    ...checkSignatures(changes, snapshot, ledger.added, checkout),
    ...checkReviewers(changes, snapshot, ledger, checkout),
    ...checkUsable(rules),
    ...broken,
    ...checkAgainstBase(code, snapshot, base, broken, checkout),
    ...checkSensitivePaths(code, newDecisions, checkout, policyChanges(lost.losses, snapshot)),
    ...checkSensitiveMoves(code, checkout),
    ...standing.failures,
    ...checkRevived(snapshot, base, bearing.carries),
  ];
  return reportOf(failures, {
    changed_files: new Set(changes.map(({ path }) => path)).size,
    not_checked: [...unread.unchecked, ...aliasGaps(checkout)],
    ...touchedBy(paths, rules, checkout.today),
    rejected: standing.rejected,
    decisions: newDecisions.map(({ id, record: { tier, summary }, signoff, force }) => (
      { id, tier, summary, signoff, force }
    )),
    rulings: newRulings(ledger.added, snapshot),
    audits: ledger.audits,
    lost_rules: lost.losses.length > 0 ? lost.losses : undefined,
    unexplained: unexplainedIn(code, newDecisions, checkout),
  });
}

// What is unsettled in the ledger itself: damage, rivals, missing signatures and rejections.
import { checkGaps } from "./inherited.ts";
import { type Decision, isLive, oldestFirst } from "../../model/decision.ts";
import { errorsIn } from "../../model/lines/mod.ts";
import { shortId } from "../../model/lookup/references.ts";
import { needsUndo, repeats, unsignedUndos } from "../../model/verdicts/rejections.ts";
import { select, type Snapshot } from "../../model/snapshot.ts";
import type { Failure, GateOptions, Rejection } from "./report.ts";

/** How the work under review bears on a decision. */
export interface Bearing {
  /** The work holds the decision's own work, so a rejection fails it. */
  carries(decision: Decision): boolean;
  /** The work has to wait for a person's verdict on the decision, under `requireSignoff`. */
  concerns(decision: Decision): boolean;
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

/** The protected records and the undos that wait for a person. */
export function awaitingSignoff(snapshot: Snapshot): Decision[] {
  const undos = new Set(
    select(snapshot, ({ force }) => force === "rejected").flatMap(unsignedUndos),
  );
  return select(
    snapshot,
    (decision) =>
      undos.has(decision) || (decision.protected && isLive(decision) &&
        (decision.signoff === "pending" || decision.doubt !== undefined)),
  );
}

function checkSignoff(snapshot: Snapshot, { concerns }: Bearing): Failure[] {
  return awaitingSignoff(snapshot).filter(concerns).sort(oldestFirst).map((decision) => ({
    check: "signoff",
    ...about(decision),
    message: `${shortId(decision.id)} needs sign-off: ${decision.record.summary}`,
    hint: "A person acknowledges or rejects it with `decisionctl review`, and commits the verdict.",
  }));
}

/** A rejected waiver never lifted its rule, so the rule's own checks speak for it. */
function awaitingUndo(snapshot: Snapshot): Decision[] {
  return select(snapshot, (decision) => needsUndo(decision) && decision.role !== "waiver")
    .sort(oldestFirst);
}

function rejectedFailure(decision: Decision): Failure {
  const { id, record, verdict } = decision;
  const repeat = unsignedUndos(decision).find((next) => repeats(next.record, record));
  return {
    check: "rejected",
    ...about(decision),
    message: `${shortId(id)} was rejected, and no record says that it is undone: ` +
      `${record.summary} ("${verdict?.note}")`,
    hint: (repeat ? `${shortId(repeat.id)} only records it again. ` : "") +
      "Undo its work, and commit a record of that: `decisionctl record --agent NAME --type " +
      `choice --tier 2 --summary TEXT --supersedes ${shortId((repeat ?? decision).id)}\`.`,
  };
}

export function checkStanding(
  snapshot: Snapshot,
  { requireSignoff = false }: GateOptions,
  bearing: Bearing,
): { failures: Failure[]; rejected: Rejection[] } {
  const rejected = awaitingUndo(snapshot);
  // What failed while it waited for a person must not pass because the answer was no.
  const fails = (decision: Decision): boolean =>
    bearing.carries(decision) ||
    (requireSignoff && decision.protected && bearing.concerns(decision));
  return {
    failures: [
      ...checkValidity(snapshot),
      ...checkGaps(snapshot),
      ...checkCompeting(snapshot),
      ...rejected.filter(fails).map(rejectedFailure),
      ...requireSignoff ? checkSignoff(snapshot, bearing) : [],
    ],
    rejected: rejected.filter((decision) => !fails(decision))
      .map(({ id, record, verdict }) => ({ id, summary: record.summary, reason: verdict?.note })),
  };
}

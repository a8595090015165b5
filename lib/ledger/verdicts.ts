// A person's verdicts. Each operation ends with `generate`, under the same lock.
import { BINDING_ATTRIBUTES, type BindingChanges } from "../../schema/attributes.ts";
import { type Batch, type BatchEntry, batchSchema } from "../../schema/batch.ts";
import type { Ruling } from "../../schema/events.ts";
import type { Ack } from "../../schema/sidecars.ts";
import { refusal } from "../base/errors.ts";
import { type Decision, isLive, isStandingRule } from "../model/decision.ts";
import { ACKS, RULINGS } from "../model/layout.ts";
import { newLines } from "../model/lines/mod.ts";
import { checked } from "../model/lines/violations.ts";
import { resolveDecision, shortId } from "../model/references.ts";
import { hasChecks } from "../model/rule_checks.ts";
import { deriveSnapshot, type Snapshot } from "../model/snapshot.ts";
import { type Ledger, mayWrite } from "../store/ledger.ts";
import { withLock } from "../store/lock.ts";
import { readSoundSnapshot } from "../store/reader.ts";
import type { Digest } from "../views/terminal/digest.ts";
import { writeDigest } from "./digest.ts";
import { A_PERSON, rulingsPath } from "./events.ts";
import { endedNotice } from "./lifecycle.ts";
import { requireObject, resolveLinks } from "./payload.ts";
import { newRuling, planBatch, planVerdict, type VerdictPlan } from "./verdict_plan.ts";

export interface Outcome extends VerdictPlan {
  before: Snapshot;
  /** The ledger with the verdicts in it. */
  snapshot: Snapshot;
  digest: Digest;
}

export function requireSignoffRights(ledger: Ledger, path: string): void {
  if (mayWrite(ledger, path)) return;
  throw refusal(
    `no permission to write ${path}: sign-off is for a person`,
    "Nothing was changed. Ask a person to review it, and carry on: a pending rule already binds.",
  );
}

function ackLine(ruling: Ruling): Ack[] {
  if (ruling.kind !== "ack") return [];
  const { on: id, ts, by, note } = ruling;
  return [{ id, ack_ts: ts, by, ...note && { note } }];
}

export function applyPlan(
  ledger: Ledger,
  command: string,
  planOf: (snapshot: Snapshot) => VerdictPlan,
): Promise<Outcome> {
  return withLock(ledger, command, (writer) => {
    const before = readSoundSnapshot(ledger);
    const plan = planOf(before);
    // Other programs read acks.jsonl, and would take any line there for a yes.
    const acks = plan.rulings.flatMap(ackLine);
    if (acks.length > 0) requireSignoffRights(ledger, ACKS);
    if (plan.rulings.length > 0) requireSignoffRights(ledger, RULINGS);
    const path = rulingsPath(ledger.host);
    writer.append(path, plan.rulings);
    writer.append(ACKS, acks);
    const added = [newLines("acks", ACKS, acks), newLines("rulings", path, plan.rulings)];
    const snapshot = deriveSnapshot([...before.files, ...added]);
    return { ...plan, before, snapshot, digest: writeDigest(ledger, writer, snapshot) };
  });
}

export function giveVerdict(ledger: Ledger, entry: BatchEntry, by = A_PERSON): Promise<Outcome> {
  return applyPlan(ledger, entry.verdict, (snapshot) => ({
    rulings: [planVerdict(ledger.host, snapshot, entry, by)],
    skipped: [],
  }));
}

export function checkedBatch(batch: unknown): Batch {
  return checked(batchSchema, batch, "the batch");
}

/** Applies all of a batch or none of it. A second run changes nothing. */
export async function applyBatch(ledger: Ledger, batch: Batch, by?: string): Promise<Outcome> {
  const { verdicts, by: named } = checkedBatch(batch);
  return await applyPlan(
    ledger,
    "review",
    (snapshot) => planBatch(ledger.host, snapshot, verdicts, by ?? named ?? A_PERSON),
  );
}

function requireEnforceable(decision: Decision): void {
  if (isStandingRule(decision)) return;
  const id = shortId(decision.id);
  const [state, advice] = !isLive(decision)
    ? [endedNotice(decision), "Amend the rule that stands, or record a new one."]
    : decision.role === "waiver"
    ? [`${id} is a waiver`, "Amend the rule that it waives."]
    : [`${id} is not a rule`, `Give it one with \`decisionctl adopt ${id}\`, which takes checks.`];
  throw refusal(
    `${state}, so a check on it would enforce nothing`,
    `Nothing was changed. ${advice}`,
  );
}

/** Changes where a rule applies, what it forbids, or what else it supersedes. */
export async function amend(
  ledger: Ledger,
  reference: string,
  changes: BindingChanges,
  { reason, by = A_PERSON }: { reason: string; by?: string },
): Promise<Outcome> {
  const given = requireObject(ledger, changes, "the payload");
  if (Object.keys(given).length === 0) {
    throw refusal("no change was given", `Give one of ${BINDING_ATTRIBUTES.join(", ")}.`);
  }
  return await applyPlan(ledger, "amend", (snapshot) => {
    const decision = resolveDecision(snapshot, reference);
    if (hasChecks(given)) requireEnforceable(decision);
    const attributes = resolveLinks(given, (link) => resolveDecision(snapshot, link).id);
    const draft = { by, kind: "amend", on: decision.id, reason, attributes } as const;
    const links = Array.isArray(attributes.also_supersedes) ? attributes.also_supersedes : [];
    const targets = links.flatMap((id) => snapshot.decisions.get(id) ?? []);
    return { rulings: [newRuling(ledger.host, decision, draft, { targets })], skipped: [] };
  });
}

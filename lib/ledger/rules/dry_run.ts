// `--dry-run`: all that storing a rule would check and warn of, and what the rule makes of the code.
import { newDecision } from "../../model/collect.ts";
import { type Trial, tryOnTree } from "../../checks/gate/trial.ts";
import type { Decision } from "../../model/decision.ts";
import { applyChanges } from "../../model/replay.ts";
import { hasChecks } from "../../model/rules/checks.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import type { Ledger } from "../../store/ledger.ts";
import { type OtherLedgers, readState } from "../../store/read_state.ts";
import type { DryRun } from "../../views/agent/dry_run.ts";
import { amendmentWarnings } from "../../views/agent/record_warnings.ts";
import { gateCheckout } from "../gate/check.ts";
import type { Recorded } from "../record/mod.ts";
import { recordWarnings } from "../record/warnings.ts";
import type { VerdictPlan } from "../verdicts/plan.ts";
import { heldFiles } from "./scopes.ts";

function withChanges(decision: Decision, changes: object): Decision {
  const attributes = { ...decision.attributes };
  applyChanges(attributes, changes);
  return { ...decision, attributes };
}

function trialsOf(ledger: Ledger, decisions: readonly Decision[]): DryRun["trial"][] {
  const rules = decisions.filter(({ record, attributes }) =>
    hasChecks(attributes) || attributes.scope?.length || (record.constraint && !attributes.once)
  );
  const held = rules.length > 0 && heldFiles(ledger, rules.map((rule) => rule.attributes.scope));
  const trials: Trial[] = held ? tryOnTree(rules, held.files, gateCheckout(ledger)) : [];
  return decisions.map((decision) =>
    rules.includes(decision) ? trials[rules.indexOf(decision)] ?? "out_of_sight" : undefined
  );
}

/** For what `draftRecord` and `draftAdoption` give. Any number of drafts costs one pass over the tree. */
export async function tryDrafts(ledger: Ledger, drafts: readonly Recorded[]): Promise<DryRun[]> {
  // Drafts share a stand-in ID, and breaches are told apart by their rule's.
  const rules = drafts.map(({ record, attributes }, index) => (
    { ...withChanges(newDecision(record, "", 0), attributes), id: `${record.id}${index}` }
  ));
  const trials = trialsOf(ledger, rules);
  const runs: DryRun[] = [];
  for (const [index, draft] of drafts.entries()) {
    const warnings = await recordWarnings(ledger, draft);
    runs.push({ rule: rules[index], trial: trials[index], warnings });
  }
  return runs;
}

/** Each rule as the plan's amendments would leave it, with the waivers that it has. */
export async function tryAmendments(
  ledger: Ledger,
  planOf: (snapshot: Snapshot) => VerdictPlan,
  across?: OtherLedgers,
): Promise<DryRun[]> {
  const { snapshot } = await readState(ledger, { ...across, delivered: true, sound: true });
  const rules = planOf(snapshot).rulings.flatMap((ruling) =>
    ruling.kind === "amend"
      ? withChanges(snapshot.decisions.get(ruling.on)!, ruling.attributes)
      : []
  );
  return trialsOf(ledger, rules).map((trial, index) => ({
    rule: rules[index],
    trial,
    warnings: amendmentWarnings(rules[index].attributes),
  }));
}

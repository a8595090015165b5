import { isAdopted } from "../../model/decision.ts";
import { STAND_IN } from "../../../schema/constants.ts";
import { reachChanges } from "../../model/chains/reach_changes.ts";
import { applyChanges } from "../../model/replay.ts";
import { newDecision } from "../../model/collect.ts";
import { stakesOf } from "../../model/chains/supersession.ts";
import { readAgentView } from "../../store/cache/agent_view.ts";
import { readSensitivePaths } from "../../store/files/inputs.ts";
import type { Place } from "../../store/ledger.ts";
import {
  emptyScopes,
  idleWatch,
  likelyRepeat,
  lostReach,
  mistypedChecks,
  ownWarnings,
  sensitiveWarning,
  stillBinding,
} from "../../views/agent/record_warnings.ts";
import { ruledOutWarning } from "../../views/shared/ruled_out.ts";
import { conflictWarnings } from "./conflict_warnings.ts";
import { closeWrittenRule } from "../written/close_rule.ts";
import type { NewDecision } from "./payload.ts";
import type { Recorded } from "./mod.ts";
import { strayScopes } from "./scope_warnings.ts";

async function sensitiveFiles(place: Place, { record }: NewDecision): Promise<string[]> {
  if (record.tier !== 3 || !(record.code_refs?.length || record.detail)) return [];
  // Most records never need the glob library, which takes a while to load.
  const { filesScoredTooLow } = await import("../../model/paths/sensitive.ts");
  return filesScoredTooLow(record, readSensitivePaths(place));
}

/** Advice on a stored entry or a draft. It never fails: the caller would record the entry twice. */
export async function recordWarnings(
  place: Place,
  entry: NewDecision & Partial<Recorded>,
): Promise<string[]> {
  const { record, attributes, predecessors = [] } = entry;
  const warnings = ownWarnings(record, attributes);
  warnings.push(...mistypedChecks(record, attributes));
  try {
    const view = await readAgentView(place, { like: record });
    // Only its links matter here, not where it is stored.
    const decision = { ...newDecision(record, "", 0), predecessors };
    const stakes = stakesOf(decision);
    warnings.push(...stillBinding(record, stakes));
    if (decision.protected && !attributes.once) {
      applyChanges(decision.attributes, attributes);
      if (predecessors.length > 0) warnings.push(...lostReach(record, reachChanges(decision)));
      if (!attributes.waives) warnings.push(...await conflictWarnings(place, decision));
    }
    if (attributes.scope) {
      warnings.push(...emptyScopes(record, attributes, strayScopes(place, attributes.scope)));
    }
    warnings.push(...idleWatch(record, attributes));
    // These take their words from the decision that they are about.
    if (!attributes.waives && !isAdopted(attributes)) {
      warnings.push(
        ...likelyRepeat(record, [...predecessors, ...stakes.ends, ...stakes.stays], view),
        ...await closeWrittenRule(place, record, attributes.scope ?? []),
      );
    }
    warnings.push(...ruledOutWarning(record.summary, view.ruledOut));
    warnings.push(...sensitiveWarning(record, await sensitiveFiles(place, entry)));
  } catch (error) {
    warnings.push(
      `${record.id === STAND_IN.decision ? "it" : "it is recorded, but"} was not fully checked: ${
        (error as Error).message
      }`,
    );
  }
  return warnings;
}

/** The ID of a stored record. Warnings are advice: it is stored all the same. */
export interface Receipt {
  id: string;
  warnings: string[];
}

export async function receiptFor(place: Place, entry: Recorded): Promise<Receipt> {
  return { id: entry.record.id, warnings: await recordWarnings(place, entry) };
}

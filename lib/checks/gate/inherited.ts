// What the gate makes of the ledgers that this one extends.
import type { Decision } from "../../model/decision.ts";
import { CONFIG } from "../../model/layout.ts";
import { gapNotice } from "../../model/rules/inherited.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import type { Failure, Loss } from "./report.ts";

export interface Losses {
  losses: Loss[];
  /** The lost rules as they were, so that the change cannot lift a rule that it breaks. */
  rules: Decision[];
}

export const NO_LOSSES: Losses = { losses: [], rules: [] };

export function lossText({ source, kind }: Loss): string {
  return {
    removed: `${source} is no longer extended`,
    dropped: `the new version of ${source} ends or loosens rules`,
    unknown: `the old version of ${source} cannot be read, so the new one may lack rules`,
  }[kind];
}

/** For each loss, the path that a Tier 1 record must name, and what happened there. */
export function policyChanges(
  losses: readonly Loss[],
  { inheritance }: Snapshot,
): Map<string, string> {
  // An outdated folder fails by itself, and to record that as a decision would approve a mistake.
  const meant = losses.filter(({ source }) =>
    !inheritance.gaps.some((gap) => gap.source === source)
  );
  return new Map(
    meant.map((loss) => [loss.kind === "removed" ? CONFIG : loss.source, lossText(loss)]),
  );
}

export function checkGaps({ inheritance }: Snapshot): Failure[] {
  return inheritance.gaps.map((gap) => ({
    check: "inherited",
    file: CONFIG,
    message: gapNotice(gap),
    hint: "The gate cannot pass a change without those rules. In CI, fetch submodules or install " +
      "packages before it runs. If the trunk has added the folder, merge the trunk.",
  }));
}

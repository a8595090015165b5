// The words for what has happened, in `log` and on the page.
import type { Decision } from "../../model/decision.ts";
import type { Activity, Warning } from "../../model/lookup/activity.ts";
import { latestDecidedFirst } from "../../model/lookup/subjects.ts";
import { reachOf } from "./facts.ts";

export const WARNING_WORDS: Record<Warning["kind"], string> = {
  fired: "Trigger fired",
  challenged: "Challenged",
  flagged: "Flagged by an advisor",
};

export function reachText(rule: Decision): string {
  return reachOf(rule).map(([label, values]) => `${label.toLowerCase()} ${values.join(", ")}`)
    .join("; ") || "applies everywhere";
}

/** By heading. What was imported or written down after the fact is new only to the ledger. */
export function arrivals({ decisions }: Activity): [heading: string, decisions: Decision[]][] {
  const isOld = ({ record, attributes: { imported_from, decided_on } }: Decision): boolean =>
    !!imported_from || (decided_on !== undefined && decided_on < record.ts.slice(0, 10));
  return [
    ["New decisions", decisions.filter((decision) => !isOld(decision))],
    [
      "Earlier decisions, now in the ledger",
      decisions.filter(isOld).sort(latestDecidedFirst).reverse(),
    ],
  ];
}

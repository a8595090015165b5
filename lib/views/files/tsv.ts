// .decisions/ledger.tsv: compact active context for an orchestrator.
import { type Decision, isLive, newestFirst } from "../../model/decision.ts";
import { GENERATED_NOTICE } from "../../model/generated_notice.ts";
import { tsvCell } from "../shared/escape.ts";
import { locationLabel } from "../shared/labels.ts";

const COLUMNS = ["id", "tier", "rev", "agent", "type", "detail", "summary"];

function row(decision: Decision): string {
  const { id, tier, reversible, agent, type, summary } = decision.record;
  const { detail } = decision.attributes;
  // The columns are fixed, and without this mark a dead decision would read as a live one.
  const mark = isLive(decision) ? "" : `[${decision.force}] `;
  const location = detail ? locationLabel(detail) : "";
  return [id, String(tier), reversible ? "yes" : "no", agent, type, location, mark + summary]
    .map(tsvCell).join("\t");
}

export function renderLedgerTsv(active: readonly Decision[]): string {
  const isTierOne = (decision: Decision): number => Number(decision.record.tier === 1);
  const rows = active.toSorted((a, b) => isTierOne(b) - isTierOne(a) || newestFirst(a, b)).map(row);
  return [`# ${GENERATED_NOTICE}`, COLUMNS.join("\t"), ...rows, ""].join("\n");
}

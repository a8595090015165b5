// The decisions behind one path, with their reasons and history.
import { isLive } from "../../model/decision.ts";
import type { Bearing, NamedPath, Tie } from "../../model/paths/governing.ts";
import { ruleText } from "../agent/lines.ts";
import { inline } from "../shared/escape.ts";
import { type DecisionJson, decisionJson } from "../shared/json.ts";
import { citation, statusLabel, toneOf } from "./listing.ts";
import type { Style } from "./style.ts";
import { decisionTimeline } from "./timeline.ts";

export interface Explanation extends NamedPath {
  bearings: Bearing[];
}

const TIES: Record<Tie, string> = {
  scope: "in its scope",
  reference: "it points here",
  text: "its text names this path",
  global: "it applies everywhere",
};

function groupOf({ decision, tie, binds }: Bearing): string {
  if (binds) return tie === "global" ? "Rules for every path" : "Rules";
  return isLive(decision) ? "Other decisions" : "No longer in force";
}

function entryLines({ decision, tie, binds }: Bearing, style: Style): string[] {
  const { why, constraint, alternatives = [] } = decision.record;
  const state = style[toneOf(decision)](statusLabel(decision));
  const details = [
    ...binds
      ? [`Rule: ${ruleText(decision)}`]
      : constraint
      ? [`Does not bind here: ${constraint}`]
      : [],
    ...why ? [`Why: ${why}`] : [],
    // The rules for every path may be many, and `show` has the rest of each.
    ...tie === "global" ? [] : [
      ...alternatives.map((alternative) => `Not chosen: ${alternative}`),
      ...decision.predecessors.map((old) => `Follows: ${citation(old)}`),
      ...decisionTimeline(decision),
    ],
  ];
  return [
    `  ${style.bold(inline(citation(decision)))}  [${state}; ${TIES[tie]}]`,
    ...details.map((detail) => `    ${inline(detail)}`),
  ];
}

export function renderWhy({ path, bearings }: Explanation, style: Style): string {
  const title = style.bold(inline(path || "."));
  if (bearings.length === 0) return `${title}\nNo decision governs or mentions it.`;
  const groups = [...Map.groupBy(bearings, groupOf)].map(([heading, group]) =>
    [heading, ...group.flatMap((bearing) => entryLines(bearing, style))].join("\n")
  );
  return `${title}\n${groups.join("\n\n")}`;
}

export interface WhyJson {
  path: string;
  decisions: (DecisionJson & Omit<Bearing, "decision"> & Pick<Bearing["decision"], "history">)[];
}

export function whyJson({ path, bearings }: Explanation): WhyJson {
  return {
    path: path || ".",
    decisions: bearings.map(({ decision, tie, binds }) => ({
      ...decisionJson(decision),
      tie,
      binds,
      history: decision.history,
    })),
  };
}

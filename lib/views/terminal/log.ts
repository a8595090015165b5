// What happened while a person was away: first to the rules, then the verdicts, then every new decision.
import type { Activity } from "../../model/activity.ts";
import type { Decision } from "../../model/decision.ts";
import { shortId } from "../../model/references.ts";
import { checksOf } from "../../model/rule_checks.ts";
import { RULING_KINDS } from "../../model/verdicts.ts";
import { inline } from "../shared/escape.ts";
import { reachOf } from "../shared/facts.ts";
import { decisionJson } from "../shared/json.ts";
import { ruleText, stateLabel } from "../shared/labels.ts";
import { type Branches, whereOf } from "../shared/reach.ts";
import { waiverTerms } from "../shared/waivers.ts";
import { listRows } from "./listing.ts";
import type { Style } from "./style.ts";
import { dayIn } from "./timeline.ts";

function reachText(rule: Decision): string {
  const facts = reachOf(rule).map(([label, values]) =>
    `${label.toLowerCase()} ${values.join(", ")}`
  );
  const waivers = (rule.grants ?? []).map((grant) => `waived ${waiverTerms(grant)}`);
  return [...facts, ...waivers].join("; ") || "applies everywhere";
}

function noteOf(ruling: Activity["verdicts"][number]["ruling"]): string | undefined {
  return ruling.kind === "ack" ? ruling.note : ruling.reason;
}

export function renderLog(
  activity: Activity,
  branches: Branches | undefined,
  style: Style,
): string[] {
  const { decisions, verdicts, began, changed, ended } = activity;
  const rule = (decision: Decision, remark: string): string => {
    const remarks = [remark, ...whereOf(decision, branches) ?? []].join("; ");
    return `${style.bold(shortId(decision.id))}  ${inline(ruleText(decision))}  ${
      style.dim(`(${inline(remarks)})`)
    }`;
  };
  const verdict = ({ ruling, decision }: Activity["verdicts"][number]): string => {
    const note = noteOf(ruling);
    const what = `${RULING_KINDS[ruling.kind].done} by ${ruling.by}: ${decision.record.summary}`;
    return `${style.bold(shortId(decision.id))}  ${style.dim(dayIn(ruling))}  ${inline(what)}` +
      (note ? `  ${style.dim(`(${inline(note)})`)}` : "");
  };
  const parts: [string, string[]][] = [
    ["Rules that began", began.map((decision) => rule(decision, stateLabel(decision)))],
    [
      "Rules that changed",
      changed.map(({ before, now }) =>
        rule(now, `${reachText(now)}; before: ${reachText(before)}`)
      ),
    ],
    ["Rules that ended", ended.map((decision) => rule(decision, stateLabel(decision)))],
    ["Verdicts", verdicts.map(verdict)],
    [
      "New decisions",
      listRows(decisions.toSorted((a, b) => a.record.tier - b.record.tier), style, branches),
    ],
  ];
  return parts.flatMap(([heading, lines]) =>
    lines.length === 0
      ? []
      : ["", style.bold(`${heading}: ${lines.length}`), ...lines.map((line) => `  ${line}`)]
  );
}

export function logJson(activity: Activity, branches: Branches | undefined): object {
  const item = (decision: Decision): object => ({
    ...decisionJson(decision),
    branches: branches?.get(decision.id),
  });
  const reach = ({ attributes, grants }: Decision): object => ({
    scope: attributes.scope,
    ...checksOf(attributes),
    waivers: grants,
  });
  return {
    decisions: activity.decisions.map(item),
    verdicts: activity.verdicts.map(({ ruling, decision }) => {
      const { id, ts, by, kind, on } = ruling;
      return { id, ts, by, kind, on, note: noteOf(ruling), summary: decision.record.summary };
    }),
    rules: {
      began: activity.began.map(item),
      changed: activity.changed.map(({ before, now }) => ({
        ...item(now),
        waivers: now.grants,
        before: reach(before),
      })),
      ended: activity.ended.map(item),
    },
  };
}

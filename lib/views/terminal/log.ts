// What happened while a person was away: first to the rules, then the verdicts, then every new decision.
import type { Activity } from "../../model/lookup/activity.ts";
import type { Decision } from "../../model/decision.ts";
import { shortId } from "../../model/lookup/references.ts";
import { checksOf } from "../../model/rules/checks.ts";
import { RULING_KINDS } from "../../model/verdicts/table.ts";
import { setAsideText } from "../shared/cautions.ts";
import { inline } from "../shared/escape.ts";
import { decisionJson, subjectJson } from "../shared/json.ts";
import { ruleText, stateLabel } from "../shared/labels.ts";
import { type Branches, whereOf } from "../shared/reach.ts";
import { arrivals, reachText, WARNING_WORDS } from "../shared/news.ts";
import { listRows } from "./listing.ts";
import type { Style } from "./style.ts";
import { dayIn } from "./timeline.ts";

type Given = Activity["verdicts"][number] & Partial<Activity["waiting"][number]>;

function noteOf(ruling: Given["ruling"]): string | undefined {
  return ruling.kind === "ack" ? ruling.note : ruling.reason;
}

function signerOf({ ruling, decision, aside }: Given): string | undefined {
  return (aside ?? decision.signatures.find(({ verdict }) => verdict === ruling))?.signer;
}

function verdictJson(given: Given): object {
  const { ruling: { id, ts, by, kind, on }, decision: { record: { summary } }, aside } = given;
  const [note, signer] = [noteOf(given.ruling), signerOf(given)];
  return { id, ts, by, kind, on, note, summary, signer, needs: aside?.needs };
}

export function renderLog(
  activity: Activity,
  branches: Branches | undefined,
  style: Style,
): string[] {
  const { verdicts, waiting, began, changed, ended, warnings, topics } = activity;
  const rule = (decision: Decision, remark: string): string => {
    const remarks = [remark, ...whereOf(decision, branches) ?? []].join("; ");
    return `${style.bold(shortId(decision.id))}  ${inline(ruleText(decision))}  ${
      style.dim(`(${inline(remarks)})`)
    }`;
  };
  const verdict = (given: Given): string => {
    const { ruling, decision, aside } = given;
    const [note, signer] = [noteOf(ruling), signerOf(given)];
    const deed = `${aside ? ruling.kind : RULING_KINDS[ruling.kind].done} by ${ruling.by}`;
    const remarks = [signer && `signed by ${signer}`, aside && setAsideText(aside)];
    const what = `${[deed, ...remarks].filter(Boolean).join(", ")}: ${decision.record.summary}`;
    return `${style.bold(shortId(decision.id))}  ${style.dim(dayIn(ruling))}  ${inline(what)}` +
      (note ? `  ${style.dim(`(${inline(note)})`)}` : "");
  };
  const warning = (one: Activity["warnings"][number]): string =>
    `${style.bold(shortId(one.decision.id))}  ${style.dim(dayIn(one))}  ` +
    `${inline(`${WARNING_WORDS[one.kind]}: ${one.decision.record.summary}`)}  ` +
    style.dim(`(${inline(one.text)})`);
  const parts: [string, string[]][] = [
    ["Rules that began", began.map((decision) => rule(decision, stateLabel(decision)))],
    [
      "Rules that changed",
      changed.map(({ before, now }) =>
        rule(now, `${reachText(now)}; before: ${reachText(before)}`)
      ),
    ],
    ["Rules that ended", ended.map((decision) => rule(decision, stateLabel(decision)))],
    ["Triggers, challenges and flags", warnings.map(warning)],
    ["Verdicts", verdicts.map(verdict)],
    ["Verdicts with no effect yet", waiting.map(verdict)],
    ...arrivals(activity).map(([heading, decisions]): [string, string[]] => [
      heading,
      listRows(decisions.toSorted((a, b) => a.record.tier - b.record.tier), style, branches),
    ]),
    ["Topics", listRows(topics, style, branches)],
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
    verdicts: activity.verdicts.map(verdictJson),
    waiting_verdicts: activity.waiting.map(verdictJson),
    warnings: activity.warnings.map(({ decision: { id, record }, ...warning }) => (
      { ...warning, on: id, summary: record.summary }
    )),
    topics: activity.topics.map((topic) => subjectJson(topic)),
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

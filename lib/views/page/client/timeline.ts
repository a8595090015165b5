// A decision's timeline, and the case for and against a rule that is under review.
import { HAPPENED, type Moment } from "../../shared/moments.ts";
import type { Item } from "../data.ts";
import { type Child, copyable, h } from "./dom.ts";
import { callout, DOT, label } from "./parts.ts";
import { day } from "./time.ts";

const STANCES = {
  supports: { done: "Supports", tone: "good" },
  challenges: { done: "Challenges", tone: "bad" },
  narrows: { done: "Narrows", tone: "warn" },
} as const;

export function ruling({ ruling }: Item): Child {
  if (!ruling) return undefined;
  const { done: words, tone } = HAPPENED[ruling.kind];
  const lead = `${words} by ${ruling.by} on ${ruling.ts.slice(0, 10)}.`;
  return ruling.text ? callout(tone, lead, ruling.text) : h("p", "muted", lead);
}

function evidenceColumn(stance: keyof typeof STANCES, moments: Moment[]): HTMLElement {
  const { done: words, tone } = STANCES[stance];
  const found = moments.filter((moment) => moment.stance === stance);
  return h(
    "div",
    `evidence ${tone}`,
    label(`${words} (${found.length})`),
    found.map(({ text, source, by, ts }) =>
      h("p", "", text, h("small", "", source && `${source}${DOT}`, `${by}, `, day(ts)))
    ),
  );
}

export function review({ queue, timeline = [] }: Item): Child {
  return queue.includes("under_review") && [
    timeline.filter((moment) => moment.unsettled).map(({ by, ts, text, source }) =>
      callout(
        "warn",
        "Under review, and still binding.",
        text,
        h("small", "", source && `Trigger: ${source}${DOT}`, `fired by ${by}, `, day(ts)),
      )
    ),
    timeline.some((moment) => moment.stance)
      ? h(
        "div",
        "side-by-side",
        (["supports", "challenges", "narrows"] as const).map((s) => evidenceColumn(s, timeline)),
      )
      : h("p", "muted", "No evidence has been recorded."),
  ];
}

export function revision({ reviseCommand }: Item): Child {
  return reviseCommand && h(
    "details",
    "revision",
    h("summary", "", "Revise: record a successor"),
    copyable(reviseCommand),
  );
}

function timelineRow({ kind, stance, ts, by, text, source }: Moment): HTMLElement {
  const { done: words, tone } = stance ? STANCES[stance] : HAPPENED[kind];
  const credit = h("span", "muted", [source, by].filter(Boolean).join(DOT));
  return h("li", tone, day(ts), h("strong", "", words), h("span", "", text && `${text} `, credit));
}

export function timeline({ ts, agent, timeline, group }: Item): Child {
  if (!timeline) return undefined;
  const challenges = timeline.filter((moment) => moment.stance === "challenges").length;
  const moments: Moment[] = [{ kind: "recorded", ts, by: agent }, ...timeline];
  // Open the timeline if evidence challenges the rule, unless the evidence columns already show
  // that.
  const columnsShown = group && timeline.some((moment) => moment.unsettled);
  return h(
    "details",
    { className: "timeline", open: challenges > 0 && !columnsShown },
    h("summary", "", `Timeline (${moments.length})`),
    h("ol", "", moments.map(timelineRow)),
  );
}

// A decision's timeline, and the case for and against a rule that is under review.
import { type Decision, isOpen } from "../../../../model/decision.ts";
import { timelineOf } from "../../../shared/facts.ts";
import { HAPPENED, type Moment } from "../../../shared/moments.ts";
import { latestVerdict } from "../../data.ts";
import { type Child, h } from "../dom.ts";
import { callout, DOT, label } from "./parts.ts";
import { ago, day, localDay } from "../time.ts";

const STANCES = {
  supports: { done: "Supports", tone: "good" },
  challenges: { done: "Challenges", tone: "bad" },
  narrows: { done: "Narrows", tone: "warn" },
} as const;

/** The words of the verdict or retirement that now stands. */
export function standingVerdict({ force, signoff, verdict, retirement }: Decision): Child {
  const standing = force === "retired" ? retirement : verdict;
  if (!standing) return undefined;
  const said = signoff === "acknowledged" ? "ack" : signoff === "rejected" ? "reject" : "reopen";
  const { done: words, tone } = HAPPENED[force === "retired" ? "retire" : said];
  const { by, ts, note, signer } = standing;
  const lead = `${words} by ${by} on ${localDay(ts)}${
    signer ? `, with the key of ${signer}` : ""
  }.`;
  return note ? callout(tone, lead, note) : h("p", "muted", lead);
}

export function latestVerdictLine(decision: Decision): Child {
  const verdict = latestVerdict(decision);
  if (!verdict) return undefined;
  const { done: words, tone } = HAPPENED[verdict.kind];
  const note = verdict.kind === "ack" ? verdict.note : verdict.reason;
  return h(
    "span",
    `said ${tone}`,
    h("strong", "", words),
    ` by ${verdict.by}, `,
    ago(verdict.ts),
    note && [": ", h("bdi", "", note)],
  );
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

export function firedTriggers(decision: Decision): Child {
  return timelineOf(decision).filter((moment) => moment.unsettled).map(({ by, ts, text, source }) =>
    callout(
      "warn",
      "Under review, and still binding.",
      text,
      h("small", "", source && `Trigger: ${source}${DOT}`, `fired by ${by}, `, day(ts)),
    )
  );
}

/** For a rule under review. */
export function evidence(decision: Decision): Child {
  if (!decision.queue.includes("under_review")) return undefined;
  const timeline = timelineOf(decision);
  const stances = ["supports", "challenges", "narrows"] as const;
  return timeline.some((moment) => moment.stance)
    ? h("div", "side-by-side", stances.map((stance) => evidenceColumn(stance, timeline)))
    : h("p", "muted", "No evidence has been recorded.");
}

function timelineRow({ kind, stance, ts, by, text, source }: Moment): HTMLElement {
  const { done: words, tone } = stance ? STANCES[stance] : HAPPENED[kind];
  const credit = h("span", "muted", [source, by].filter(Boolean).join(DOT));
  return h(
    "li",
    tone,
    day(ts),
    h("strong", "", words),
    h("span", "", text && [h("bdi", "", text), " "], credit),
  );
}

export function timeline(decision: Decision): Child {
  const { ts, agent } = decision.record;
  const timeline = timelineOf(decision);
  if (timeline.length === 0) return undefined;
  const challenges = timeline.filter((moment) => moment.stance === "challenges").length;
  const moments: Moment[] = [{ kind: "recorded", ts, by: agent }, ...timeline];
  // Open the timeline if evidence challenges the rule, unless the evidence columns already show
  // that.
  const columnsShown = isOpen(decision) && timeline.some((moment) => moment.unsettled);
  return h(
    "details",
    { className: "timeline", open: challenges > 0 && !columnsShown },
    h("summary", "", `Timeline (${moments.length})`),
    h("ol", "", moments.map(timelineRow)),
  );
}

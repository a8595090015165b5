// What happened to a decision or topic, one dated line at a time.
import { asWords, formatDay } from "../../base/text.ts";
import type { Topic } from "../../model/backlog/topics.ts";
import type { Decision } from "../../model/decision.ts";
import { timelineOf, valuesOf } from "../shared/facts.ts";
import { HAPPENED, type Moment } from "../shared/moments.ts";
import { citation } from "./listing.ts";

const SIGNS = { supports: "+", challenges: "-", narrows: "~" };

export function dayIn({ ts }: { ts: string }): string {
  return formatDay(Date.parse(ts));
}

function line(entry: { ts: string; by: string }, what: string, text?: string): string {
  return `${dayIn(entry)} ${what} (${entry.by})${text ? `: ${text}` : ""}`;
}

export function momentLine(moment: Moment): string {
  const { kind, stance, text, source, unsettled } = moment;
  const what = stance ? `${SIGNS[stance]} ${stance}` : HAPPENED[kind].done.toLowerCase();
  const origin = source ? ` [${kind === "fire" ? "trigger" : "source"}: ${source}]` : "";
  return line(moment, unsettled ? `${what}, not yet settled` : what, text) + origin;
}

export function decisionTimeline(decision: Decision): string[] {
  const { record, advisor, successors, supersededBy } = decision;
  const later = [
    ...timelineOf(decision).map(momentLine),
    ...advisor ? [line({ ...advisor, by: "advisor" }, asWords(advisor.verdict), advisor.note)] : [],
    ...successors.map((next) =>
      line(
        { ts: next.record.ts, by: next.record.agent },
        supersededBy.includes(next) ? "superseded" : "successor proposed",
        citation(next),
      )
    ),
  ];
  // Sort by day only, so that entries of one day keep their order in the history.
  later.sort((a, b) => Date.parse(a.slice(0, 10)) - Date.parse(b.slice(0, 10)));
  return [line({ ts: record.ts, by: record.agent }, "recorded"), ...later];
}

export function topicTimeline({ history }: Topic): string[] {
  return history.map((event, index) => {
    const { status, title, context, imported_from: _origin, ...rest } = event.fields;
    const changes = index === 0 ? rest : { title, context, ...rest };
    const given = Object.fromEntries(Object.entries(changes).filter(([, to]) => to !== undefined));
    const what = asWords(status ?? (index === 0 ? "proposed" : "updated"));
    return line(event, what, valuesOf(given).join("; "));
  });
}

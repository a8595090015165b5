// The active records, with the queue first. A search here covers all that the page holds.
import { plural } from "../../../../base/text.ts";
import { type Decision, isOpen } from "../../../../model/decision.ts";
import { inQueueOrder, type QueueGroup, queueGroup } from "../../../../model/verdicts/queue.ts";
import { select } from "../../../../model/snapshot.ts";
import { isDecision, latestDecidedFirst, type Subject } from "../../../../model/lookup/subjects.ts";
import { sourceFileOf, unchangedGroup } from "../../../../model/written/adopted.ts";
import { decisionFilters, type Filter, isListed } from "../../data.ts";
import type { Look } from "../cards/cards.ts";
import type { Contents } from "../contents.ts";
import type { Desk } from "../desk.ts";
import { button, type Child } from "../dom.ts";
import type { Found } from "./finding.ts";
import type { Group, Row } from "./list.ts";
import { bindingRows } from "./rules.ts";
import { rowsOf, type View } from "./view.ts";

function lookOf(subject: Subject): Look {
  return isDecision(subject) && subject.record.tier === 3 && !isOpen(subject)
    ? "folded"
    : "unfolded";
}

const GROUPS: Record<QueueGroup | "rest", Group> = {
  blocker: { title: "Blockers", hint: "an agent is waiting", look: lookOf },
  attention: { title: "Needs attention", hint: "competing, under review or flagged", look: lookOf },
  untriaged: { title: "Not triaged", hint: "oldest first", look: lookOf },
  sound: { title: "Advisor found sound", hint: "still yours to sign", look: lookOf },
  rest: { title: "Not waiting for you", hint: "newest first", look: lookOf },
};

function foundRows({ paths, matches }: Found): Row[] {
  const binding = new Set<Subject>(paths?.rules);
  const group = {
    title: paths ? "Other matches" : "Matches",
    hint: "best first",
    look: "folded",
  } as const;
  return [
    ...paths ? bindingRows(paths) : [],
    ...rowsOf(matches.filter((one) => !binding.has(one)), group),
  ];
}

/** The waiting rules that were adopted from one file, with one button for those in its own words. */
function sourceGroup(file: string, waiting: readonly Decision[], desk: Desk): Group {
  const unchanged = unchangedGroup(waiting, file);
  function signAll(): void {
    const fresh = unchanged.filter(({ id }) => !desk.tray.get(id));
    desk.tray.give(...fresh.map((decision) => ({ decision, action: "ack" as const })));
    desk.toast.say(`Put ${plural(fresh.length, "acknowledgement")} in the tray.`);
  }
  const lead = (): Child =>
    button("", signAll, `Acknowledge the ${unchanged.length} with unchanged words`);
  return { title: `Adopted from ${file}`, look: lookOf, ...unchanged.length > 1 && { lead } };
}

export function decisionsView({ snapshot, data }: Contents, desk: Desk): View {
  const listed = select(snapshot, (decision) => data.all || isListed(decision));
  const sectionOf = (rule: Decision): string | undefined =>
    rule.queue.join() === "needs_signoff" && queueGroup(rule) !== "attention" && sourceFileOf(rule)
      ? `${queueGroup(rule)} ${sourceFileOf(rule)}`
      : undefined;
  const sources = new Map([...Map.groupBy(listed.filter(sectionOf), sectionOf)]
    .map(([section, rules]) => [section, sourceGroup(sourceFileOf(rules[0])!, rules, desk)]));
  const rowOf = (subject: Decision): Row => ({
    subject,
    group: sources.get(sectionOf(subject)) ??
      GROUPS[isOpen(subject) ? queueGroup(subject) : "rest"],
  });
  const rows = [
    ...listed.filter(isOpen).sort(inQueueOrder),
    ...listed.filter((decision) => !isOpen(decision)).sort(latestDecidedFirst),
  ].map(rowOf);
  const passes = ({ name, test }: Filter, { subject }: Row): boolean =>
    isDecision(subject) ? test(subject) : name === "all";
  const choices = decisionFilters(data.sensitivePaths)
    .filter(({ optional, test }) => !optional || listed.some(test))
    .map((filter) => ({
      name: filter.name,
      label: filter.label,
      isPartial: filter.name !== "open" && filter.name !== "blockers",
      rows: (found?: Found) =>
        (found ? foundRows(found) : rows).filter((row) => passes(filter, row)),
      whenEmpty: rows.length === 0
        ? "No active decisions"
        : filter.name === "open"
        ? "Nothing is waiting for you"
        : undefined,
    }));
  return { name: "decisions", label: "Decisions", toolbar: "Decision filters", choices };
}

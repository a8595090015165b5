// Every decision, archived or not, with the queue first.
import { plural } from "../../../../base/text.ts";
import { type Decision, isOpen } from "../../../../model/decision.ts";
import { inQueueOrder, type QueueGroup, queueGroup } from "../../../../model/verdicts/queue.ts";
import { select, type Snapshot } from "../../../../model/snapshot.ts";
import { isDecision, latestDecidedFirst, type Subject } from "../../../../model/lookup/subjects.ts";
import { sourceFileOf, unchangedGroup } from "../../../../model/written/adopted.ts";
import { decisionFilters, type Filter } from "../../data.ts";
import type { Contents } from "../contents.ts";
import type { Desk } from "../desk.ts";
import { button, type Child, h } from "../dom.ts";
import type { Found } from "./finding.ts";
import type { Group, Row } from "./list.ts";
import { bindingRows } from "./rules.ts";
import { type Choice, once, rowsOf, type View } from "./view.ts";

const GROUPS: Record<QueueGroup | "rest", Group> = {
  blocker: { title: "Blockers", hint: "an agent is waiting", look: "unfolded" },
  attention: {
    title: "Needs attention",
    hint: "competing, under review or flagged",
    look: "unfolded",
  },
  untriaged: { title: "Not triaged", hint: "oldest first", look: "unfolded" },
  sound: { title: "Advisor found sound", hint: "still yours to sign", look: "unfolded" },
  rest: { title: "Not waiting for you", hint: "newest first", look: "folded" },
};

/** Where the query may be words or a path, the words' matches come first. */
function foundRows({ paths, matches, excerptOf }: Found): Row[] {
  const title = paths && !paths.isGuess ? "Other matches" : "Matches";
  const group = { title, hint: "best first", look: "folded" } as const;
  const byWords = matches.map((subject) => ({
    subject,
    group,
    get remark(): string | undefined {
      return excerptOf(subject);
    },
  }));
  const byPath = paths ? bindingRows(paths) : [];
  const placed = new Set<Subject>();
  return (paths?.isGuess ? [...byWords, ...byPath] : [...byPath, ...byWords])
    .filter(({ subject }) => !placed.has(subject) && placed.add(subject));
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
  return { title: `Adopted from ${file}`, look: "unfolded", ...unchanged.length > 1 && { lead } };
}

function queueRows(queue: Decision[], desk: Desk): Row[] {
  const sectionOf = (rule: Decision): string | undefined =>
    rule.queue.join() === "needs_signoff" && queueGroup(rule) !== "attention" && sourceFileOf(rule)
      ? `${queueGroup(rule)} ${sourceFileOf(rule)}`
      : undefined;
  const sources = new Map([...Map.groupBy(queue.filter(sectionOf), sectionOf)]
    .map(([section, rules]) => [section, sourceGroup(sourceFileOf(rules[0])!, rules, desk)]));
  return queue.sort(inQueueOrder).map((subject) => (
    { subject, group: sources.get(sectionOf(subject)) ?? GROUPS[queueGroup(subject)] }
  ));
}

/** An ADR that says "rejected" is imported as a topic, and `list --status rejected` has it. */
function rejectedAdrs({ topics }: Snapshot): Child {
  const count = [...topics.values()]
    .filter(({ status, imported_from }) => status === "ruled_out" && imported_from).length;
  return count > 0 && [
    h("a", { href: "#topics/ruled_out" }, plural(count, "rejected ADR is", "rejected ADRs are")),
    " among the topics.",
  ];
}

export function decisionsView({ snapshot, data }: Contents, desk: Desk): View {
  const queue = queueRows(select(snapshot, isOpen), desk);
  const rest = once(() =>
    rowsOf(select(snapshot, (one) => !isOpen(one)).sort(latestDecidedFirst), GROUPS.rest)
  );
  function choiceOf({ name, label, test }: Filter, members: Decision[]): Choice {
    const passes = (subject: Subject): boolean =>
      isDecision(subject) ? test(subject) : name === "all";
    const isQueue = name === "open" || name === "blockers";
    return {
      name,
      label,
      isPartial: !isQueue && name !== "active",
      members: (found) => found?.all.filter(passes) ?? members,
      rows: (found) =>
        (found ? foundRows(found) : isQueue ? queue : [...queue, ...rest()])
          .filter(({ subject }) => passes(subject)),
      remark: name === "rejected" && rejectedAdrs(snapshot),
      whenEmpty: name === "open" ? "Nothing is waiting for you" : undefined,
    };
  }
  const choices = decisionFilters(data.sensitivePaths).flatMap((filter) => {
    const members = select(snapshot, filter.test);
    return filter.optional && members.length === 0 ? [] : choiceOf(filter, members);
  });
  return { name: "decisions", label: "Decisions", toolbar: "Decision filters", choices };
}

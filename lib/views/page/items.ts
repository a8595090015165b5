// A snapshot as the data that the page's script draws its cards from.
import { LIMITS } from "../../../schema/constants.ts";
import type { Coverage } from "../../checks/gate/tree.ts";
import type { Topic } from "../../model/backlog/topics.ts";
import { COMMITMENT_HEADING } from "../../model/briefings.ts";
import {
  type Decision,
  isLive,
  isOpen,
  isStandingRule,
  newestFirst,
  reachable,
} from "../../model/decision.ts";
import { neighbourFinder, type Neighbours, NO_NEIGHBOURS } from "../../model/neighbours.ts";
import { filesToRescore } from "../../model/paths/sensitive.ts";
import { inQueueOrder, queueGroup } from "../../model/queue.ts";
import { shortId } from "../../model/references.ts";
import { reviewFingerprint } from "../../model/review_fingerprint.ts";
import { reachFlags } from "../../model/rule_checks.ts";
import { activeDecisions, type Snapshot } from "../../model/snapshot.ts";
import { type Stakes, stakesOf } from "../../model/supersession.ts";
import { verdictsFor } from "../../model/verdicts.ts";
import { cautionsOf, mainBriefing } from "../shared/cautions.ts";
import { shellWord } from "../shared/escape.ts";
import { decisionFacts, reachOf, timelineOf, topicFacts } from "../shared/facts.ts";
import { statesOf } from "../shared/labels.ts";
import { renderApart, renderMarkdown } from "../shared/markdown.ts";
import type { Moment } from "../shared/moments.ts";
import { changeFacts, coverageFacts, whereOf } from "../shared/reach.ts";
import { signingCommand } from "../shared/signing_line.ts";
import type { Citation, Item, PageData, TopicItem } from "./data.ts";

export interface PageOptions {
  /** Whether archived records are items too. */
  all: boolean;
  sensitivePaths: readonly string[];
  coverage?: ReadonlyMap<Decision, Coverage>;
  /** For a page over several worktrees: the branches that hold each decision, by its ID. */
  branches?: ReadonlyMap<string, readonly string[]>;
  /** For where a plain `decisionctl` would lack the permission. */
  commandLine?: CommandLine;
}

/** What a person pastes into a shell to run decisionctl with these words. */
export type CommandLine = (words: string[]) => string;

function pasteable(words: string[], { commandLine }: PageOptions): string {
  return commandLine?.(words) ?? ["decisionctl", ...words].join(" ");
}

function worktreesFlag({ branches }: PageOptions): string[] {
  return branches ? ["--worktrees"] : [];
}

function rulingOf({ force, signoff, verdict, retirement }: Decision): Moment | undefined {
  const standing = force === "retired" ? retirement : verdict;
  if (!standing) return undefined;
  const said = signoff === "acknowledged" ? "ack" : signoff === "rejected" ? "reject" : "reopen";
  const { by, ts, note: text } = standing;
  return { kind: force === "retired" ? "retire" : said, by, ts, text };
}

/** Revising is no verdict: the new rule is a record of its own, which starts from the old reach. */
function reviseCommand({ id, attributes }: Decision): string {
  return [
    "decisionctl record --agent reviewer",
    `--type choice --tier 1 --reversible --supersedes ${id}`,
    ...reachFlags(attributes).map(shellWord),
    "--summary 'WHAT CHANGES' --constraint 'THE NEW RULE' --why 'THE REASON'",
  ].join(" ");
}

/** Empty lists are left out of the page, which may hold thousands of items. */
function some<Value>(values: Value[]): Value[] | undefined {
  return values.length > 0 ? values : undefined;
}

function citationOf(decision: Decision, options: PageOptions): Citation {
  return {
    id: decision.id,
    short: shortId(decision.id),
    summary: decision.record.summary,
    role: decision.role,
    rule: decision.role === "waiver" ? undefined : decision.record.constraint,
    reach: some(reachOf(decision)),
    states: statesOf(decision),
    binds: isStandingRule(decision),
    branches: whereOf(decision, options.branches),
  };
}

type EarlierLinks = Stakes & Record<"replaces" | "earlier", readonly Decision[]>;

/** Only a chain's end lists the whole chain, or a long one would fill the page many times over. */
function earlierLinks(decision: Decision): Partial<EarlierLinks> {
  const { predecessors } = decision;
  if (predecessors.length === 0 || !isLive(decision)) return { replaces: predecessors };
  const stakes = stakesOf(decision);
  const atStake = new Set(Object.values(stakes).flat());
  const rest = reachable(decision, (link) => link.predecessors).filter((link) =>
    !atStake.has(link)
  );
  return {
    ...stakes,
    replaces: rest.filter((link) => predecessors.includes(link)),
    earlier: rest.filter((link) => !predecessors.includes(link)),
  };
}

function itemOf(decision: Decision, options: PageOptions, { closest }: Neighbours): Item {
  const { ts, agent, run, type, tier, reversible, why } = decision.record;
  const { advisor } = decision;
  const briefing = mainBriefing(decision);
  const cite = (others: readonly Decision[] = []): Citation[] | undefined =>
    some(others.map((other) => citationOf(other, options)));
  const links = earlierLinks(decision);
  const rendered = briefing ? renderApart(briefing, COMMITMENT_HEADING) : undefined;
  return Object.assign(citationOf(decision, options), {
    ts,
    agent,
    run,
    type,
    tier,
    reversible,
    why,
    reach: some([...reachOf(decision), ...changeFacts(decision)]),
    coverage: some(coverageFacts(options.coverage?.get(decision))),
    seen: reviewFingerprint(decision),
    queue: decision.queue,
    group: isOpen(decision) ? queueGroup(decision) : undefined,
    verdicts: verdictsFor(decision),
    acknowledged: decision.signoff === "acknowledged",
    ruling: rulingOf(decision),
    ackCommand: isOpen(decision) && tier === 1
      ? pasteable(["review-ack", decision.id, ...worktreesFlag(options)], options)
      : undefined,
    reviseCommand: decision.force === "under_review" ? reviseCommand(decision) : undefined,
    commitmentHtml: rendered?.section || undefined,
    briefingHtml: rendered?.rest || undefined,

    cautions: some(cautionsOf(decision)),
    facts: some(decisionFacts(decision)),
    triggers: some(decision.attributes.triggers ?? []),
    advisor: advisor && { verdict: advisor.verdict, note: advisor.note },
    rescore: some(filesToRescore(decision, options.sensitivePaths)),
    ends: cite(links.ends),
    displaced: cite(links.displaced),
    stays: cite(links.stays),
    replaces: cite(links.replaces),
    earlier: cite(links.earlier),
    successors: cite(decision.successors),
    rivals: cite(decision.rivals),
    neighbours: some(closest.map(({ rule, shares }) => ({ ...citationOf(rule, options), shares }))),
    timeline: some(timelineOf(decision)),
  });
}

function topicItemOf(topic: Topic, snapshot: Snapshot): TopicItem {
  return {
    id: topic.id,
    short: shortId(topic.id),
    title: topic.title,
    status: topic.status,
    ts: topic.history[0].ts,
    contextHtml: topic.context && renderMarkdown(topic.context),
    facts: topicFacts(topic, snapshot),
  };
}

export function pageData(snapshot: Snapshot, options: PageOptions): PageData {
  // Several worktrees may each hold a copy of one segment.
  const shown = [...options.all ? snapshot.decisions.values() : new Set(activeDecisions(snapshot))];
  const ordered = [
    ...shown.filter(isOpen).sort(inQueueOrder),
    ...shown.filter((decision) => !isOpen(decision)).sort(newestFirst),
  ];
  const neighboursOf = shown.some(isOpen) ? neighbourFinder(snapshot) : undefined;
  return {
    items: ordered.map((decision) =>
      itemOf(decision, options, isOpen(decision) ? neighboursOf!(decision) : NO_NEIGHBOURS)
    ),
    topics: Array.from(snapshot.topics.values(), (topic) => topicItemOf(topic, snapshot)),
    batchCommand: snapshot.trust
      ? signingCommand((words) => pasteable(words, options), worktreesFlag(options))
      : pasteable(["review", ...worktreesFlag(options), "--batch", "-"], options),
    noteLimit: LIMITS.why,
  };
}

// The state of the ledger at a glance: what waits for a person, and what for an agent.
import { type Gap, gapNotice } from "../../model/rules/inherited.ts";
import { TOPIC_STATUSES } from "../../../schema/topic.ts";
import { asWords, DAY_MS, plural } from "../../base/text.ts";
import type { TopicStatus } from "../../model/backlog/topics.ts";
import { type Decision, oldestFirst, type QueueReason } from "../../model/decision.ts";
import { isDue } from "../../model/rules/due.ts";
import { isArchived } from "../../model/layout.ts";
import { onlyDelivered } from "../../model/worktrees/verdict_lines.ts";
import { shortId } from "../../model/lookup/references.ts";
import { needsUndo } from "../../model/verdicts/rejections.ts";
import { reviewQueue, standingRules } from "../../model/lookup/selections.ts";
import { select, type Snapshot, withDormant } from "../../model/snapshot.ts";
import { inline, shellWord } from "../shared/escape.ts";
import { stateLabel } from "../shared/labels.ts";
import { type Elsewhere, elsewhereLines, emptyQueue, NOTHING_ELSEWHERE } from "./elsewhere.ts";
import type { Style } from "./style.ts";
import { sourceFileOf } from "../../model/written/adopted.ts";

export interface StatusItem {
  id: string;
  ts: string;
  summary: string;
  state: string;
  queue: readonly QueueReason[];
  /** The instruction file or ADR that it was adopted from. */
  adopted_from?: string;
  /** Where it was found, if the status covers other worktrees or branches. */
  branches?: readonly string[];
}

/** Printed as it is by `status --json`. */
export interface LedgerStatus {
  records: number;
  archived_records: number;
  standing_rules: number;
  pending_rules: number;
  /** How many of those rules come from each ledger that the config extends. */
  inherited_rules?: Record<string, number>;
  /** The extended ledgers whose rules are missing from those counts. */
  unread_sources?: readonly Gap[];
  /** The standing rules whose scope matches no file. */
  idle_rules: StatusItem[];
  /** Signed rules that no worktree's branch holds. `branches` names the one that they came from. */
  stranded_rules: (StatusItem & { branch_exists: boolean | null })[];
  /** Decisions whose latest verdict was delivered, and is in no ledger that this status read. */
  only_delivered: StatusItem[];
  /** What this checkout wrote and its tracked ledger has lost. `lines` names the kinds of line. */
  missing: { id: string; summary: string; lines: string[] }[];
  /** Why git could not be asked whether another branch has what is `missing`. */
  missing_unchecked?: string;
  /** The branches of the worktrees that some verdict has not reached, of those that it may read. */
  worktrees_behind: readonly string[];
  /** With signing on, decisions whose latest verdict has no valid signature. */
  unverified?: StatusItem[];
  /** The reviewer whose part of the queue `open` is, if it is not all of it. */
  for?: string;
  /** The review queue, in its order. */
  open: StatusItem[];
  oldest_open_days: number | null;
  /** What `open` leaves out. */
  elsewhere: Elsewhere;
  due: StatusItem[];
  undo_needed: StatusItem[];
  answered_blockers: StatusItem[];
  topics: Record<TopicStatus, number>;
  candidates?: number;
}

/** What a snapshot cannot know. */
export interface StatusExtras {
  today: string;
  elsewhere?: Elsewhere;
  /** The branches that hold each decision, by its ID. */
  branches?: ReadonlyMap<string, readonly string[]>;
  /** How many sentences that a scan found still wait to be looked at. */
  candidates?: number;
  /** One reviewer's part of the queue, in place of the whole. */
  own?: { name: string; queue: Decision[] };
  idleRules?: readonly Decision[];
  missing?: { items: LedgerStatus["missing"]; unchecked?: string; shelved: ReadonlySet<string> };
  behind?: readonly string[];
  stranded?: readonly { rule: Decision; branchExists: boolean | undefined; hasWorktree: boolean }[];
}

const LISTED = 10;

function endsUnverified({ unverified, signatures }: Decision): boolean {
  return unverified.some(({ ts }) =>
    signatures.every(({ verdict }) => Date.parse(verdict.ts) < Date.parse(ts))
  );
}

export function ledgerStatus(snapshot: Snapshot, extras: StatusExtras): LedgerStatus {
  const { today, branches, candidates, idleRules = [], stranded = [], behind = [] } = extras;
  const itemOf = (decision: Decision): StatusItem => {
    const { id, record: { ts, summary }, queue } = decision;
    return {
      id,
      ts,
      summary,
      state: stateLabel(decision),
      queue,
      adopted_from: sourceFileOf(decision),
      branches: branches?.get(id),
    };
  };
  const items = (test: (decision: Decision) => boolean, among = snapshot): StatusItem[] =>
    select(among, test).sort(oldestFirst).map(itemOf);
  const [queue, rules] = [extras.own?.queue ?? reviewQueue(snapshot), standingRules(snapshot)];
  // A switch of branches leaves nothing for a person to do.
  const isAstray = ({ id }: Decision): boolean => !extras.missing?.shelved.has(id);
  const oldest = queue.toSorted(oldestFirst).at(0)?.record.ts.slice(0, 10);
  const { sources, gaps } = snapshot.inheritance;
  const inherited = sources.map((
    source,
  ) => [source, rules.filter((rule) => rule.inherited === source).length]);
  const topics = Map.groupBy(snapshot.topics.values(), ({ status }) => status);
  return {
    records: snapshot.decisions.size,
    archived_records: select(snapshot, ({ path }) => isArchived(path)).length,
    standing_rules: rules.length,
    pending_rules: rules.filter(({ signoff }) => signoff === "pending").length,
    inherited_rules: sources.length > 0 ? Object.fromEntries(inherited) : undefined,
    unread_sources: gaps.length > 0 ? gaps : undefined,
    idle_rules: idleRules.map(itemOf),
    stranded_rules: stranded.filter(({ rule }) => isAstray(rule)).map((
      { rule, branchExists, hasWorktree },
    ) => ({
      ...itemOf(rule),
      state: hasWorktree
        ? "record gone"
        : branchExists === false
        ? "branch not found"
        : "not merged",
      branches: [rule.elsewhere!],
      branch_exists: branchExists ?? null,
    })),
    only_delivered: onlyDelivered(snapshot).filter(isAstray).sort(oldestFirst).map(itemOf),
    missing: extras.missing?.items ?? [],
    missing_unchecked: extras.missing?.unchecked,
    worktrees_behind: behind,
    unverified: snapshot.trust && items(endsUnverified, withDormant(snapshot)),
    for: extras.own?.name,
    open: queue.map(itemOf),
    oldest_open_days: oldest
      ? Math.max(0, (Date.parse(today) - Date.parse(oldest)) / DAY_MS)
      : null,
    elsewhere: extras.elsewhere ?? NOTHING_ELSEWHERE,
    due: items((decision) => isDue(decision, today)),
    undo_needed: items(needsUndo),
    answered_blockers: items(({ blocker }) => blocker === "answered"),
    topics: Object.fromEntries(
      TOPIC_STATUSES.map((status) => [status, topics.get(status)?.length ?? 0]),
    ) as LedgerStatus["topics"],
    candidates,
  };
}

function counted(counts: [string, number][]): string {
  return counts.filter(([, count]) => count > 0)
    .map(([label, count]) => `${count} ${asWords(label)}`).join(", ");
}

type Listed = Pick<StatusItem, "id" | "state" | "summary" | "branches" | "adopted_from">;

function itemLines(items: Listed[], filter: string, style: Style): string[] {
  const shown = items.slice(0, LISTED);
  const width = Math.max(...shown.map(({ state }) => state.length));
  const lines = shown.map(({ id, state, summary, branches, adopted_from }) =>
    `  ${style.bold(shortId(id))}  ${style.yellow(state.padEnd(width))}  ${inline(summary)}` +
    (adopted_from ? style.dim(`  (from ${inline(adopted_from)})`) : "") +
    (branches?.length ? style.dim(`  (${inline(branches.join(", "))})`) : "")
  );
  const more = items.length - shown.length;
  return more > 0 ? [...lines, `  and ${more} more: decisionctl ${filter}`] : lines;
}

function queueHeading({ open, oldest_open_days: days }: LedgerStatus, whom: string): string {
  const states = [...Map.groupBy(open, ({ state }) => state)]
    .map(([state, items]): [string, number] => [state, items.length]);
  const age = days ? `${plural(days, "day")} old` : "from today";
  return `Waiting for ${whom}: ${open.length} (${counted(states)}); the oldest is ${age}`;
}

function behindLines({ worktrees_behind: behind }: LedgerStatus, style: Style): string[] {
  if (behind.length === 0) return [];
  const heading = "Worktrees that lack a verdict; `decisionctl generate --worktrees` delivers it";
  return ["", style.bold(`${heading}: ${behind.length}`), `  ${inline(behind.join(", "))}`];
}

function missingLines({ missing, missing_unchecked: why }: LedgerStatus, style: Style): string[] {
  if (missing.length === 0) return [];
  const heading = why
    ? `Written here and not in this ledger, but perhaps on another branch (${inline(why)}); ` +
      "`decisionctl repair ID` puts one back"
    : "Missing from the tracked ledger; `decisionctl repair` puts them back, or a person adds " +
      "--dismiss";
  const items = missing.map((item) => ({ ...item, state: item.lines.join(", ") }));
  return [
    "",
    style.bold(`${heading}: ${items.length}`),
    ...itemLines(items, "status --json", style),
  ];
}

/** `flags` are those that `review` needs to show the same queue. */
export function renderStatus(status: LedgerStatus, style: Style, flags: string[] = []): string {
  const { open, candidates, for: name } = status;
  const whom = name ?? "a person";
  const review = ["review", name && `--for ${shellWord(name)}`, ...flags];
  const part = (heading: string, items: StatusItem[], filter: string): string[] =>
    items.length === 0 ? [] : ["", style.bold(heading), ...itemLines(items, filter, style)];
  // What is missing has a heading of its own, which says what to do.
  const notMissing = (items: StatusItem[]): StatusItem[] =>
    items.filter(({ id }) => !status.missing.some((item) => item.id === id));
  const others: [string, StatusItem[], string][] = [
    [
      "Signed, but in no worktree here; if its work is abandoned, retire it, or reject it to bring back what it replaced",
      notMissing(status.stranded_rules),
      "status --json",
    ],
    [
      "Ruled on in another checkout, and only delivered here",
      notMissing(status.only_delivered),
      "status --json",
    ],
    [
      "Unverified verdicts, which count for nothing; `decisionctl sign enrol --earlier` lists them",
      status.unverified ?? [],
      "status --json",
    ],
    ["Rules whose scope matches no file", status.idle_rules, "lint"],
    ["Due for review", status.due, "list --due"],
    ["Rejected, for an agent to undo", status.undo_needed, "list --status undo_needed"],
    [
      "Answered, for an agent to make a rule of",
      status.answered_blockers,
      "list --status answered",
    ],
  ];
  const topics = counted(Object.entries(status.topics));
  return [
    `${plural(status.records, "decision")} (${status.archived_records} archived); ` +
    `${plural(status.standing_rules, "standing rule")} (${status.pending_rules} pending)`,
    ...Object.entries(status.inherited_rules ?? {}).map(([source, count]) =>
      inline(`From ${source}: ${plural(count, "acknowledged rule")}`)
    ),
    ...status.unread_sources?.map((gap) => inline(gapNotice(gap))) ?? [],
    ...topics ? [`Topics: ${topics}`] : [],
    ...candidates ? [`Candidates: ${candidates} to look at with \`decisionctl candidates\``] : [],
    ...open.length === 0 ? ["", emptyQueue(status.elsewhere, whom, style)] : [],
    ...part(queueHeading(status, whom), open, review.filter(Boolean).join(" ")),
    ...elsewhereLines(status.elsewhere, "status", style),
    ...missingLines(status, style),
    ...behindLines(status, style),
    ...others.flatMap(([heading, items, filter]) =>
      part(`${heading}: ${items.length}`, items, filter)
    ),
  ].join("\n");
}

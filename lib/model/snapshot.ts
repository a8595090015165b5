// Checked lines to one snapshot. It depends on the set of lines alone: not on which folder holds a
// segment, on the order of files, or on the clock.
import {
  applySidecars,
  collectDecisions,
  collectEvents,
  inheritedDecision,
  isAboutDecision,
} from "./collect.ts";
import { type Inheritance, NO_INHERITANCE } from "./rules/inherited.ts";
import type { Ruling } from "../../schema/events.ts";
import type { DecisionRecord } from "../../schema/record.ts";
import type { TopicEvent } from "../../schema/topic.ts";
import { addTo } from "../base/groups.ts";
import { compareText } from "../base/text.ts";
import { linkAttachments } from "./chains/attachments.ts";
import { deriveTopics } from "./backlog/topics.ts";
import { holdsRecords, settleCopies, withoutSpareCopies } from "./worktrees/copies.ts";
import { type Decision, type Force, type HistoryEntry, isLive } from "./decision.ts";
import { markUnsignedSuccessors } from "./rules/enforcement.ts";
import { isArchived, isClaimed, isCopy, runOf } from "./layout.ts";
import type { LedgerFile, Line, Problem } from "./lines/mod.ts";
import { blockerState, queueReasons } from "./verdicts/queue.ts";
import { isCompanionOf, replay } from "./replay.ts";
import { approvalsIn, type Approved, approvedBy } from "./signing/reviewers/approval.ts";
import {
  inOrderOfJudging,
  judgedAs,
  judgeOf,
  outsiderWarnings,
} from "./signing/reviewers/judge.ts";
import { markRivals } from "./chains/rivals.ts";
import { applyRole } from "./rules/roles.ts";
import { withoutRevivedSecrets } from "./secrets/redacted_lines.ts";
import { holdToLinks, holdToTerms } from "./verdicts/changed_since.ts";
import { type Trust, unverifiedWarning, verifierOf } from "./signing/trust.ts";
import type { Subjects } from "./lookup/subjects.ts";
import { applySupersession, hasLinks, inheritSignoff, linkChains } from "./chains/supersession.ts";
import { foldDuplicateImports } from "./chains/duplicate_imports.ts";
import { rehashOf } from "./verdicts/terms.ts";
import { holdUpkeep } from "./rules/upkeep.ts";

export interface Segment {
  path: string;
  run: string;
  archived: boolean;
  decisions: Decision[];
}

export interface Snapshot extends Subjects {
  /** Copies on which no verdict stands. They have no effect here, and only their history is set. */
  dormant: readonly Decision[];
  /** By path. */
  segments: Segment[];
  /** By file and line. A line with an error is in no other part of the snapshot. */
  problems: Problem[];
  /** The files behind this snapshot. An operation adds its new lines to preview its own effect. */
  files: readonly LedgerFile[];
  /** Who may sign, if signing is on. */
  trust: Trust | undefined;
  /** Who may give which verdicts, if signing is on and a policy of reviewers was approved. */
  approved: Approved | undefined;
  /** What the ledgers that this one extends gave. Their rules are among the decisions. */
  inheritance: Inheritance;
}

const NONE: readonly never[] = [];

function forceOf(decision: Decision): Force {
  if (decision.signoff === "rejected") return "rejected";
  if (decision.supersededBy.length > 0) return "superseded";
  if (decision.retirement) return "retired";
  // Any agent can set `stated_status`, so it ends only a record that needs no sign-off.
  const stated = decision.signoff === "not_needed" ? decision.attributes.stated_status : undefined;
  if (stated === "superseded") return "superseded";
  if (stated === "deprecated") return "retired";
  return decision.fired.length > 0 ? "under_review" : "in_force";
}

/** `known` has the decisions under their duplicates' IDs too. */
function deriveStates(
  decisions: Map<string, Decision>,
  known: ReadonlyMap<string, Decision>,
  problems: Problem[],
): void {
  const linking: Decision[] = [];
  decisions.forEach((decision) => {
    if (hasLinks(decision)) linking.push(decision);
  });
  const chains = linkChains(linking, known, ({ path, line }, message) => {
    if (!isCopy(path)) problems.push({ file: path, line, message, severity: "warning" });
  });
  inheritSignoff(chains);
  holdToLinks(chains);
  applySupersession(chains);
  decisions.forEach((decision) => decision.force = forceOf(decision));
  linkAttachments(known);
  markRivals(chains);
  decisions.forEach((decision) => {
    decision.blocker = blockerState(decision);
    if (isLive(decision)) decision.queue = queueReasons(decision);
    decision.closed ||= decision.signoff !== "pending" || decision.force === "retired";
  });
  markUnsignedSuccessors(chains);
}

function segmentsOf(files: LedgerFile[], decisions: Map<string, Decision>): Segment[] {
  const inOrder = decisions.values();
  // Unless a record was stored or imported twice, the map is in the order of the lines, which saves a lookup for each.
  const decisionOf = ({ value }: Line<DecisionRecord>): Decision | [] => {
    const next = inOrder.next().value;
    return next?.record === value ? next : decisions.get(value.id) ?? [];
  };
  return files.filter(holdsRecords).map(({ path, lines }) => ({
    path,
    run: runOf(path),
    archived: isArchived(path),
    decisions: lines.flatMap(decisionOf),
  }));
}

/** With no `trust`, signing is off. `supposed` stands in for the policy that the lines approve. */
export function deriveSnapshot(
  given: readonly LedgerFile[],
  trust: Trust | undefined,
  inheritance = NO_INHERITANCE,
  supposed?: Approved,
): Snapshot {
  const files = withoutRevivedSecrets(given).toSorted((a, b) => compareText(a.path, b.path));
  const counted = withoutSpareCopies(files);
  const problems = counted.flatMap((file) => file.problems);
  const verify = trust && verifierOf(trust, counted, problems);
  const approved = trust && (supposed ?? approvedBy(approvalsIn(counted, trust)));
  const decisions = collectDecisions(counted, problems);

  const histories = new Map<Decision, HistoryEntry[]>();
  const topicEvents: TopicEvent[] = [];
  applySidecars(counted, decisions, histories, problems);
  const events = collectEvents(counted, problems);
  const claimed = new Set<unknown>(
    counted.filter(({ path }) => isClaimed(path)).flatMap(({ lines }) =>
      lines.map(({ value }) => value)
    ),
  );
  for (const event of events) {
    if (event.kind === "topic") topicEvents.push(event);
    if (!isAboutDecision(event)) continue;
    // An event whose subject is missing does nothing: `record` writes the event first.
    const decision = decisions.get(event.on);
    if (!decision) continue;
    if (!trust && claimed.has(event)) decision.claims = [...decision.claims, event as Ruling];
    else if (event.kind !== "recorded" || isCompanionOf(decision.record, event)) {
      addTo(histories, decision, event);
    }
  }
  const known = foldDuplicateImports(decisions, histories);
  const rehash = rehashOf(counted);
  const weigh = trust?.vouched
    ? judgedAs(trust.vouched)
    : verify && judgeOf(verify, approved, known);
  for (const [decision, history] of approved ? inOrderOfJudging(histories, known) : histories) {
    replay(decision, history, weigh);
    if (trust && claimed.size > 0) {
      decision.claims = decision.unverified.filter((verdict) => claimed.has(verdict));
      decision.unverified = decision.unverified.filter((verdict) => !claimed.has(verdict));
    }
    applyRole(decision);
    holdToTerms(decision, rehash);
    holdUpkeep(decision);
    if (decision.unverified.length > 0) problems.push(unverifiedWarning(decision));
    if (approved) problems.push(...outsiderWarnings(decision));
  }
  const dormant = counted === files ? NONE : settleCopies(decisions, known, events);
  // Last, so that no line of this ledger is in an inherited rule's history.
  for (const rule of inheritance.rules.map(inheritedDecision)) {
    for (const map of [decisions, known]) map.set(rule.id, rule);
  }
  deriveStates(decisions, known, problems);

  problems.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  let segments: Segment[] | undefined;
  return {
    decisions,
    dormant,
    topics: deriveTopics(topicEvents, known),
    problems,
    files,
    trust,
    approved,
    inheritance,
    // Only `generate` and a few others need these.
    get segments(): Segment[] {
      return segments ??= segmentsOf(files, decisions);
    },
  };
}

/** The decisions that pass `test`, in no particular order. */
export function select(snapshot: Snapshot, test: (decision: Decision) => boolean): Decision[] {
  const selected: Decision[] = [];
  snapshot.decisions.forEach((decision) => test(decision) && selected.push(decision));
  return selected;
}

/** By its whole ID, even if it is a dormant copy. */
export function findStored({ decisions, dormant }: Snapshot, id: string): Decision | undefined {
  return decisions.get(id) ?? dormant.find((copy) => copy.id === id);
}

/** With its dormant copies among the decisions, for the verdicts on them that lack a signature. */
export function withDormant(snapshot: Snapshot): Snapshot {
  if (snapshot.dormant.length === 0) return snapshot;
  const decisions = new Map(snapshot.decisions);
  for (const copy of snapshot.dormant) decisions.set(copy.id, copy);
  return { ...snapshot, decisions, dormant: NONE };
}

export function activeSegments(snapshot: Snapshot): Segment[] {
  return snapshot.segments.filter((segment) => !segment.archived);
}

export function activeDecisions(snapshot: Snapshot): Decision[] {
  return activeSegments(snapshot).flatMap((segment) => segment.decisions);
}

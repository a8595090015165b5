// What goes into the page: the lines of the decisions that it holds, and what only the program knows.
import type { RuleHealth } from "../../checks/lint/health.ts";
import {
  type Decision,
  isLive,
  isOpen,
  isStandingRule,
  newestFirst,
} from "../../model/decision.ts";
import { extractOf, linkedWith } from "../../model/lines/extract.ts";
import { isOpenRejection } from "../../model/verdicts/rejections.ts";
import type { Policy } from "../../model/signing/reviewers/policy.ts";
import { queueOwners } from "../../model/signing/reviewers/queues.ts";
import { select, type Snapshot } from "../../model/snapshot.ts";
import type { Branches } from "../shared/reach.ts";
import { signingCommand } from "../shared/signing_line.ts";
import { isActive, MOST_DECISIONS, type PageData, recentlyRuled } from "./data.ts";
import type { PageView } from "./view.ts";
import type { DecisionCode } from "../../model/code/mod.ts";
import type { WrittenRule } from "../../model/written/rule.ts";

export interface PageOptions {
  /** With `all`, the page holds every decision, however many there are. */
  view?: PageView;
  sensitivePaths: readonly string[];
  /** Of reviewers. */
  policy?: Policy;
  health?: ReadonlyMap<Decision, RuleHealth>;
  code?: ReadonlyMap<Decision, DecisionCode>;
  /** With every copy of each. */
  written?: readonly WrittenRule[];
  /** For a page over several worktrees. */
  branches?: Branches;
  /** The flags, without their dashes, that the page's commands need to reach those. */
  covers?: readonly string[];
  /** For where a plain `decisionctl` would lack the permission. */
  commandLine?: CommandLine;
}

/** What a person pastes into a shell to run decisionctl with these words. */
export type CommandLine = (words: string[]) => string;

/** Whether it bears on anyone's work, or may come due, however long ago it was archived. */
function stillMatters(decision: Decision): boolean {
  const { blocker, attributes } = decision;
  return isStandingRule(decision) || isOpenRejection(decision) || blocker === "answered" ||
    (attributes.review_on !== undefined && isLive(decision));
}

/** Past `MOST_DECISIONS`, the oldest that bear on nothing now are dropped, Tier 3 first. */
function heldDecisions(snapshot: Snapshot, all = false): Set<Decision> {
  const { decisions } = snapshot;
  if (all || decisions.size <= MOST_DECISIONS) return new Set(decisions.values());
  const named = [...snapshot.topics.values()]
    .flatMap(({ parent, duplicate_of, resolved_by, depends_on }) =>
      [parent, duplicate_of, resolved_by, depends_on].flat()
    )
    .flatMap((id) => id && decisions.get(id) || []);
  const held = linkedWith([
    ...select(snapshot, (decision) => isActive(decision) || stillMatters(decision)),
    ...recentlyRuled(snapshot),
    ...named,
  ]);
  for (const tier of [1, 2, 3]) {
    if (held.size >= MOST_DECISIONS) break;
    const others = select(snapshot, (one) => one.record.tier === tier && !held.has(one));
    for (const decision of others.sort(newestFirst)) {
      if (held.size >= MOST_DECISIONS) break;
      if (!held.has(decision)) linkedWith([decision]).forEach((link) => held.add(link));
    }
  }
  return held;
}

/** The time of the newest record that is not held. */
function leftOutUntil({ decisions }: Snapshot, held: ReadonlySet<Decision>): string | undefined {
  let latest = "";
  decisions.forEach((decision) => {
    if (decision.record.ts > latest && !held.has(decision)) latest = decision.record.ts;
  });
  return latest || undefined;
}

/** The commands that take it out of the queue. With "-" they ask for the words. */
function settlingSteps({ id, queue }: Decision): string[][] {
  const answer = queue.includes("needs_answer") ? ["-"] : [];
  const choice = queue.includes("competing") ? ["--choose"] : [];
  const takesKeep = (reason: string): boolean =>
    ["under_review", "needs_agreement"].includes(reason);
  return [
    ...!queue.every(takesKeep) ? [["review-ack", id, ...answer, ...choice]] : [],
    ...queue.some(takesKeep) ? [["keep", id, "--reason", "-"]] : [],
  ];
}

export function byId<Value>(
  decisions: Iterable<Decision>,
  valueOf: (decision: Decision) => Value,
): Record<string, Value> {
  const values = new Map(Array.from(decisions, (decision) => [decision.id, valueOf(decision)]));
  return Object.fromEntries([...values.keys()].sort().map((id) => [id, values.get(id)!]));
}

export function pageData(snapshot: Snapshot, options: PageOptions): PageData {
  const { view, sensitivePaths, branches, commandLine, policy = [] } = options;
  const held = heldDecisions(snapshot, view?.all);
  const flags = (options.covers ?? []).map((cover) => `--${cover}`);
  const program = commandLine ?? ((words) => ["decisionctl", ...words].join(" "));
  const settling = (decision: Decision): string =>
    settlingSteps(decision).map((words) => program([...words, ...flags])).join(" && ");
  return {
    ledger: extractOf(snapshot, held, { topics: true }),
    leftOut: snapshot.decisions.size - held.size,
    leftOutUntil: leftOutUntil(snapshot, held),
    sensitivePaths,
    branches: branches && byId(held, ({ id }) => branches.get(id)),
    reviewers: policy.length > 0
      ? { policy, owners: queueOwners(policy, snapshot.trust) }
      : undefined,
    commands: byId([...held].filter(isOpen), settling),
    batchCommand: snapshot.trust
      ? signingCommand(program, flags)
      : program(["review", ...flags, "--batch", "-"]),
  };
}

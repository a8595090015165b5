// What the generator embeds in the page, and what it and the page's script must agree on.
import { compareText } from "../../base/text.ts";
import { type Decision, type GivenVerdict, isOpen } from "../../model/decision.ts";
import type { Extract } from "../../model/lines/extract.ts";
import { isArchived, isCopy } from "../../model/layout.ts";
import { filesToRescore } from "../../model/paths/sensitive.ts";
import { isRuling } from "../../model/replay.ts";
import type { Policy } from "../../model/signing/reviewers/policy.ts";
import { select, type Snapshot } from "../../model/snapshot.ts";

/** How many decisions a page holds without `--all`, unless more than that still matter. */
export const MOST_DECISIONS = 20_000;

export interface PageData {
  /** The script derives their state with the program's own code. */
  ledger: Extract;
  /** How many decisions the page does not hold. */
  leftOut: number;
  /** When the newest of those was recorded. */
  leftOutUntil?: string;
  sensitivePaths: readonly string[];
  /** For a page over several worktrees: the branches that hold each decision, by its ID. */
  branches?: Record<string, readonly string[] | undefined>;
  /** If there is a policy of reviewers: it, and the names that each owner of a queue goes by. */
  reviewers?: { policy: Policy; owners: Record<string, readonly string[]> };
  /** For each open decision, by its ID: a command that settles it. */
  commands: Record<string, string>;
  /** The command that takes a batch on its standard input. */
  batchCommand: string;
}

/** Whether it is in the contract's list of active records. What waits for a person always is. */
export function isActive(decision: Decision): boolean {
  const { path, inherited } = decision;
  return !(isArchived(path) || isCopy(path) || inherited) || isOpen(decision);
}

export function latestVerdict({ history }: Decision): GivenVerdict | undefined {
  return history.findLast(isRuling) as GivenVerdict | undefined;
}

const RECENT_VERDICTS = 200;

/** The decisions with the latest verdicts, latest first. */
export function recentlyRuled(snapshot: Snapshot): Decision[] {
  return select(snapshot, ({ history }) => history.some(isRuling))
    .map((decision) => ({ decision, time: Date.parse(latestVerdict(decision)!.ts) }))
    .sort((a, b) => b.time - a.time || compareText(a.decision.id, b.decision.id))
    .slice(0, RECENT_VERDICTS).map(({ decision }) => decision);
}

export interface Filter {
  name: string;
  label: string;
  test: (decision: Decision) => boolean;
  /** Left off the toolbar when nothing passes it. */
  optional?: boolean;
}

export function isFlagged({ advisor }: Decision): boolean {
  return advisor?.verdict === "needs_attention";
}

/** The first is selected when the page opens. */
export function decisionFilters(sensitivePaths: readonly string[]): Filter[] {
  const tier = (number: number): Filter => (
    { name: `tier${number}`, label: `Tier ${number}`, test: ({ record }) => record.tier === number }
  );
  return [
    { name: "open", label: "Open items", test: isOpen },
    {
      name: "blockers",
      label: "Open blockers",
      test: ({ queue }) => queue.includes("needs_answer"),
    },
    ...[1, 2, 3].map(tier),
    {
      name: "acknowledged",
      label: "Acknowledged",
      test: ({ signoff }) => signoff === "acknowledged",
    },
    { name: "flagged", label: "Advisor-flagged", test: isFlagged },
    { name: "all", label: "All", test: () => true },
    {
      name: "rejected",
      label: "Rejected",
      test: ({ force }) => force === "rejected",
      optional: true,
    },
    {
      name: "rescore",
      label: "Re-score",
      test: (decision) => filesToRescore(decision, sensitivePaths).length > 0,
      optional: true,
    },
    { name: "active", label: "Active", test: isActive },
  ];
}

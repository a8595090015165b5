// What the generator embeds in the page and the page's script reads. The script imports this
// file, so it may import only types.
import type { DecisionRecord } from "../../../schema/record.ts";
import type { AdvisorReview } from "../../../schema/sidecars.ts";
import type { TopicStatus } from "../../model/backlog/topics.ts";
import type { QueueReason } from "../../model/decision.ts";
import type { QueueGroup } from "../../model/queue.ts";
import type { VerdictName } from "../../model/verdicts.ts";
import type { Caution } from "../shared/cautions.ts";
import type { Fact } from "../shared/facts.ts";
import type { Moment } from "../shared/moments.ts";

/** Another decision, as a card cites it. */
export interface Citation {
  id: string;
  short: string;
  summary: string;
  role?: "once" | "waiver";
  rule?: string;
  /** Where the rule applies and what it forbids. */
  reach?: Fact[];
  states: string[];
  /** Whether agents must still follow its rule. */
  binds: boolean;
  branches?: readonly string[];
}

export interface Item
  extends Citation, Pick<DecisionRecord, "ts" | "agent" | "run" | "type" | "tier" | "reversible"> {
  /** The `seen` of a batch entry. */
  seen: string;
  queue: readonly QueueReason[];
  /** Only an open item has one. */
  group?: QueueGroup;
  /** What a person may say, the usual answer first. */
  verdicts: VerdictName[];
  acknowledged: boolean;
  /** The words of the verdict or retirement that now stands. */
  ruling?: Moment;
  ackCommand?: string;
  /** For a rule under review: how to record its successor. */
  reviseCommand?: string;
  why?: string;
  /** These two are HTML from `markdown.ts`. Every other string is plain text. */
  commitmentHtml?: string;
  briefingHtml?: string;

  cautions?: Caution[];
  facts?: Fact[];
  /** What its rule means for the code. It alone does not come from the ledger. */
  coverage?: Fact[];
  triggers?: string[];
  advisor?: Pick<AdvisorReview, "verdict" | "note">;
  /** The sensitive files that a Tier 3 record points to. */
  rescore?: string[];
  /** As in `Stakes`. An earlier decision is in only one of these five lists. */
  ends?: Citation[];
  displaced?: Citation[];
  stays?: Citation[];
  replaces?: Citation[];
  /** The rest of its chain, nearest first. */
  earlier?: Citation[];
  successors?: Citation[];
  rivals?: Citation[];
  /** For an open item: the other rules on its paths or subject, the likeliest clash first. */
  neighbours?: (Citation & { shares: string })[];
  timeline?: Moment[];
}

export interface TopicItem {
  id: string;
  short: string;
  title: string;
  status: TopicStatus;
  ts: string;
  contextHtml?: string;
  facts: Fact[];
}

export interface PageData {
  /** The queue in its order, then the rest, newest first. */
  items: Item[];
  topics: TopicItem[];
  /** The command that takes a batch on its standard input. */
  batchCommand: string;
  noteLimit: number;
}

export interface Filter {
  name: string;
  label: string;
  test: (item: Item) => boolean;
  /** Left off the toolbar when nothing passes it. */
  optional?: boolean;
}

/** The first is selected when the page opens. */
export const FILTERS: Filter[] = [
  { name: "open", label: "Open items", test: (item) => item.queue.length > 0 },
  { name: "blockers", label: "Open blockers", test: (item) => item.group === "blocker" },
  { name: "tier1", label: "Tier 1", test: (item) => item.tier === 1 },
  { name: "tier2", label: "Tier 2", test: (item) => item.tier === 2 },
  { name: "tier3", label: "Tier 3", test: (item) => item.tier === 3 },
  { name: "acknowledged", label: "Acknowledged", test: (item) => item.acknowledged },
  {
    name: "flagged",
    label: "Advisor-flagged",
    test: (item) => item.advisor?.verdict === "needs_attention",
  },
  { name: "all", label: "All", test: () => true },
  { name: "rescore", label: "Re-score", test: (item) => Boolean(item.rescore), optional: true },
];

import type { Command } from "../call.ts";
import { AUTHOR_OPTIONS, JSON_OPTION, type OptionSpec } from "../spec.ts";
import { FIELD_OPTIONS } from "./fields.ts";

type Options = Record<string, OptionSpec>;

const REASON: OptionSpec = { value: "TEXT|-", help: "Why" };
const UNTIL: OptionSpec = { value: "TEXT|-", help: "The condition or date for taking it up again" };
const ASSIGN: OptionSpec = { value: "NAME", help: "Who should answer it" };
const DRAFT: OptionSpec = { help: "Mark it as a draft: an answer that nobody has settled yet" };

const TOPIC_OPTIONS: Options = {
  reason: REASON,
  context: { value: "MARKDOWN|-", help: "Add to what is known so far" },
  parent: { value: "ID", help: "The decision or topic that it is a tangent of" },
  "depends-on": { value: "ID", many: "repeat", help: "Add something that must be answered first" },
  assign: ASSIGN,
  cluster: { value: "NAME", help: "Its theme on the roadmap" },
  effort: { value: "gap-fill|minor|full", help: "How much work it is" },
  tag: { value: "TAG", many: "repeat", help: "Add a tag; urgent puts it first on the roadmap" },
  alias: { value: "NAME", help: "Another name for it" },
  ...AUTHOR_OPTIONS,
};

const LIST_OPTIONS: Options = {
  list: { help: "Print the list and ask nothing, even at a terminal" },
  ...JSON_OPTION,
};

const CANDIDATE_OPTIONS: Options = {
  record: { value: "ID", help: "Record it as a decision" },
  draft: { value: "ID", help: "Make it a draft topic" },
  defer: { value: "ID", help: "Make it a deferred topic" },
  dismiss: { value: "ID...", many: "rest", help: "Never offer it again, in any clone" },
  title: { value: "TEXT", help: "The summary or title, in place of the suggested one" },
  why: FIELD_OPTIONS.why,
  tier: { ...FIELD_OPTIONS.tier, help: "By default 1 with a constraint, and otherwise 2" },
  constraint: { ...FIELD_OPTIONS.constraint, help: "The rule for later agents" },
  scope: FIELD_OPTIONS.scope,
  "decided-by": FIELD_OPTIONS["decided-by"],
  until: { ...UNTIL, value: "TEXT" },
  context: TOPIC_OPTIONS.context,
  assign: ASSIGN,
  ...AUTHOR_OPTIONS,
  run: { value: "RUN", help: "The run to add to; for --record by default the author's own" },
  ...LIST_OPTIONS,
};

const CANDIDATE_ACTIONS = "--record ID | --draft ID | --defer ID | --dismiss ID...";

const TOPIC_COMMAND = {
  maxArguments: 1,
  load: () => import("../commands/topic.ts"),
} as const;

export const BACKLOG_COMMANDS: Command[] = [
  {
    ...TOPIC_COMMAND,
    name: "propose",
    summary: "Raise an undecided topic and print its ID",
    usage: "TITLE",
    details: "A topic never binds. It warns if something close to it was ruled out.",
    options: { draft: DRAFT, ...TOPIC_OPTIONS },
    examples: ['propose "Move search to its own service" --context "Indexing slows checkout."'],
  },
  {
    ...TOPIC_COMMAND,
    name: "defer",
    summary: "Park a new or existing topic for later",
    usage: "TITLE|ID [--until CONDITION]",
    options: { until: UNTIL, ...TOPIC_OPTIONS },
    examples: [
      'defer "Shard the orders table" --until "It passes 100 million rows" --parent 3f2a9c1e',
      "defer 9d41c07b --until 2030-01-15",
    ],
  },
  {
    ...TOPIC_COMMAND,
    name: "rule-out",
    summary: "Say that a new or existing topic will not be pursued",
    usage: "TITLE|ID [--reason TEXT]",
    details: "Whoever records or proposes something close to it is told the reason and the date.",
    options: { ...TOPIC_OPTIONS, until: { ...UNTIL, help: "What would justify reopening it" } },
    examples: ['rule-out "Offer a GraphQL API" --reason "REST covers both clients"'],
  },
  {
    ...TOPIC_COMMAND,
    name: "topic",
    summary: "Update, link, draft, assign, dismiss, reopen or resolve a topic",
    usage: "ID FLAGS",
    details: "Context, tags and dependencies add to what is there; to replace them, also give\n" +
      "--clear. A topic that is ruled out, dismissed or resolved needs --reopen before it can\n" +
      "take another status.",
    options: {
      draft: DRAFT,
      "resolved-by": { value: "ID", help: "The decision that answers it" },
      "duplicate-of": { value: "ID", help: "Dismiss it in favour of that topic or decision" },
      dismiss: { help: "It never needed an answer" },
      reopen: { help: "Make it a proposed topic again" },
      title: { value: "TEXT", help: "A new title, at most 120 characters" },
      until: UNTIL,
      clear: { value: "FIELD", many: "repeat", help: "Empty a field, such as depends-on or until" },
      ...TOPIC_OPTIONS,
    },
    examples: [
      "topic 9d41c07b --depends-on 5c88e2a0 --effort minor --assign platform",
      "topic 9d41c07b --resolved-by 3f2a9c1e",
    ],
  },
  {
    name: "triage",
    summary: "Go through the topics that need an answer",
    usage: "[--list] [--json]",
    details: "Each has its age, its resume condition and what blocks it. At a terminal it asks\n" +
      "what to do with each; elsewhere it lists them, for defer, rule-out and topic to act on.",
    options: { ...LIST_OPTIONS, by: { value: "NAME", help: "Who acts (default: human)" } },
    examples: ["triage", "triage --json"],
    load: () => import("../commands/triage.ts"),
  },
  {
    name: "roadmap",
    summary: "Order the open topics by dependency and effort",
    usage: "[--out FILE] [--json]",
    details:
      "It prints Markdown with a Mermaid graph, and names topics that wait for each other.\n" +
      "`decisionctl topic` sets a topic's cluster, effort and dependencies.",
    options: { out: { value: "FILE", help: "Write the Markdown to that file" }, ...JSON_OPTION },
    examples: ["roadmap", "roadmap --out docs/roadmap.md"],
    load: () => import("../commands/roadmap.ts"),
  },
  {
    name: "candidates",
    summary: "Find and review decisions that were made in conversation",
    usage: `[--scan FILE|- | ${CANDIDATE_ACTIONS}]`,
    details:
      "It reads English plain text, Markdown, or a transcript of Claude Code, Codex, Cursor or\n" +
      "Gemini CLI. Give one from outside the repository on standard input. Excerpts stay in\n" +
      ".decisions/local. At a terminal it asks what to do with each candidate.",
    options: {
      scan: { value: "FILE|-", help: "Look for candidates there, and list the new ones" },
      ...CANDIDATE_OPTIONS,
    },
    examples: [
      "candidates --scan - < transcript.jsonl",
      'candidates --record 51be20c4 --why "Reports need joins"',
      "candidates --dismiss 7a90d3f1 c2046e8b",
    ],
    load: () => import("../commands/candidates.ts"),
  },
  {
    name: "backfill",
    summary: "Propose undocumented decisions from the source tree's structure",
    usage: `[PATH] [--limit N] [${CANDIDATE_ACTIONS}]`,
    details:
      "It asks about module boundaries, the dependencies between them, type hierarchies and\n" +
      "custom codecs, in TypeScript, JavaScript, Python, Go, Rust and Java. A large project\n" +
      "needs a PATH; . is all of it. At a terminal it asks what to do with each proposal.",
    maxArguments: 1,
    options: { limit: { value: "N", help: "How many to show (default: 5)" }, ...CANDIDATE_OPTIONS },
    examples: [
      "backfill src/billing --limit 10",
      "backfill --defer 51be20c4 --assign platform",
      'backfill --record 7a90d3f1 --title "Keep pricing apart so that it can ship alone"',
    ],
    load: () => import("../commands/backfill.ts"),
  },
];

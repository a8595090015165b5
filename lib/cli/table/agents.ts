import type { Command } from "../call.ts";
import { AUTHOR_OPTIONS, type OptionSpec, PAYLOAD_OPTIONS } from "../spec.ts";
import {
  BINDING_OPTIONS,
  DESCRIPTIVE_OPTIONS,
  FIELD_OPTIONS,
  RECORD_OPTIONS,
  TRIAL_OPTION,
} from "./fields.ts";

const AGENT: OptionSpec = { value: "NAME", help: "Who is recording; any name or role" };
const RECORDER = {
  run: { value: "RUN", help: "A run ID from start-run; by default the agent's own here" },
  agent: AGENT,
};
const ID: OptionSpec = { value: "ID", help: "The decision" };

export const AGENT_COMMANDS: Command[] = [
  {
    name: "start-run",
    summary: "Start a run and print its ID",
    usage: "--agent NAME",
    details:
      "A run is one file of decisions. `record` finds or starts one by itself, so this is\n" +
      "for work that is to be kept apart. Never give one run to two checkouts.",
    options: { agent: AGENT },
    examples: ["start-run --agent api-agent"],
    load: () => import("../commands/start_run.ts"),
  },
  {
    name: "record",
    summary: "Record a decision and print its ID",
    usage: "--agent NAME (--payload JSON|- | --payload-file FILE | FLAGS)",
    details:
      "A payload needs type, tier, reversible and summary. Its other fields are the flags\n" +
      "below, with _ for -; the lists are alternatives, code_refs, triggers, tags and sources.\n" +
      "It may also hold links, category, daci and ai_assistance. Flags add to a payload.",
    options: { ...RECORDER, ...PAYLOAD_OPTIONS, ...FIELD_OPTIONS, ...TRIAL_OPTION },
    examples: [
      'record --agent api-agent --type choice --tier 1 --summary "Store money as ' +
      'integer cents" --constraint "Never use floats for money" --scope "src/billing/**"',
      `record --agent api-agent --payload '{"type":"assumption","tier":3,` +
      `"reversible":true,"summary":"Invoices have one currency"}'`,
    ],
    load: () => import("../commands/record.ts"),
  },
  {
    name: "add-briefing",
    summary: "Give a decision a briefing for its reviewer",
    usage: "--id ID (--decided TEXT --why TEXT [--commits TEXT] | --text MARKDOWN|-)",
    details: 'It needs the headings "## What\'s decided" and "## Why", and for Tier 1 also\n' +
      '"## Acking commits you to". The latest briefing wins; the earlier ones are kept.',
    options: {
      id: ID,
      decided: { value: "TEXT", help: 'The text under "What\'s decided"' },
      why: { value: "TEXT", help: 'The text under "Why"' },
      commits: { value: "TEXT", help: 'The text under "Acking commits you to"' },
      text: { value: "MARKDOWN|-", help: "The whole briefing; - reads standard input" },
    },
    examples: ["add-briefing --id 3f2a9c1e --text - < briefing.md"],
    load: () => import("../commands/add_briefing.ts"),
  },
  {
    name: "add-advisor-review",
    summary: "Add an advisor's opinion, which only orders the queue",
    usage: "--id ID --verdict sound|needs_attention --note TEXT|-",
    options: {
      id: ID,
      verdict: { value: "sound|needs_attention", help: "The opinion" },
      note: { value: "TEXT|-", help: "The reason for it" },
    },
    examples: ['add-advisor-review --id 3f2a9c1e --verdict sound --note "Matches the spec"'],
    load: () => import("../commands/add_advisor_review.ts"),
  },
  {
    name: "resolve-blocker",
    summary: "Turn a person's answer to a blocker into a rule",
    usage: "ID --agent NAME --constraint TEXT",
    details:
      "It records a Tier 1 successor whose briefing cites the blocker and its answer, and\n" +
      "runs `generate`. The new rule binds at once and waits for its own sign-off.",
    maxArguments: 1,
    options: {
      ...RECORDER,
      constraint: { value: "TEXT", help: "The answer as a one-line rule" },
      summary: { ...RECORD_OPTIONS.summary, help: "By default the constraint" },
      type: { value: "choice|deviation", help: "By default choice" },
      scope: { ...BINDING_OPTIONS.scope, help: "By default the blocker's own" },
    },
    examples: [
      'resolve-blocker 3f2a9c1e --agent lead --constraint "Keep logs for 30 days"',
    ],
    load: () => import("../commands/resolve_blocker.ts"),
  },
  {
    name: "waive",
    summary: "Ask a person for an exception to a rule, and print its ID",
    usage: "RULE --agent NAME --scope GLOB --reason TEXT [--until DATE]",
    details:
      "It joins the queue, and lifts the rule and its checks there only once a person has\n" +
      "acknowledged it. To widen or extend a waiver, ask for another.",
    maxArguments: 1,
    options: {
      ...RECORDER,
      scope: { ...BINDING_OPTIONS.scope, help: "Where to lift it, from the repository's top" },
      reason: { value: "TEXT|-", help: "Why the rule cannot be kept there" },
      until: { value: "DATE", help: "Its last day, in UTC; by default it has none" },
    },
    examples: [
      'waive 3f2a9c1e --agent api-agent --scope "src/billing/import/**" ' +
      '--reason "The bank sends floats"',
    ],
    load: () => import("../commands/waive.ts"),
  },
  {
    name: "adopt",
    summary: "Make a rule of a line of AGENTS.md, an ADR or a decision",
    usage: "(FILE:LINE | ID | --batch FILE|-) --agent NAME [--constraint TEXT] [CHECKS]",
    details: "The rule binds at once and waits for sign-off. Its words and scope default to the\n" +
      "source's, which stays as it is. If the source changes or ends, the rule comes under review.\n" +
      "A batch is a JSON array, and is stored whole or not at all. Each entry has `from`, and\n" +
      "any of these fields under the names that they have in a payload.",
    maxArguments: 1,
    options: {
      ...RECORDER,
      constraint: { value: "TEXT", help: "What the source asks of agents, in one line" },
      batch: { value: "FILE|-", help: "Adopt many rules at once" },
      ...BINDING_OPTIONS,
      owner: DESCRIPTIVE_OPTIONS.owner,
      trigger: DESCRIPTIVE_OPTIONS.trigger,
      "review-on": DESCRIPTIVE_OPTIONS["review-on"],
      why: RECORD_OPTIONS.why,
      supersedes: { value: "ID", help: "A rule that this one replaces" },
      ...TRIAL_OPTION,
    },
    examples: [
      "adopt AGENTS.md:12 --agent lead --forbid-import moment",
      "adopt --batch rules.json --agent lead --dry-run",
      'adopt ADR-0007 --agent lead --constraint "Reach the database only through src/db" ' +
      '--scope "src/**"',
    ],
    load: () => import("../commands/adopt.ts"),
  },
  {
    name: "annotate",
    summary: "Set a decision's owner, triggers, tags or other attributes",
    usage: "ID (--payload JSON|- | --payload-file FILE | FLAGS)",
    details:
      "The latest value wins, and null in a payload clears one. Without --add a list replaces the\n" +
      "old list, and a note names the items that went. It cannot change what binds: see amend.",
    maxArguments: 1,
    options: {
      ...PAYLOAD_OPTIONS,
      ...DESCRIPTIVE_OPTIONS,
      add: { help: "Add to each list, and keep its items" },
      ...AUTHOR_OPTIONS,
    },
    examples: ['annotate 3f2a9c1e --owner billing --add --trigger "A second currency is added"'],
    load: () => import("../commands/annotate.ts"),
  },
  {
    name: "evidence",
    summary: "Add a fact that supports, challenges or narrows a decision",
    usage: "ID (--supports|--challenges|--narrows) TEXT [--source TEXT]",
    details:
      "Evidence is kept for good, and changes nothing by itself. Add it before a rule changes.",
    maxArguments: 1,
    options: {
      supports: { value: "TEXT|-", help: "A fact that speaks for the decision" },
      challenges: { value: "TEXT|-", help: "A fact that speaks against it" },
      narrows: { value: "TEXT|-", help: "A case that it should not cover" },
      source: { value: "TEXT", help: "Where a reader can check the fact" },
      "observed-on": { value: "DATE", help: "When it was seen, if not today" },
      ...AUTHOR_OPTIONS,
    },
    examples: ['evidence 3f2a9c1e --challenges "llms.txt has no generator" --source "repo audit"'],
    load: () => import("../commands/evidence.ts"),
  },
  {
    name: "fire",
    summary: "Report that a rule's trigger has fired, and put it under review",
    usage: "ID --reason TEXT",
    details: "The rule still binds. It joins the queue until a person keeps or retires it, or a\n" +
      "successor revises it.",
    maxArguments: 1,
    options: {
      reason: { value: "TEXT|-", help: "What happened" },
      trigger: { value: "TEXT", help: "Which trigger that is; a few words of it will do" },
      ...AUTHOR_OPTIONS,
    },
    examples: ['fire 3f2a9c1e --reason "We now bill in yen" --trigger "without cents"'],
    load: () => import("../commands/fire.ts"),
  },
  {
    name: "revisit",
    summary: "Note why a decision was looked at again, and what came of it",
    usage: "ID --note TEXT",
    details: "The note joins the timeline and changes no state. Only `keep` settles a review date.",
    maxArguments: 1,
    options: {
      note: { value: "TEXT|-", help: "Why you looked, and what you found" },
      ...AUTHOR_OPTIONS,
    },
    examples: ['revisit 3f2a9c1e --note "Checked after the outage: no trigger has fired"'],
    load: () => import("../commands/revisit.ts"),
  },
];

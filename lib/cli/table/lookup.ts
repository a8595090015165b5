import type { Command } from "../call.ts";
import { FOR_OPTION, JSON_OPTION, WORKTREES_OPTION } from "../spec.ts";
import { FILTER_OPTIONS } from "./fields.ts";

export const LOOKUP_COMMANDS: Command[] = [
  {
    name: "context",
    summary: "Print the rules and answers that an agent needs before it works",
    usage: "[--paths PATH...] [--max-tokens N] [--json]",
    details:
      "The order is rules, rejected decisions to undo, answered blockers, recent decisions.\n" +
      "It always says how many it left out.",
    options: {
      paths: {
        value: "PATH...",
        many: "rest",
        help: "Keep the global rules, and those for these files or folders; - reads them",
      },
      "max-tokens": { value: "N", help: "Leave out whole items from the end to fit" },
      ...JSON_OPTION,
    },
    examples: ["context", "context --paths src/billing docs/api.md --max-tokens 1000"],
    load: () => import("../commands/context.ts"),
  },
  {
    name: "why",
    summary: "Show the rules and decisions about a file, with their reasons",
    usage: "PATH... [--json]",
    details: "A path may be a folder, and need not exist. Decisions that have ended come last,\n" +
      "and then the rules that are written for the path in instruction files.",
    maxArguments: Infinity,
    options: { ...WORKTREES_OPTION, ...JSON_OPTION },
    examples: ["why src/billing/money.ts"],
    load: () => import("../commands/why.ts"),
  },
  {
    name: "status",
    summary: "Show what waits for a person, and what for an agent",
    usage: "[--for NAME] [--worktrees] [--branches]",
    options: { ...FOR_OPTION, ...WORKTREES_OPTION, ...JSON_OPTION },
    examples: ["status", "status --for lead"],
    load: () => import("../commands/status.ts"),
  },
  {
    name: "log",
    summary: "Show the decisions and verdicts since you last looked",
    usage: "[--since DATE|last] [--worktrees] [--branches] [--json | --csv]",
    details:
      "`last` is all that no log in this checkout has shown yet, so it includes old decisions\n" +
      "that a merge has brought. The first log goes back seven days.",
    options: {
      since: { value: "DATE|last", help: "From this day on, in UTC (default: last)" },
      ...WORKTREES_OPTION,
      ...JSON_OPTION,
      csv: { help: "Print every verdict, or those --since a date, for a spreadsheet" },
    },
    examples: ["log --worktrees", "log --since 2026-01-01 --json", "log --csv"],
    load: () => import("../commands/log.ts"),
  },
  {
    name: "list",
    summary: "List decisions, or the rules in your instruction files",
    usage: "[FILTERS] | --written [FILE...]",
    details:
      "An entry must pass every filter. A filter that is repeated takes any of its values.\n" +
      "Statuses of decisions: open, binding, live, in_force, under_review, pending, acknowledged,\n" +
      "accepted, superseded, reversed, retired, rejected, once, waiver, unadopted (an accepted ADR\n" +
      "with no rule). Of topics: undecided, proposed, draft, deferred, ruled_out, resolved,\n" +
      "dismissed. A wrong word lists all that are known.",
    maxArguments: Infinity,
    options: {
      ...FILTER_OPTIONS,
      written: { help: "List the rules in instruction files, or in these files or folders" },
      search: { value: "WORDS", help: "With all of these words" },
      limit: { value: "N", help: "At most this many" },
      ...WORKTREES_OPTION,
      ...JSON_OPTION,
    },
    examples: [
      "list --status open",
      "list --tier 1 --since 2026-01-01 --json",
      "list --due",
      "list --written AGENTS.md",
    ],
    load: () => import("../commands/list.ts"),
  },
  {
    name: "search",
    summary: "Find decisions and topics by a few words or a question",
    usage: "WORDS... [FILTERS]",
    details:
      "It reads records, briefings, notes, evidence and attributes, the archive included,\n" +
      "and puts the best match first. Case, accents and English endings make no difference.\n" +
      "With no filter it also reads the rules that are written in instruction files.",
    maxArguments: Infinity,
    options: {
      ...FILTER_OPTIONS,
      limit: { value: "N", help: "At most this many; 0 for all (default: 20)" },
      ...WORKTREES_OPTION,
      ...JSON_OPTION,
    },
    examples: ["search retry policy", 'search "what did we decide about caching?" --status live'],
    load: () => import("../commands/search.ts"),
  },
  {
    name: "show",
    aliases: ["explain"],
    summary: "Show a decision or topic, with its reasons, code and history",
    usage: "ID [--diff]",
    details: "The first line says whether it stands, and whether it is a rule.",
    maxArguments: 1,
    options: {
      diff: { help: "Print the change that came with the decision" },
      markdown: { help: "Print Markdown, for a pull request" },
      ...WORKTREES_OPTION,
      ...JSON_OPTION,
    },
    examples: ["show 3f2a9c1e", "show 3f2a9c1e --diff", "show ADR-0007 --markdown"],
    load: () => import("../commands/show.ts"),
  },
  {
    name: "graph",
    summary: "Draw how decisions and topics are linked, in Mermaid",
    usage: "[ID]",
    details: "With an ID, it draws only what is linked to that one, however remotely.",
    maxArguments: 1,
    options: {
      all: { help: "Add entries with no link, who decided, and what is affected" },
      ...JSON_OPTION,
    },
    examples: ["graph", "graph 3f2a9c1e --json"],
    load: () => import("../commands/graph.ts"),
  },
  {
    name: "lint",
    summary: "Find rules with no reason, owner or trigger, and other lapses",
    usage: "[--all] [--strict]",
    details: "It finds a rule with no why, trigger or owner; a rule changed with no evidence;\n" +
      "competing successors; files that are gone; a scope that matches no file; and\n" +
      "instruction files that still cite a rule that has ended. It also counts how often rules\n" +
      "were told, broken and waived, which fails nothing.",
    options: {
      all: { help: "List each rule that has no trigger or owner, and every rule's counts" },
      strict: { help: "Exit 1 on any finding, or if a part of the repository is out of sight" },
      ...WORKTREES_OPTION,
      ...JSON_OPTION,
    },
    examples: ["lint", "lint --strict"],
    load: () => import("../commands/lint.ts"),
  },
];

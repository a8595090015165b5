import { AUTHOR_OPTIONS, type CommandSpec, JSON_OPTION } from "../spec.ts";

export const LIFECYCLE_COMMANDS: CommandSpec[] = [
  {
    name: "evidence",
    group: "agents",
    summary: "Add a fact that supports, challenges or narrows a decision",
    usage: "ID (--supports|--challenges|--narrows) TEXT [--source TEXT]",
    details:
      "Evidence is kept for good, and changes nothing by itself. Add it before a rule changes.",
    maxArguments: 1,
    options: {
      supports: { value: "TEXT|-", help: "A fact that bears the decision out" },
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
    group: "agents",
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
    group: "agents",
    summary: "Note why a decision was looked at again, and what came of it",
    usage: "ID --note TEXT",
    details: "The note joins the timeline and changes no state. Only `keep` settles a review date.",
    maxArguments: 1,
    options: { note: { value: "TEXT|-", help: "The motive and the finding" }, ...AUTHOR_OPTIONS },
    examples: ['revisit 3f2a9c1e --note "Checked after the outage: no trigger has fired"'],
    load: () => import("../commands/revisit.ts"),
  },
  {
    name: "lint",
    group: "lookup",
    summary: "Find rules that cannot explain or reopen themselves, each with its fix",
    usage: "[--strict]",
    details: "It finds a rule with no why, trigger or owner; a rule changed with no evidence;\n" +
      "competing successors; files that are gone; a scope that matches no file; and\n" +
      "instruction files that still cite a rule that has ended.",
    options: {
      strict: { help: "Exit 1 on any finding, or if a part of the repository is out of sight" },
      ...JSON_OPTION,
    },
    examples: ["lint", "lint --strict"],
    load: () => import("../commands/lint.ts"),
  },
];

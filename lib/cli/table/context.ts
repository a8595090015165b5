import { type CommandSpec, JSON_OPTION } from "../spec.ts";

export const CONTEXT_COMMANDS: CommandSpec[] = [
  {
    name: "context",
    group: "lookup",
    summary: "Print the rules and rulings that an agent needs before it works",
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
    group: "lookup",
    summary: "The decisions that govern or mention a file, with reasons and history",
    usage: "PATH... [--json]",
    details: "A path may be a folder, and need not exist. Decisions that have ended come last.",
    maxArguments: Infinity,
    options: JSON_OPTION,
    examples: ["why src/billing/money.ts"],
    load: () => import("../commands/why.ts"),
  },
];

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
  {
    name: "hook",
    group: "wiring",
    summary: "Answer one hook event of an agent runtime",
    usage: "claude|codex|cursor|gemini [--scan-candidates]",
    details:
      "`init --for` sets a runtime up to call it. It reads the event from standard input,\n" +
      "takes no lock, and always exits with 0.",
    maxArguments: 1,
    lenient: true,
    options: {
      "scan-candidates": { help: "When the agent finishes, look for unrecorded decisions" },
    },
    examples: ["hook claude < event.json"],
    load: () => import("../commands/hook.ts"),
  },
];

import type { CommandSpec } from "../spec.ts";

export const WIRING_COMMANDS: CommandSpec[] = [
  {
    name: "init",
    group: "ledger",
    summary: "Set up the ledger, the agents' instructions and, with --for, their runtimes",
    usage: "[--for RUNTIMES [--undo]] [--commit-summary] [--update] [--dry-run]",
    details:
      "It keeps all existing text, and is safe to run again. For a runtime it adds the skill,\n" +
      "the import of AGENTS.md, a review-ack command, hooks, deny rules and the MCP server.",
    options: {
      for: { value: "RUNTIMES", many: "rest", help: "Any of claude,codex,cursor,gemini" },
      command: {
        value: "COMMAND",
        help: 'How runtimes start this program, such as "npx decisionctl"',
      },
      "scan-candidates": { help: "Look for unrecorded decisions whenever an agent finishes" },
      "no-scan-candidates": { help: "Stop doing that" },
      undo: { help: "Take those runtimes' wiring out again; the ledger stays" },
      "commit-summary": { help: "Keep adr/summary.md in git" },
      update: {
        help: "Replace the skill, the AGENTS.md section and the wiring with this version's",
      },
      "dry-run": { help: "List the changes and make none" },
    },
    examples: [
      "init",
      "init --for claude,codex --dry-run",
      'init --for cursor --command "npx decisionctl"',
      "init --for cursor --undo",
    ],
    load: () => import("../commands/init.ts"),
  },
  {
    name: "mcp",
    group: "wiring",
    summary: "Serve record, context, search, show and evidence to an MCP client",
    usage: "",
    details: "It speaks over standard input and output. No tool can sign off.",
    options: {},
    examples: ["mcp"],
    load: () => import("../commands/mcp.ts"),
  },
];

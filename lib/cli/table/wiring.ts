import type { Command } from "../call.ts";

export const WIRING_COMMANDS: Command[] = [
  {
    name: "hook",
    summary: "Answer one hook event of an agent runtime",
    usage: "RUNTIME [--user] [--scan-candidates]",
    details:
      "`init --for` sets a runtime up to call it. It reads the event from standard input,\n" +
      "never waits for the ledger's lock, and always exits with 0.",
    maxArguments: 1,
    lenient: true,
    options: {
      user: { help: "It is wired in the user's settings: do not repeat the project's hook" },
      "scan-candidates": { help: "When the agent finishes, look for unrecorded decisions" },
    },
    examples: ["hook claude < event.json"],
    load: () => import("../commands/hook.ts"),
  },
  {
    name: "mcp",
    summary: "Serve the agents' commands to an MCP client",
    usage: "[--user]",
    details:
      "Its tools are record, context, search, show, evidence, waive and adopt. None can sign off.\n" +
      "It speaks over standard input and output.",
    options: {
      user: { help: "It is wired in the user's settings: offer no tools where there is no ledger" },
    },
    examples: ["mcp"],
    load: () => import("../commands/mcp.ts"),
  },
  {
    name: "completions",
    summary: "Print the completion script for a shell",
    usage: "bash|zsh|fish",
    maxArguments: 1,
    options: {},
    examples: [
      'eval "$(decisionctl completions bash)"',
      "completions fish > ~/.config/fish/completions/decisionctl.fish",
    ],
    load: () => import("../commands/completions.ts"),
  },
];

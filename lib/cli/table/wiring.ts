import type { CommandSpec } from "../spec.ts";

export const WIRING_COMMANDS: CommandSpec[] = [
  {
    name: "init",
    group: "ledger",
    summary: "Set up the ledger, its policy files and the agents' instructions",
    usage: "[--commit-summary] [--update] [--dry-run]",
    details: "It keeps all existing text, and is safe to run again.",
    options: {
      "commit-summary": { help: "Keep adr/summary.md in git" },
      update: { help: "Replace the skill and the AGENTS.md section with this version's" },
      "dry-run": { help: "List the changes and make none" },
    },
    examples: ["init"],
    load: () => import("../commands/init.ts"),
  },
];

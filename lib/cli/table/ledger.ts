import { type CommandSpec, JSON_OPTION } from "../spec.ts";

export const LEDGER_COMMANDS: CommandSpec[] = [
  {
    name: "validate",
    group: "ledger",
    summary: "Check every line of the ledger, or of some files",
    usage: "[FILE...]",
    details: "Each violation is printed as file:line: message.",
    maxArguments: Infinity,
    options: JSON_OPTION,
    examples: ["validate"],
    load: () => import("../commands/validate.ts"),
  },
  {
    name: "unlock",
    group: "ledger",
    summary: "Show who holds the lock, or remove a lock by its token",
    usage: "[TOKEN]",
    details:
      "A killed writer's lock is taken over without this. It is for a lock from another host\n" +
      "or mount, once you know that its owner has ended.",
    maxArguments: 1,
    options: { token: { value: "TOKEN", help: "The same as the argument" } },
    examples: ["unlock", "unlock 9c41d07a2b6e"],
    load: () => import("../commands/unlock.ts"),
  },
  {
    name: "completions",
    group: "wiring",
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

// The shape of the command table. Parsing, help, completions and docs/commands.md all come from it.

export interface OptionSpec {
  help: string;
  /** What its value is called in the help. Without one, the option is a switch. */
  value?: string;
  /** `repeat`: it may be given again. `rest`: it also takes the words after it. */
  many?: "repeat" | "rest";
  /** With this switch the command is a person's, and a hook refuses it to an agent. */
  forPeople?: boolean;
}

export const GROUPS = {
  agents: "For agents",
  people: "For people",
  lookup: "Look up",
  ledger: "The ledger",
  backlog: "Backlog",
  adr: "ADR files",
  wiring: "Wiring",
} as const;

export type Group = keyof typeof GROUPS;

export interface CommandSpec {
  /** One word, or two such as "adr new". */
  name: string;
  aliases?: string[];
  summary: string;
  /** What follows the name. */
  usage: string;
  /** More about it, for its own help page. */
  details?: string;
  /** How many arguments it takes at most. The default is none. */
  maxArguments?: number;
  /** The command ignores unknown arguments, since its caller reads exit code 2 as a veto. */
  lenient?: boolean;
  options: Record<string, OptionSpec>;
  /** Each is what follows "decisionctl". */
  examples: string[];
}

export const GLOBAL_OPTIONS: Record<string, OptionSpec> = {
  root: { value: "DIR", help: "The folder that holds .decisions (default: search upward)" },
  "lock-timeout": { value: "SECONDS", help: "How long to wait for another writer (default: 30)" },
  help: { help: "Show a command's help" },
};

export const JSON_OPTION: Record<string, OptionSpec> = { json: { help: "Print JSON" } };

export const DRY_RUN_OPTION: Record<string, OptionSpec> = {
  "dry-run": { help: "Show what would change, and change nothing" },
};

export const WORKTREES_OPTION: Record<string, OptionSpec> = {
  worktrees: { help: "Cover every worktree of the repository" },
  "no-worktrees": { help: "Leave the other worktrees out, whatever the config says" },
  branches: { help: "Cover the local and fetched branches" },
  "no-branches": { help: "Leave the other branches out, whatever the config says" },
};

export const AUTHOR_OPTIONS: Record<string, OptionSpec> = {
  agent: { value: "NAME", help: "Who adds this (default: agent)" },
  by: { value: "NAME", help: "The same as --agent, for a person" },
  run: { value: "RUN", help: "Keep it with that run's other events" },
};

export const BY_OPTION: Record<string, OptionSpec> = {
  by: {
    value: "NAME",
    help: "Who gives the verdict (default: the last name given here, or human)",
  },
};

export const FOR_OPTION: Record<string, OptionSpec> = {
  for: { value: "NAME", help: "Only the part of the queue that is for this reviewer" },
};

export const PAYLOAD_OPTIONS: Record<string, OptionSpec> = {
  payload: { value: "JSON|-", help: "A JSON object; - reads standard input" },
  "payload-file": { value: "FILE", help: "A file that holds that object" },
};

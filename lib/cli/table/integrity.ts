import { type CommandSpec, JSON_OPTION } from "../spec.ts";

const DRY_RUN = { "dry-run": { help: "Show what would change, and change nothing" } };

export const INTEGRITY_COMMANDS: CommandSpec[] = [
  {
    name: "check",
    group: "ledger",
    summary: "Hold a git diff against the ledger and its rules",
    usage: "--diff FILE|- [--require-signoff] [--format FORMAT]",
    details: "Run it in a checkout of the diff's new side:\n" +
      "  git diff main...HEAD | decisionctl check --diff -\n" +
      "It fails on a ledger line that was removed, changed or is not valid, a forbidden string in\n" +
      "added code, a sensitive path that no new Tier 1 record covers, and competing successors.",
    options: {
      diff: { value: "FILE|-", help: "The output of git diff; - reads standard input" },
      "require-signoff": { help: "Also fail while a protected decision waits for a person" },
      format: { value: "FORMAT", help: "text (the default), github or markdown" },
      ...JSON_OPTION,
    },
    examples: ["check --diff change.diff", "check --diff - --require-signoff --format github"],
    load: () => import("../commands/check.ts"),
  },
  {
    name: "repair",
    group: "ledger",
    summary: "Mend what a merge or a crash left in the ledger",
    usage: "[--dry-run] [--invalid]",
    details:
      "It removes duplicate lines and conflict markers, folds two copies of a run, parts glued lines,\n" +
      "and moves damaged ones to .decisions/local/quarantine. It never drops a distinct valid line,\n" +
      "leaves an audit event, and exits 1 if violations remain.",
    options: {
      ...DRY_RUN,
      invalid: { help: "Also quarantine lines that are JSON but break their schema" },
      by: { value: "NAME", help: "Who repairs (default: agent)" },
      ...JSON_OPTION,
    },
    examples: ["repair --dry-run", "repair --by lead"],
    load: () => import("../commands/repair.ts"),
  },
  {
    name: "redact",
    group: "people",
    summary: "Replace leaked secrets in the ledger with markers",
    usage: "[--secret-file FILE|-] [--reason TEXT] [--dry-run]",
    details:
      "It redacts all that the secret screen finds, and any secret that you name. IDs stay, and an\n" +
      "audit event is left. Git history keeps the old text, so revoke the credential.",
    options: {
      "secret-file": {
        value: "FILE|-",
        help: "Secrets that the screen misses, one to a line; - reads standard input",
      },
      reason: { value: "TEXT", help: "A note for the audit event" },
      ...DRY_RUN,
      by: { value: "NAME", help: "Who redacts (default: human)" },
      ...JSON_OPTION,
    },
    examples: ["redact --dry-run", 'redact --secret-file - --reason "Revoked today" --by lead'],
    load: () => import("../commands/redact.ts"),
  },
];

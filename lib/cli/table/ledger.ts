import { RUNTIME_NAMES } from "../../agents/runtimes/mod.ts";
import type { Command } from "../call.ts";
import { DRY_RUN_OPTION, JSON_OPTION, WORKTREES_OPTION } from "../spec.ts";

export const LEDGER_COMMANDS: Command[] = [
  {
    name: "init",
    summary: "Set up the ledger, and the agents' instructions and hooks",
    usage: "[--for RUNTIMES [--undo|--user]] [--commit-summary] [--update] [--dry-run]",
    details:
      "It keeps all existing text, and is safe to run again. For a runtime it adds the skill,\n" +
      "the import of AGENTS.md, a review-ack command, hooks, permissions and the MCP server.",
    options: {
      for: { value: "RUNTIMES", many: "rest", help: `Any of ${RUNTIME_NAMES.join()}` },
      command: {
        value: "COMMAND",
        help: 'How runtimes start this program, such as "npx decisionctl"',
      },
      "scan-candidates": { help: "Look for unrecorded decisions whenever an agent finishes" },
      "no-scan-candidates": { help: "Stop doing that" },
      undo: { help: "Take those runtimes' wiring out again; the ledger stays" },
      user: { help: "Print what your own settings need for a start in a subfolder" },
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
    name: "generate",
    aliases: ["digest"],
    summary: "Write review.html and the other generated files",
    usage: "[--check] [--all] [--worktrees] [--branches]",
    details:
      "It validates the ledger, archives old records, and writes review.html, adr/summary.md,\n" +
      ".decisions/ledger.tsv and .decisions/rules/. Then it prints what waits for a person.\n" +
      "--worktrees and --branches affect only the page. Where other branches or worktrees exist,\n" +
      "a closed run is archived once it has been idle for 30 days.",
    options: {
      check: { help: "Write nothing; fail if a generated file is out of date" },
      all: { help: "Put every decision on the review page, past its limit too" },
      diff: { help: "Put the open decisions' code on the page, as a combined page has it" },
      health: { help: "Put on the page how often each rule was told, broken and waived" },
      ...WORKTREES_OPTION,
      rotate: { help: "Archive closed runs now, even if that could conflict in a merge" },
      ...JSON_OPTION,
    },
    examples: ["generate", "generate --worktrees"],
    load: () => import("../commands/generate.ts"),
  },
  {
    name: "check",
    summary: "Test this branch, or the whole tree, against the rules",
    usage:
      "[[--base REF] [--staged] | --diff FILE|- | --all] [--require-signoff] [--format FORMAT]",
    details:
      "It checks everything since the merge base with the trunk, uncommitted and untracked\n" +
      "files included, by the ledger that the merge would have. Where git's files cannot be read,\n" +
      "give it a diff, in a checkout of the diff's new side:\n" +
      "  git diff --no-color --no-ext-diff --no-textconv --no-relative --ignore-submodules=none \\\n" +
      "    --submodule=short --find-renames --src-prefix=a/ --dst-prefix=b/ main...HEAD |\n" +
      "    decisionctl check --diff -\n" +
      "It fails on forbidden code, a file moved out from under a rule, a sensitive path that no new\n" +
      "Tier 1 record covers, a rejected decision that is not undone, competing successors, and a\n" +
      "ledger line that was removed, changed or is not valid.",
    options: {
      base: { value: "REF", help: "The branch or commit to merge into, in place of the trunk" },
      staged: { help: "Check the branch as the next commit would leave it, for a pre-commit hook" },
      diff: { value: "FILE|-", help: "The output of git diff; - reads standard input" },
      "allow-empty": {
        help: "Accept an empty diff, which is otherwise taken for a failed git diff",
      },
      all: { help: "Check every file that git tracks or would add, in place of a change" },
      "require-signoff": {
        help: "Also fail on unsigned decisions that the change adds or touches; with --all, on any",
      },
      format: { value: "FORMAT", help: "text (the default), github or markdown" },
      ...JSON_OPTION,
    },
    examples: [
      "check",
      "check --staged --base origin/release",
      "check --diff change.diff",
      "check --all --require-signoff --format github",
    ],
    load: () => import("../commands/check.ts"),
  },
  {
    name: "validate",
    summary: "Check every line of the ledger, or of some files",
    usage: "[FILE...]",
    details: "Each violation is printed as file:line: message.",
    maxArguments: Infinity,
    options: JSON_OPTION,
    examples: ["validate"],
    load: () => import("../commands/validate.ts"),
  },
  {
    name: "doctor",
    summary: "Check the set-up, and give the fix for each finding",
    usage: "",
    details:
      "It checks the config, the layout, the ledger's lines, what git ignores and tracks,\n" +
      "permissions, the lock, the agents' instructions and the hooks. It exits 1 on a finding.",
    options: { ...JSON_OPTION },
    examples: ["doctor"],
    load: () => import("../commands/doctor.ts"),
  },
  {
    name: "import-segment",
    summary: "Bring in an isolated worker's run, or its whole ledger",
    usage: "FILE|FOLDER|- [--extend] [--with-verdicts]",
    details:
      "A segment comes with its run's events file, where that lies beside it as in a ledger.\n" +
      "A .decisions folder, or the worktree that holds one, also brings briefings, advisor reviews\n" +
      "and all events. An import is whole or not at all, and a second one changes nothing.",
    maxArguments: 1,
    options: {
      extend: { help: "Take the new records of a run that has grown" },
      "with-verdicts": {
        help: "For a person: also take the folder's acks and rulings",
        forPeople: true,
      },
      ...JSON_OPTION,
    },
    examples: [
      "import-segment inbox/run-2026-03-02-api-agent-5d1c0e9f7a34.jsonl",
      "import-segment ../api-worker --extend",
    ],
    load: () => import("../commands/import_segment.ts"),
  },
  {
    name: "repair",
    summary: "Mend the ledger after a merge, a reset or a crash",
    usage: "[ID...] [--dry-run] [--invalid] [--dismiss]",
    details:
      "It removes duplicate lines and conflict markers, folds two copies of a run, splits joined lines,\n" +
      "and moves damaged ones to .decisions/local/quarantine. It never drops a distinct valid line,\n" +
      "leaves an audit event, and exits 1 if violations remain.\n" +
      "It also puts back what `status` lists as missing from the ledger. With IDs, it does only that.",
    maxArguments: Infinity,
    options: {
      dismiss: {
        help: "For a person: let the missing lines go, instead of putting them back",
        forPeople: true,
      },
      ...DRY_RUN_OPTION,
      invalid: { help: "Also quarantine lines that are JSON but break their schema" },
      by: { value: "NAME", help: "Who repairs (default: agent)" },
      ...JSON_OPTION,
    },
    examples: ["repair --dry-run", "repair --by lead", "repair 7be04d55 --dismiss"],
    load: () => import("../commands/repair.ts"),
  },
  {
    name: "unlock",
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
];

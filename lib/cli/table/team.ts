import { type CommandSpec, JSON_OPTION, WORKTREES_OPTION } from "../spec.ts";

export const TEAM_COMMANDS: CommandSpec[] = [
  {
    name: "generate",
    aliases: ["digest"],
    group: "ledger",
    summary: "Run the digest: validate, archive closed runs, write the generated files",
    usage: "[--check] [--all] [--worktrees]",
    details:
      "It writes .decisions/ledger.tsv, adr/summary.md and review.html. With --worktrees,\n" +
      "only the page is combined. A run whose move could conflict with another branch is archived later.",
    options: {
      check: { help: "Write nothing; fail if a generated file is out of date" },
      all: { help: "Put the archive on the review page too" },
      ...WORKTREES_OPTION,
      rotate: { help: "Archive even the runs whose move could conflict in a merge" },
      ...JSON_OPTION,
    },
    examples: ["generate", "generate --worktrees"],
    load: () => import("../commands/generate.ts"),
  },
  {
    name: "import-segment",
    group: "ledger",
    summary: "Bring in an isolated worker's run, or its whole ledger",
    usage: "FILE|FOLDER|- [--extend] [--with-verdicts]",
    details:
      "A segment comes with its run's events file, where that lies beside it as in a ledger.\n" +
      "A .decisions folder, or the worktree that holds one, also brings briefings, advisor reviews\n" +
      "and all events. An import is whole or not at all, and a second one changes nothing.",
    maxArguments: 1,
    options: {
      extend: { help: "Take the new records of a run that has grown" },
      "with-verdicts": { help: "For a person: also take the folder's acks and rulings" },
      ...JSON_OPTION,
    },
    examples: [
      "import-segment inbox/run-2026-03-02-api-agent-5d1c0e9f7a34.jsonl",
      "import-segment ../api-worker --extend",
    ],
    load: () => import("../commands/import_segment.ts"),
  },
  {
    name: "doctor",
    group: "ledger",
    summary: "Check the set-up, and give the fix for each finding",
    usage: "",
    details:
      "It checks the config, the layout, the ledger's lines, what git ignores and tracks,\n" +
      "permissions, the lock, the agents' instructions and the hooks. It exits 1 on a finding.",
    options: { ...JSON_OPTION },
    examples: ["doctor"],
    load: () => import("../commands/doctor.ts"),
  },
];

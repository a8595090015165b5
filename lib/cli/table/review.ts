import { BY_OPTION, type CommandSpec, WORKTREES_OPTION } from "../spec.ts";

export const REVIEW_COMMANDS: CommandSpec[] = [
  {
    name: "review",
    group: "people",
    summary: "Walk the queue with single keys, or apply a batch of verdicts",
    usage: "[--batch FILE|-] [--worktrees]",
    details: "At a terminal it shows one decision at a time, and stores each verdict at once.\n" +
      "Elsewhere it prints the queue. A batch is applied whole or not at all, and running it\n" +
      "twice changes nothing. A verdict on a decision that has changed meanwhile is refused.",
    options: {
      batch: { value: "FILE|-", help: "Apply the verdicts from the review page's tray" },
      ...WORKTREES_OPTION,
      ...BY_OPTION,
      json: { help: "Print the queue as JSON" },
    },
    examples: ["review --by lead", "review --batch verdicts.json"],
    load: () => import("../commands/review.ts"),
  },
];

import { BY_OPTION, type CommandSpec } from "../spec.ts";

export const REVIEW_COMMANDS: CommandSpec[] = [
  {
    name: "review",
    group: "people",
    summary: "Apply a batch of verdicts",
    usage: "--batch FILE|-",
    options: {
      batch: { value: "FILE|-", help: "Apply the verdicts from the review page's tray" },
      ...BY_OPTION,
    },
    examples: ["review --batch verdicts.json"],
    load: () => import("../commands/review.ts"),
  },
];

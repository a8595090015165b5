import { BY_OPTION, type CommandSpec, PAYLOAD_OPTIONS, WORKTREES_OPTION } from "../spec.ts";
import { BINDING_OPTIONS } from "./fields.ts";

const REASON = { reason: { value: "TEXT|-", help: "Why; agents and later readers see it" } };

function ruling(name: string, summary: string, details: string, reason: string): CommandSpec {
  return {
    name,
    group: "people",
    summary,
    usage: "ID --reason TEXT",
    details,
    maxArguments: 1,
    options: { ...REASON, ...WORKTREES_OPTION, ...BY_OPTION },
    examples: [`${name} 3f2a9c1e --reason "${reason}"`],
    load: () => import("../commands/rule.ts"),
  };
}

export const VERDICT_COMMANDS: CommandSpec[] = [
  {
    name: "ack",
    aliases: ["review-ack", "generate ack"],
    group: "people",
    summary: "Acknowledge a decision, or answer a blocker with a note",
    usage: "ID [NOTE...]",
    details: "Every verdict runs the digest. A note of - is read from standard input.",
    maxArguments: Infinity,
    options: { ...WORKTREES_OPTION, ...BY_OPTION },
    examples: ["ack 3f2a9c1e", 'ack 7be04d55 "Keep logs for 30 days" --by lead'],
    load: () => import("../commands/rule.ts"),
  },
  ruling(
    "reject",
    "Refuse a decision",
    "It stops binding, and any rule that it displaced returns. Agents are told to undo it\n" +
      "until a later record supersedes it.",
    "We stay on one database",
  ),
  ruling(
    "reopen",
    "Take back a verdict",
    "The decision is pending again, and returns to the queue. This also lifts a retirement.",
    "Signed by mistake",
  ),
  ruling(
    "keep",
    "Confirm a rule that is under review or competing",
    "It settles the fired triggers and the rivals that the ledger shows now. It does not\n" +
      "acknowledge a pending rule.",
    "The exception was a one-off",
  ),
  ruling(
    "retire",
    "End a rule without a successor",
    "It stops binding and stays in the history. What it superseded does not return.",
    "The old API is gone",
  ),
  {
    name: "amend",
    group: "people",
    summary: "Change a rule's scope, forbidden strings or extra supersessions",
    usage: "ID --reason TEXT (--payload JSON|- | FLAGS)",
    details: "A list replaces the old list, and null in a payload clears one.",
    maxArguments: 1,
    options: { ...REASON, ...BINDING_OPTIONS, ...PAYLOAD_OPTIONS, ...BY_OPTION },
    examples: ['amend 3f2a9c1e --scope "src/billing/**" --reason "Only billing handles money"'],
    load: () => import("../commands/amend.ts"),
  },
];

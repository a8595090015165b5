import type { VerdictName } from "../../model/verdicts/table.ts";
import type { Command } from "../call.ts";
import {
  BY_OPTION,
  DRY_RUN_OPTION,
  FOR_OPTION,
  JSON_OPTION,
  PAYLOAD_OPTIONS,
  WORKTREES_OPTION,
} from "../spec.ts";
import { BINDING_OPTIONS, TRIAL_OPTION } from "./fields.ts";

const REASON = { reason: { value: "TEXT|-", help: "Why; agents and later readers see it" } };

function withReason(name: string, summary: string, details: string, reason: string): Command {
  return {
    name,
    summary,
    usage: "ID --reason TEXT",
    details,
    maxArguments: 1,
    options: { ...REASON, ...WORKTREES_OPTION, ...BY_OPTION },
    examples: [`${name} 3f2a9c1e --reason "${reason}"`],
    load: () => import("../commands/verdict.ts"),
  };
}

const VERDICT_COMMANDS: Record<VerdictName, Command> = {
  ack: {
    name: "ack",
    aliases: ["review-ack", "generate ack"],
    summary: "Say yes to a decision, or answer a blocker",
    usage: "ID [NOTE...]",
    details: "Every verdict runs `generate`. A note of - is read from standard input.",
    maxArguments: Infinity,
    options: {
      line: {
        value: "TEXT|-",
        help: "The ID and the note as one text, as /review-ack passes them",
      },
      from: {
        value: "FILE",
        help: "Sign the rules adopted from this file whose words are unchanged",
      },
      choose: { help: "Also reject the decisions that compete with it" },
      ...WORKTREES_OPTION,
      ...BY_OPTION,
    },
    examples: [
      "ack 3f2a9c1e",
      'ack 7be04d55 "Keep logs for 30 days" --by lead',
      "ack --from AGENTS.md",
    ],
    load: () => import("../commands/verdict.ts"),
  },
  reject: withReason(
    "reject",
    "Say no to a decision, so that agents undo it",
    "It stops binding, and any rule that it displaced returns. Agents are told to undo it\n" +
      "until a later record supersedes it.",
    "We stay on one database",
  ),
  reopen: withReason(
    "reopen",
    "Take back a verdict",
    "The decision is pending again, and returns to the queue. This also lifts a retirement.\n" +
      "After a keep it takes back only that: the rule is back in the queue, and stays signed.",
    "Signed by mistake",
  ),
  keep: withReason(
    "keep",
    "Let a rule stand that is under review or competing",
    "It answers the triggers that have fired, and lets competing rules both stand. It does not\n" +
      "acknowledge a pending rule.",
    "The exception was a one-off",
  ),
  retire: withReason(
    "retire",
    "End a rule without a successor",
    "It stops binding and stays in the ledger. What it superseded does not return.",
    "The old API is gone",
  ),
};

export const PEOPLE_COMMANDS: Command[] = [
  {
    name: "review",
    summary: "Go through the queue, one key for each verdict",
    usage: "[--for NAME | --batch FILE|-] [--worktrees] [--branches]",
    details:
      "At a terminal it shows one decision at a time, and stores your verdicts once you confirm.\n" +
      "Elsewhere it prints the queue. A batch is applied whole or not at all, and running it\n" +
      "twice changes nothing. A verdict on a decision that has changed meanwhile is refused.",
    options: {
      ...FOR_OPTION,
      batch: { value: "FILE|-", help: "Apply the verdicts from the review page's tray" },
      ...WORKTREES_OPTION,
      ...BY_OPTION,
      json: { help: "Print the queue as JSON" },
    },
    examples: ["review --by lead", "review --for lead", "review --batch verdicts.json"],
    load: () => import("../commands/review.ts"),
  },
  ...Object.values(VERDICT_COMMANDS),
  {
    name: "amend",
    summary: "Change a rule's scope or checks, or move every scope with a folder",
    usage: "(ID (--payload JSON|- | FLAGS) | --move OLD --to NEW) --reason TEXT",
    details:
      "A list replaces the old list, and null in a payload clears one. Paths start at the\n" +
      "repository's top.",
    maxArguments: 1,
    options: {
      ...REASON,
      ...BINDING_OPTIONS,
      ...PAYLOAD_OPTIONS,
      move: { value: "OLD", help: "A folder or file that has moved; every scope follows it" },
      to: { value: "NEW", help: "Where it is now" },
      ...TRIAL_OPTION,
      ...WORKTREES_OPTION,
      ...BY_OPTION,
    },
    examples: [
      'amend 3f2a9c1e --scope "src/billing/**" --reason "Only billing handles money"',
      'amend --move src/billing --to src/payments --reason "Renamed"',
    ],
    load: () => import("../commands/amend.ts"),
  },
  {
    name: "sign enrol",
    aliases: ["sign enroll"],
    summary: "Approve the signers and reviewers; the first time, take over earlier verdicts",
    usage: "[--earlier] [--except ID] [--worktrees] [--branches]",
    details:
      "Signing is on once .agents/decisions/allowed_signers exists. Run this after each change\n" +
      "to that file, or to reviewers beside it. It stores nothing, and prints the line that signs.",
    options: {
      earlier: {
        help: "Also list and take over the unverified verdicts, though some are signed already",
      },
      except: {
        value: "ID",
        many: "repeat",
        help: "Do not take over the verdicts on this decision",
      },
      ...WORKTREES_OPTION,
    },
    examples: ["sign enrol"],
    load: () => import("../commands/sign_enrol.ts"),
  },
  {
    name: "sign prepare",
    summary: "Print the statement that gives a batch of verdicts once it is signed",
    usage: "--batch FILE|- [--worktrees] [--branches]",
    details:
      "Sign it with `ssh-keygen -Y sign -n decisionctl -f KEY`. Every verdict command prints\n" +
      "a line that does all three steps.",
    options: {
      batch: { value: "FILE|-", help: "The verdicts, as `review --batch` takes them" },
      ...WORKTREES_OPTION,
      ...BY_OPTION,
    },
    examples: ["sign prepare --batch verdicts.json"],
    load: () => import("../commands/sign_prepare.ts"),
  },
  {
    name: "sign apply",
    summary: "Verify a signed statement, and store its verdicts",
    usage: "STATEMENT [SIGNATURE] [--worktrees] [--branches]",
    details:
      "Each is a file, or - for standard input. With one, the signature follows the statement\n" +
      "in it. All of the verdicts are stored, or none.",
    maxArguments: 2,
    options: WORKTREES_OPTION,
    examples: ["sign apply statement.txt statement.txt.sig"],
    load: () => import("../commands/sign_apply.ts"),
  },
  {
    name: "redact",
    summary: "Replace leaked secrets in the ledger with markers",
    usage: "[--secret-file FILE|-] [--reason TEXT] [--dry-run]",
    details:
      "It redacts all that the secret screen finds, and any secret that you name. IDs stay, and an\n" +
      "audit event is left. It exits 1 if a file that the program wrote still has the secret. Git\n" +
      "history keeps the old text, so revoke the credential.",
    options: {
      "secret-file": {
        value: "FILE|-",
        help: "Secrets that the screen misses, one to a line; - reads standard input",
      },
      reason: { value: "TEXT", help: "A note for the audit event" },
      ...DRY_RUN_OPTION,
      by: { value: "NAME", help: "Who redacts (default: human)" },
      ...JSON_OPTION,
    },
    examples: ["redact --dry-run", 'redact --secret-file - --reason "Revoked today" --by lead'],
    load: () => import("../commands/redact.ts"),
  },
];

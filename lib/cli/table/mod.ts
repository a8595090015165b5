// The command table. Within a group, the help lists commands in this order.
import type { CommandSpec } from "../spec.ts";
import { ADR_COMMANDS } from "./adr.ts";
import { BACKLOG_COMMANDS } from "./backlog.ts";
import { CONTEXT_COMMANDS } from "./context.ts";
import { INTEGRITY_COMMANDS } from "./integrity.ts";
import { LEDGER_COMMANDS } from "./ledger.ts";
import { LIFECYCLE_COMMANDS } from "./lifecycle.ts";
import { LOOKUP_COMMANDS } from "./lookup.ts";
import { RECORDING_COMMANDS } from "./recording.ts";
import { REVIEW_COMMANDS } from "./review.ts";
import { TEAM_COMMANDS } from "./team.ts";
import { VERDICT_COMMANDS } from "./verdicts.ts";
import { WIRING_COMMANDS } from "./wiring.ts";

/** Behind functions, so that finding a command builds only the parts before its own. */
const PARTS = [
  () => RECORDING_COMMANDS,
  () => CONTEXT_COMMANDS,
  () => REVIEW_COMMANDS,
  () => VERDICT_COMMANDS,
  () => LOOKUP_COMMANDS,
  () => LIFECYCLE_COMMANDS,
  () => WIRING_COMMANDS,
  () => TEAM_COMMANDS,
  () => LEDGER_COMMANDS,
  () => INTEGRITY_COMMANDS,
  () => BACKLOG_COMMANDS,
  () => ADR_COMMANDS,
];

export function allCommands(): CommandSpec[] {
  return PARTS.flatMap((part) => part());
}

/** The command that `words` start with, and how many of them are its name. */
export function findCommand([first, second]: string[]): [CommandSpec, number] | undefined {
  for (const part of PARTS) {
    // "generate ack" is in an earlier part than "generate".
    for (const [name, length] of [[`${first} ${second}`, 2], [first, 1]] as const) {
      const command = part().find((one) => one.name === name || one.aliases?.includes(name));
      if (command) return [command, length];
    }
  }
}

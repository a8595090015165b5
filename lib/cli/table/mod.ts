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

export const COMMANDS: readonly CommandSpec[] = [
  ...RECORDING_COMMANDS,
  ...REVIEW_COMMANDS,
  ...VERDICT_COMMANDS,
  ...CONTEXT_COMMANDS,
  ...LOOKUP_COMMANDS,
  ...LIFECYCLE_COMMANDS,
  ...WIRING_COMMANDS,
  ...TEAM_COMMANDS,
  ...LEDGER_COMMANDS,
  ...INTEGRITY_COMMANDS,
  ...BACKLOG_COMMANDS,
  ...ADR_COMMANDS,
];

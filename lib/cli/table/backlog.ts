import type { CommandSpec } from "../spec.ts";

export const BACKLOG_COMMANDS: CommandSpec[] = [];

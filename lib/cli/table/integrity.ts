import type { CommandSpec } from "../spec.ts";

export const INTEGRITY_COMMANDS: CommandSpec[] = [];

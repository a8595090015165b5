import type { CommandSpec } from "../spec.ts";

export const ADR_COMMANDS: CommandSpec[] = [];

import type { CommandSpec } from "../spec.ts";

export const LOOKUP_COMMANDS: CommandSpec[] = [];

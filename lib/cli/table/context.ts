import type { CommandSpec } from "../spec.ts";

export const CONTEXT_COMMANDS: CommandSpec[] = [];

import type { CommandSpec } from "../spec.ts";

export const LIFECYCLE_COMMANDS: CommandSpec[] = [];

// A new runtime is a file in this folder, and an entry here.
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import type { RuntimeSpec } from "./spec.ts";

export const RUNTIMES: readonly RuntimeSpec[] = [claude, codex, cursor, gemini, copilot, opencode];

export const RUNTIME_NAMES = RUNTIMES.map(({ name }) => name);

export function runtimeNamed(name: string | undefined): RuntimeSpec | undefined {
  return RUNTIMES.find((runtime) => runtime.name === name);
}

// For a runtime whose projects have no allow rules: the tool calls that need no person's approval.
import { type Commands, PROGRAM } from "../program.ts";
import type { HookEvent } from "./event.ts";

/** Words and quotes in which a POSIX shell finds nothing to expand, redirect or run. */
const PLAIN_LINE = /^(?:[\p{L}\d_@%+=:,./ \t-]|\\\n|'[^']*'|"[^"$`\\]*")*$/u;

/** A tool of our MCP server, or a line that is one of the agents' commands and nothing else. */
export function isApproved({ asked }: HookEvent, { agents }: Commands, wired = PROGRAM): boolean {
  if (asked?.server !== undefined) return asked.server === PROGRAM;
  const line = asked?.line?.trim() ?? "";
  return PLAIN_LINE.test(line) && agents.some((name) => `${line} `.startsWith(`${wired} ${name} `));
}

// The tool calls that need no person's approval, where a runtime's allow rules cannot say so.
import { type Commands, PROGRAM } from "../program.ts";
import type { HookEvent } from "./event.ts";
import type { PersonsCommand } from "./guard.ts";
import { readShell } from "./shell/mod.ts";

/** Words and quotes in which a POSIX shell finds nothing to expand, redirect or run. */
const PLAIN_LINE = /^(?:[\p{L}\d_@%+=:,./ \t-]|\\\n|'[^']*'|"[^"$`\\]*")*$/u;

/** A tool of our MCP server, or a line that is one of the agents' commands and nothing else. */
export function isApproved(
  { asked, cwd }: HookEvent,
  { agents, shared }: Commands,
  personsCommand: PersonsCommand,
  wired = PROGRAM,
): boolean {
  if (asked?.server !== undefined) return asked.server === PROGRAM;
  const line = asked?.line?.trim() ?? "";
  const isAgents = [...agents, ...shared].some((name) =>
    `${line} `.startsWith(`${wired} ${name} `)
  );
  if (!isAgents || !PLAIN_LINE.test(line)) return false;
  const [words] = readShell(PROGRAM + line.slice(wired.length), cwd).commands;
  return !personsCommand(words.slice(1));
}

// Reads what any of the runtimes sends to a hook into one shape.
import { isObject } from "../../base/json.ts";
import { resolve } from "../../base/path.ts";
import { RUNTIMES } from "../runtimes/mod.ts";
import type { HookMoment, Request, RuntimeSpec } from "../runtimes/spec.ts";
import { readShell, type ShellReading } from "./shell.ts";

export interface HookEvent extends ShellReading {
  /** The runtime that sent it. Some also run the hooks that were written for Claude Code. */
  runtime: RuntimeSpec;
  name: string;
  moment?: HookMoment;
  /** A subagent has a context of its own, and so counts as another session. */
  session: string;
  cwd: string;
  /** Whether a stop hook has already made this turn go on. */
  continued: boolean;
  asked?: Request;
  lastMessage?: string;
  transcriptPath?: string;
}

const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

function firstText(...values: unknown[]): string | undefined {
  return values.find((value): value is string => typeof value === "string" && value !== "");
}

function readTool(
  { tools }: RuntimeSpec,
  input: Record<string, unknown>,
  cwd: string,
): ShellReading {
  const given = isObject(input.tool_input) ? input.tool_input : {};
  const command = firstText(given.command) ?? "";
  const patched = (): string[] =>
    [...command.matchAll(PATCHED_FILE)].map(([, path]) => resolve(cwd, path.trim()));
  const tool = String(input.tool_name);
  if (tools.shell.includes(tool)) {
    const folder = firstText(given.working_directory, given.dir_path) ?? ".";
    const { commands, written } = readShell(command, resolve(cwd, folder));
    const patches = commands.some(([program]) => program === "apply_patch");
    return { commands, written: patches ? [...written, ...patched()] : written };
  }
  // A runtime that runs another's hooks may use that one's names.
  const edits = RUNTIMES.some(({ tools }) => tools.edit.includes(tool));
  const file = firstText(given.file_path, given.notebook_path, given.path, given.target_file);
  return { commands: [], written: !edits ? [] : file ? [resolve(cwd, file)] : patched() };
}

export function readEvent(wiredFor: RuntimeSpec, input: unknown, processCwd: string): HookEvent {
  const sent = isObject(input) ? input : {};
  const runtime =
    RUNTIMES.find(({ borrows }) => borrows?.from === wiredFor.name && borrows.sent(sent)) ??
      wiredFor;
  const given = runtime.normalize ? runtime.normalize(sent, processCwd) ?? {} : sent;
  const cwd = resolve(processCwd, firstText(given.cwd) ?? ".");
  const moments = new Map(Object.entries({ ...wiredFor.events, ...runtime.events }));
  return {
    runtime,
    name: firstText(sent.hook_event_name) ?? "",
    moment: moments.get(String(given.hook_event_name)),
    session: [firstText(given.conversation_id, given.session_id), firstText(given.agent_id)].join(),
    cwd,
    continued: given.stop_hook_active === true,
    asked: runtime.asks?.(given),
    lastMessage: firstText(given.last_assistant_message, given.prompt_response, given.text),
    transcriptPath: firstText(given.agent_transcript_path, given.transcript_path),
    ...readTool(runtime, given, cwd),
  };
}

// Reads what any of the runtimes sends to a hook into one shape.
import { fingerprint } from "../../base/hash.ts";
import { isObject } from "../../base/json.ts";
import { resolve } from "../../base/path.ts";
import { RUNTIMES } from "../runtimes/mod.ts";
import type { HookMoment, Request, RuntimeSpec } from "../runtimes/spec.ts";
import { firstText, readTool, type ToolCall, toolInput } from "./tool.ts";

export interface HookEvent extends ToolCall {
  /** The runtime that sent it. Some also run the hooks that were written for Claude Code. */
  runtime: RuntimeSpec;
  name: string;
  moment?: HookMoment;
  /** A subagent has a context of its own, and so counts as another session. */
  session: string;
  /** The session of the agent that a person started. */
  mainSession: string;
  /** Set for a subagent that has no stop event. Of several such, we cannot tell which is calling. */
  subagent?: "alone" | "one_of_several";
  cwd: string;
  /** Whether a stop hook has already made this turn go on. */
  continued: boolean;
  asked?: Request;
  /** A hash of the summary in a request. It changes whenever the context is cut down. */
  summary?: string;
  tool: { name: string; input: Record<string, unknown> };
  lastMessage?: string;
  transcriptPath?: string;
}

export function readEvent(wiredFor: RuntimeSpec, input: unknown, processCwd: string): HookEvent {
  const sent = isObject(input) ? input : {};
  const runtime =
    RUNTIMES.find(({ borrows }) => borrows?.from === wiredFor.name && borrows.sent(sent)) ??
      wiredFor;
  const given = runtime.normalize ? runtime.normalize(sent, processCwd) ?? {} : sent;
  const cwd = resolve(processCwd, firstText(given.cwd) ?? ".");
  const moments = new Map(Object.entries({ ...wiredFor.events, ...runtime.events }));
  const tool = {
    name: firstText(given.tool_name) ?? "",
    input: toolInput(given.tool_input),
  };
  const moment = moments.get(String(given.hook_event_name));
  const id = firstText(given.conversation_id, given.session_id) ?? "";
  return {
    runtime,
    name: firstText(sent.hook_event_name) ?? "",
    moment,
    session: `${id},${firstText(given.agent_id) ?? ""}`,
    mainSession: `${id},`,
    cwd,
    continued: given.stop_hook_active === true,
    asked: runtime.asks?.(given),
    summary: moment === "request" ? fingerprint(runtime.summaryIn?.(given) ?? "") : undefined,
    lastMessage: firstText(given.last_assistant_message, given.prompt_response, given.text),
    transcriptPath: firstText(given.agent_transcript_path, given.transcript_path),
    tool,
    ...readTool(tool.name, tool.input, cwd),
  };
}

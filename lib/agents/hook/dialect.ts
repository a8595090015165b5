// A hook's answer in each runtime's own JSON. Codex refuses a key that it does not know.
import type { HookEvent } from "./event.ts";

/** `text` is context, except at a stop, where it makes the turn go on. With neither, no opinion. */
export interface Answer {
  text?: string;
  refusal?: string;
}

/** The others drop or refuse context that comes before the tool has run. */
export function takesContext({ runtime, moment }: HookEvent): boolean {
  return moment !== "before_tool" || runtime === "claude";
}

function forCursor({ moment }: HookEvent, { text, refusal }: Answer): object {
  if (refusal) return { permission: "deny", agent_message: refusal, user_message: refusal };
  // Cursor blocks a tool whose hook gives no permission, and an unread event may be about a tool.
  if (moment === "before_tool" || moment === undefined) return { permission: "allow" };
  if (!text) return {};
  return moment === "stop" ? { followup_message: text } : { additional_context: text };
}

/** The JSON to print, if any. */
export function inDialect(event: HookEvent, answer: Answer): object | undefined {
  const { runtime, moment, name: hookEventName } = event;
  const { text, refusal } = answer;
  if (runtime === "cursor") return forCursor(event, answer);
  if (refusal && runtime === "gemini") return { decision: "deny", reason: refusal };
  if (refusal) {
    const decision = { permissionDecision: "deny", permissionDecisionReason: refusal };
    return { hookSpecificOutput: { hookEventName, ...decision } };
  }
  // Without output of its own, Gemini CLI would show standard error as the answer.
  if (!text) return runtime === "gemini" ? {} : undefined;
  if (moment === "stop") return { decision: runtime === "gemini" ? "deny" : "block", reason: text };
  return { hookSpecificOutput: { hookEventName, additionalContext: text } };
}

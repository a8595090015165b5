// For a runtime whose subagents have no events and no ID of their own. A subagent's tool calls come
// under its parent's session, between the two hooks of the call that started it.
import { fingerprint } from "../../base/hash.ts";
import type { Place } from "../../store/ledger.ts";
import { runningSubagents, setRunningSubagents } from "../../store/local/sessions.ts";
import type { Answer } from "../runtimes/spec.ts";
import type { HookEvent } from "./event.ts";

/** Parts a subagent's task from the rules that the hook adds to it. */
const RULES_FOLLOW = "\n\n# From the repository's decision ledger\n\n";

/** The task that this call gives to a subagent, if it starts one. */
function taskOf({ runtime, tool }: HookEvent): string | undefined {
  const { delegate } = runtime.tools;
  const task = delegate?.name === tool.name && tool.input[delegate.task];
  return typeof task === "string" ? task.split(RULES_FOLLOW)[0] : undefined;
}

/** The event as it is for the agent that will hear the answer. Call this in the session's turn. */
export function forListener(home: Place, event: HookEvent): HookEvent {
  const { runtime, session, moment } = event;
  if (!runtime.tools.delegate) return event;
  const running = runningSubagents(home, session);
  const task = taskOf(event);
  if (task !== undefined) {
    const id = fingerprint(task);
    const others = running.filter((other) => other !== id);
    const starts = moment === "before_tool";
    setRunningSubagents(home, session, starts ? [...others, id] : others);
    return starts ? { ...event, session: session + id, moment: "start" } : event;
  }
  if (running.length === 0) return event;
  if (moment === "before_tool" || moment === "after_tool" || moment === "request") {
    const subagent = running.length > 1 ? "one_of_several" : "alone";
    return { ...event, session: session + running[0], subagent };
  }
  // No hook follows a call that a person has cancelled, but the parent's own events show it is over.
  setRunningSubagents(home, session, []);
  return event;
}

export function startsSubagent(event: HookEvent): boolean {
  return event.moment === "before_tool" && taskOf(event) !== undefined;
}

/** The only text that reaches such a subagent before its first call is its task. */
export function taskWithRules(event: HookEvent, rules: string): Answer["input"] {
  const { task } = event.runtime.tools.delegate!;
  return { ...event.tool.input, [task]: taskOf(event) + RULES_FOLLOW + rules };
}

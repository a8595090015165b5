// An event over the limit is never parsed. Its tool call is refused, or the agent is told so.
import { LIMITS } from "../../../schema/constants.ts";
import { decodeLossily, sizeText } from "../../base/encoding.ts";
import { parseJson } from "../../base/json.ts";
import type { Answer, RuntimeSpec } from "../runtimes/spec.ts";
import { type HookEvent, readEvent } from "./event.ts";

export const OVERSIZED = `the hook's event is over the limit of ${sizeText(LIMITS.eventBytes)}`;

/** Inside a JSON string a quote is escaped, so a file's text cannot pass for one of these fields. */
const FIELD = /"(hook_event_name|hookName|cursor_version)"\s{0,9}:\s{0,9}("\w[\w.-]{0,60}")/g;
/** Longer than any match of `FIELD`, which two pieces may share. */
const OVERLAP = 128;

/** Keeps, of an event's bytes as they pass, only what says which event it is. */
export class OversizedEvent {
  readonly #fields = new Map<string, unknown>();
  #tail = "";
  /** A tool's own input can have a field of the same name. */
  #isAmbiguous = false;

  add(piece: Uint8Array): void {
    const text = this.#tail + decodeLossily(piece);
    for (const [, name, literal] of text.matchAll(FIELD)) {
      const value = parseJson(literal);
      this.#isAmbiguous ||= (this.#fields.get(name) ?? value) !== value;
      this.#fields.set(name, value);
    }
    this.#tail = text.slice(-OVERLAP);
  }

  /** An event that does not say what it is counts as one before a tool. */
  event(runtime: RuntimeSpec, cwd: string): HookEvent {
    const fields = Object.fromEntries(this.#fields);
    const event = readEvent(runtime, fields, cwd);
    if (event.moment && !this.#isAmbiguous) return event;
    const [name] = Object.entries(event.runtime.events).find(([, at]) => at === "before_tool")!;
    return readEvent(runtime, { ...fields, hook_event_name: name }, cwd);
  }
}

export function answerToOversized({ moment }: HookEvent): Answer {
  if (moment === "before_tool") {
    return {
      refusal: `decisionctl cannot check this call against the rules: ${OVERSIZED}. ` +
        "Do it in smaller steps.",
    };
  }
  // Text at a stop would make the turn go on, and the next stop could be as large.
  if (["stop", "reply", "permission", "request"].includes(moment ?? "")) return {};
  return {
    text: `decisionctl looked up no rules for this step: ${OVERSIZED}. ` +
      "Run `decisionctl context` with the paths that you are working on.",
  };
}

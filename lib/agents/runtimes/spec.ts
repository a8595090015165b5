// All that the program knows about one agent runtime.
import type { WiringSettings } from "../../../schema/wiring.ts";
import type { Piece } from "../wiring/pieces.ts";

/** `reply` is the agent's finished message, where the stop event does not carry it. */
export type HookMoment = "start" | "prompt" | "before_tool" | "after_tool" | "reply" | "stop";

/** `text` is context, except at a stop, where it makes the turn go on. With neither, no opinion. */
export interface Answer {
  text?: string;
  refusal?: string;
}

export interface RuntimeSpec {
  /** As `init --for` and `hook` take it. */
  name: string;
  title: string;
  /** What it calls each moment at which a hook runs. */
  events: Record<string, HookMoment>;
  /** What it calls the tools that run a shell, change a file and read one. */
  tools: { shell: string[]; edit: string[]; read: string[] };
  /** Most drop or refuse context that comes before the tool has run. */
  takesContextBeforeTool?: boolean;
  /** For a runtime that also runs the hooks written for another: whether it sent this event. */
  sent?(input: Record<string, unknown>): boolean;
  /** The JSON that a hook prints, if any. An event that could not be read has no moment. */
  reply(event: { name: string; moment?: HookMoment }, answer: Answer): object | undefined;
  /** In the order of adding. They are removed in reverse. */
  pieces(settings: WiringSettings): Piece[];
  /** What a person has to do before it uses the wiring. */
  trust: string;
}

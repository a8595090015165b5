// All that the program knows about one agent runtime.
import type { WiringSettings } from "../../../schema/wiring.ts";
import type { Commands } from "../program.ts";
import type { Piece } from "../wiring/pieces.ts";

export type HookMoment =
  | "start"
  | "prompt"
  | "before_tool"
  /** The runtime is about to ask a person whether a tool may run. */
  | "permission"
  | "after_tool"
  | "failed_tool"
  /** The agent's finished message, where the stop event does not carry it. */
  | "reply"
  /** The context is about to be cut down, and no start event will follow. */
  | "compaction"
  /** The model is about to be asked, where nothing else shows that the context was cut down. */
  | "request"
  | "stop";

/** `text` is context, except at a stop, where it makes the turn go on. With neither, no opinion. */
export interface Answer {
  text?: string;
  refusal?: string;
  /** The tool may run without asking a person. */
  approved?: boolean;
  /** What the tool is to get in place of its input. */
  input?: Record<string, unknown>;
}

/** In the name of an MCP tool that may change files. Other tools are spared the hook before a call. */
export const WRITING_VERBS =
  "(write|edit|create|replace|insert|append|update|patch|apply|move|rename|delete)";

/** A line for a POSIX shell, or any tool of an MCP server. */
export interface Request {
  line?: string;
  server?: string;
}

export interface Setup extends WiringSettings {
  commands: Commands;
  /** For the user's own settings, which apply in every repository. */
  user?: boolean;
}

/** A setting of the repository with which the runtime runs none of our hooks. */
export interface OffSwitch {
  path: string;
  setting: string;
  isSet(text: string): boolean;
}

/** What decides which instruction files a runtime loads. Paths are from the repository's top. */
export interface Client {
  /** Where it works. */
  folder: string;
  read(path: string): string | undefined;
}

export interface RuntimeSpec {
  /** As `init --for` and `hook` take it. */
  name: string;
  title: string;
  /** The runtime's name for each moment at which a hook runs. */
  events: Record<string, HookMoment>;
  /** The runtime's names for the tools that run a shell, change a file and read a file. */
  tools: {
    shell: string[];
    edit: string[];
    read: string[];
    /** A pattern for the start of an MCP tool's name. */
    mcp?: string;
    /** The tool that starts a subagent and its field for the task, where no event says so. */
    delegate?: { name: string; task: string };
  };
  /** Whether it gives its agent this instruction file by itself, for work in the file's scope. */
  loads(path: string, client: Client): boolean;
  /** Whether it also loads what those files import with `@`. */
  followsImports?: boolean;
  /** Most drop or refuse context that comes before the tool has run. */
  takesContextBeforeTool?: boolean;
  /** Where it also runs the hooks written for another runtime: which, and how its events show. */
  borrows?: { from: string; sent(input: Record<string, unknown>): boolean };
  /** Mends an event whose fields do not mean what they do elsewhere. With none, it is ignored. */
  normalize?(input: Record<string, unknown>, hookCwd: string): Record<string, unknown> | undefined;
  /** The summary that stands for the earlier context in a request, or "" if there is none. */
  summaryIn?(input: Record<string, unknown>): string;
  /** Reads from an event what the agent wants to do, if the hook may approve that. */
  asks?(input: Record<string, unknown>): Request | undefined;
  /** The JSON that a hook prints, if any. An event that could not be read has no moment. */
  reply(event: { name: string; moment?: HookMoment }, answer: Answer): object | undefined;
  /** In the order of adding. They are removed in reverse. */
  pieces(setup: Setup): Piece[];
  /**
   * Settings for the user's home, if the runtime ignores the repository's settings in a subfolder.
   */
  userPieces?(setup: Setup): Piece[];
  /** The user's own folder of skills, where it misses the repository's in a subfolder. */
  userSkills?: string;
  offSwitches(): OffSwitch[];
  /** What a person has to do before it uses the wiring. */
  trust: string;
}

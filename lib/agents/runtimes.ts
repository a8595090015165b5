// The agent runtimes, and what each calls the moments at which a hook runs.

export const PROGRAM = "decisionctl";

export const RUNTIMES = ["claude", "codex", "cursor", "gemini"] as const;
export type Runtime = typeof RUNTIMES[number];

export function isRuntime(name: string | undefined): name is Runtime {
  return RUNTIMES.includes(name as Runtime);
}

/** `reply` is the agent's finished message, where the stop event does not carry it. */
export type HookMoment = "start" | "prompt" | "before_tool" | "after_tool" | "reply" | "stop";

export const HOOK_EVENTS: Record<Runtime, Record<string, HookMoment>> = {
  claude: {
    SessionStart: "start",
    SubagentStart: "start",
    UserPromptSubmit: "prompt",
    PreToolUse: "before_tool",
    PostToolUse: "after_tool",
    Stop: "stop",
    SubagentStop: "stop",
  },
  codex: {
    SessionStart: "start",
    PreToolUse: "before_tool",
    PostToolUse: "after_tool",
    Stop: "stop",
  },
  cursor: {
    sessionStart: "start",
    preToolUse: "before_tool",
    postToolUse: "after_tool",
    afterAgentResponse: "reply",
    stop: "stop",
  },
  gemini: {
    SessionStart: "start",
    BeforeAgent: "prompt",
    BeforeTool: "before_tool",
    AfterTool: "after_tool",
    AfterAgent: "stop",
  },
};

/** The tools that change files, and the one that runs a shell. */
export const TOOLS: Record<Runtime, { edit: string[]; shell: string }> = {
  claude: { edit: ["Edit", "Write", "MultiEdit", "NotebookEdit"], shell: "Bash" },
  codex: { edit: ["apply_patch"], shell: "Bash" },
  cursor: { edit: ["Write", "Delete"], shell: "Shell" },
  gemini: { edit: ["write_file", "replace"], shell: "run_shell_command" },
};

/** Every spelling of the commands that only a person may run. */
export const PEOPLE_ONLY = [
  "ack",
  "review-ack",
  "generate ack",
  "reject",
  "reopen",
  "keep",
  "retire",
  "amend",
  "review",
  "redact",
];

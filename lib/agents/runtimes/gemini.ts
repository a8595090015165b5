import { AGENTS_FILE } from "../instructions.ts";
import {
  type HookEntry,
  hooks,
  instructionImport,
  mcpEntry,
  nestedEntry,
  REVIEW_ACK,
  TIMEOUT_SECONDS,
} from "../wiring/common.ts";
import { wholeFile } from "../wiring/pieces.ts";
import type { RuntimeSpec } from "./spec.ts";

// Gemini CLI takes the shell's "not found" for a denial. This ending suits PowerShell too.
const entry: HookEntry = (command, matching) =>
  nestedEntry(TIMEOUT_SECONDS * 1000)(`${command}; exit 0`, matching);

export const gemini: RuntimeSpec = {
  name: "gemini",
  title: "Gemini CLI",
  events: {
    SessionStart: "start",
    BeforeAgent: "prompt",
    BeforeTool: "before_tool",
    AfterTool: "after_tool",
    AfterAgent: "stop",
  },
  tools: { shell: ["run_shell_command"], edit: ["write_file", "replace"], read: ["read_file"] },

  reply({ name: hookEventName, moment }, { text, refusal }) {
    if (refusal) return { decision: "deny", reason: refusal };
    // Without output of its own, Gemini CLI would show standard error as the answer.
    if (!text) return {};
    if (moment === "stop") return { decision: "deny", reason: text };
    return { hookSpecificOutput: { hookEventName, additionalContext: text } };
  },

  // It reads no deny rules from a project, so the hook alone refuses.
  pieces(settings) {
    const path = ".gemini/settings.json";
    // The arguments arrive as one quoted word, which xargs splits into the ID and the note.
    const prompt =
      "A person has just acknowledged a decision. Report the result in one line, and " +
      `do not run the command yourself: !{printf %s {{args}} | xargs ${settings.command} review-ack}`;
    return [
      instructionImport("GEMINI.md", `@./${AGENTS_FILE}`),
      wholeFile(
        ".gemini/commands/review-ack.toml",
        REVIEW_ACK,
        'description = "Acknowledge a decision in the ledger. For people only."\n' +
          `prompt = ${JSON.stringify(prompt)}\n`,
      ),
      ...hooks(gemini, path, settings, entry),
      mcpEntry(path, settings),
    ];
  },

  trust: "Gemini CLI warns once that the hooks are new.",
};

import { basename } from "../../base/path.ts";
import { SKILL } from "../../model/layout.ts";
import { AGENTS_FILE } from "../instructions.ts";
import { SKILL_FILES } from "../skill_files.ts";
import claudeCommand from "../templates/review_ack/claude.md" with { type: "text" };
import {
  denyRules,
  hooks,
  instructionImport,
  LEDGER_FILES,
  mcpEntry,
  nestedEntry,
  reviewAck,
  TIMEOUT_SECONDS,
  verdictLines,
} from "../wiring/common.ts";
import { wholeFile } from "../wiring/pieces.ts";
import type { RuntimeSpec } from "./spec.ts";

export const claude: RuntimeSpec = {
  name: "claude",
  title: "Claude Code",
  events: {
    SessionStart: "start",
    SubagentStart: "start",
    UserPromptSubmit: "prompt",
    PreToolUse: "before_tool",
    PostToolUse: "after_tool",
    Stop: "stop",
    SubagentStop: "stop",
  },
  tools: { shell: ["Bash"], edit: ["Edit", "Write", "MultiEdit", "NotebookEdit"], read: ["Read"] },
  takesContextBeforeTool: true,

  reply({ name: hookEventName, moment }, { text, refusal }) {
    if (refusal) {
      const decision = { permissionDecision: "deny", permissionDecisionReason: refusal };
      return { hookSpecificOutput: { hookEventName, ...decision } };
    }
    if (!text) return undefined;
    if (moment === "stop") return { decision: "block", reason: text };
    return { hookSpecificOutput: { hookEventName, additionalContext: text } };
  },

  pieces(settings) {
    const path = ".claude/settings.json";
    return [
      ...Object.entries(SKILL_FILES).map(([name, text]) => ({
        ...wholeFile(`.claude/skills/${basename(SKILL)}/${name}`, "the skill", text),
        unlessSameAs: `${SKILL}/${name}`,
      })),
      instructionImport("CLAUDE.md", `@${AGENTS_FILE}`),
      // Deny rules also apply to this command's own shell line, so that puts an option before the
      // verb. The hook refuses such a spelling when it comes as a tool call.
      reviewAck(".claude/commands/review-ack.md", claudeCommand, settings),
      ...hooks(claude, path, settings, nestedEntry(TIMEOUT_SECONDS)),
      ...denyRules(path, [
        `Edit(/${LEDGER_FILES})`,
        ...verdictLines(settings).map((words) => `Bash(${words.join(" ")} *)`),
      ]),
      mcpEntry(".mcp.json", settings),
    ];
  },

  trust: "Claude Code asks once whether to use the MCP server.",
};

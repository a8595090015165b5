import { isObject } from "../../base/json.ts";
import reviewAckSkill from "../templates/review_ack/skill.md" with { type: "text" };
import {
  type HookEntry,
  hooks,
  jsonSwitch,
  mcpEntry,
  neverFailing,
  reviewAck,
  TIMEOUT_SECONDS,
} from "../wiring/common.ts";
import { jsonRequired } from "../wiring/pieces.ts";
import type { RuntimeSpec } from "./spec.ts";

const HOOKS = ".github/hooks/decisionctl.json";

// Copilot CLI denies a tool whose hook fails.
const entry: HookEntry = (command, matching) => ({
  type: "command",
  command: neverFailing(command),
  ...matching,
  timeoutSec: TIMEOUT_SECONDS,
});

export const copilot: RuntimeSpec = {
  name: "copilot",
  title: "Copilot CLI",
  // Under a name with a capital, it sends Claude Code's fields and names of tools.
  events: {
    SessionStart: "start",
    UserPromptSubmit: "prompt",
    PreToolUse: "before_tool",
    permissionRequest: "permission",
    PostToolUse: "after_tool",
    PostToolUseFailure: "failed_tool",
    PreCompact: "compaction",
    Stop: "stop",
    SubagentStop: "stop",
  },
  tools: { shell: ["Bash"], edit: ["Edit", "Write"], read: ["Read"], mcp: ".+-" },
  loads: (path) =>
    /(?:^|\/)(?:AGENTS|CLAUDE|GEMINI|\.github\/(?:copilot-|instructions\/.+\.)instructions)\.md$/
      .test(path),
  followsImports: true,
  takesContextBeforeTool: true,
  borrows: {
    from: "claude",
    // Claude Code names its transcript in every event, and Copilot CLI only beside a reason to stop.
    sent: (input) =>
      "timestamp" in input && (!("transcript_path" in input) || "stop_reason" in input),
  },

  normalize(input) {
    // A subagent sends Stop before SubagentStop, and only an answer to the second reaches it.
    if (input.hook_event_name === "Stop" && input.parent_agent_id) return undefined;
    return {
      // The permission event has `hookName` and camel-case fields in either dialect.
      hook_event_name: input.hookName,
      ...input,
      // A subagent's events give its own ID for the session, except for SubagentStop.
      session_id: input.parent_agent_id ?? input.session_id,
    };
  },
  asks({ toolName, toolInput }) {
    if (toolName === "bash" && isObject(toolInput)) return { line: String(toolInput.command) };
    return typeof toolName === "string" ? { server: /^([^/]+)\//.exec(toolName)?.[1] } : undefined;
  },

  reply({ moment }, { text, refusal, approved }) {
    if (refusal) return { permissionDecision: "deny", permissionDecisionReason: refusal };
    if (approved) return { behavior: "allow" };
    if (!text) return undefined;
    return moment === "stop" ? { decision: "block", reason: text } : { additionalContext: text };
  },

  pieces: (setup) => [
    reviewAck(".github/skills/review-ack/SKILL.md", reviewAckSkill, setup),
    jsonRequired(HOOKS, ["version"], 1),
    ...hooks(copilot, HOOKS, setup, entry),
    mcpEntry(".github/mcp.json", setup),
  ],

  offSwitches: () =>
    [".github/copilot/settings.json", ".github/copilot/settings.local.json", HOOKS]
      .map((path) => jsonSwitch(path, "disableAllHooks", (value) => value === true)),

  trust:
    "Trust the folder, and have it remember that. `copilot -p` runs hooks only in such a folder.",
};

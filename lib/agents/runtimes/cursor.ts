import reviewAckSkill from "../templates/review_ack/skill.md" with { type: "text" };
import {
  denyRules,
  type HookEntry,
  hooks,
  LEDGER_FILES,
  mcpEntry,
  reviewAck,
  TIMEOUT_SECONDS,
  verdictLines,
} from "../wiring/common.ts";
import { jsonRequired } from "../wiring/pieces.ts";
import type { RuntimeSpec } from "./spec.ts";

const CURSOR_HOOKS = ".cursor/hooks.json";

const entry: HookEntry = (command, matching) => ({
  command,
  ...matching,
  timeout: TIMEOUT_SECONDS,
});

export const cursor: RuntimeSpec = {
  name: "cursor",
  title: "Cursor",
  events: {
    sessionStart: "start",
    preToolUse: "before_tool",
    postToolUse: "after_tool",
    afterAgentResponse: "reply",
    stop: "stop",
  },
  tools: { shell: ["Shell"], edit: ["Write", "Delete"], read: ["Read"] },
  sent: (input) => "cursor_version" in input,

  reply({ moment }, { text, refusal }) {
    if (refusal) return { permission: "deny", agent_message: refusal, user_message: refusal };
    // Cursor blocks a tool whose hook gives no permission, and an unread event may be about a tool.
    if (moment === "before_tool" || moment === undefined) return { permission: "allow" };
    if (!text) return {};
    return moment === "stop" ? { followup_message: text } : { additional_context: text };
  },

  pieces(settings) {
    const permissions = ".cursor/cli.json";
    return [
      reviewAck(".cursor/skills/review-ack/SKILL.md", reviewAckSkill, settings),
      jsonRequired(CURSOR_HOOKS, ["version"], 1),
      ...hooks(cursor, CURSOR_HOOKS, settings, entry),
      jsonRequired(permissions, ["permissions", "allow"], []),
      ...denyRules(permissions, [
        `Write(${LEDGER_FILES})`,
        ...verdictLines(settings).map(([program, ...args]) =>
          `Shell(${program}:${args.join(" ")}*)`
        ),
      ]),
      mcpEntry(".cursor/mcp.json", settings, { type: "stdio" }),
    ];
  },

  trust: "Cursor runs the hooks in a trusted workspace.",
};

import { isObject } from "../../base/json.ts";
import { within } from "../../base/path.ts";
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
  borrows: { from: "claude", sent: (input) => "cursor_version" in input },

  normalize(input, hookCwd) {
    // A person who stops the agent does not want it to go on.
    if (input.status === "aborted" || input.status === "error") return undefined;
    const roots = [input.workspace_roots].flat().filter((root) => typeof root === "string");
    const holds = (path: string) => (root: string): boolean => within(root, path) !== undefined;
    // Each root of a workspace runs its own hooks, also for a file or a shell in another root.
    const own = roots.find(holds(hookCwd));
    const cwd = typeof input.cwd === "string" && input.cwd || own || roots[0] || hookCwd;
    if (!own || holds(cwd)(own) || !roots.some(holds(cwd))) return { ...input, cwd };
    const tool = isObject(input.tool_input) ? input.tool_input : {};
    return { ...input, cwd: own, tool_input: { working_directory: cwd, ...tool } };
  },

  reply({ name, moment }, { text, refusal }) {
    if (refusal) return { permission: "deny", agent_message: refusal, user_message: refusal };
    // Cursor blocks a tool whose hook gives no permission, and an unread event may be about a tool.
    if (moment === "before_tool" || (!moment && name !== "stop")) return { permission: "allow" };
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

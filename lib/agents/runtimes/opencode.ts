// OpenCode has no hooks in its settings, so a small plugin of ours sends the events.
import { isObject } from "../../base/json.ts";
import { PROGRAM } from "../program.ts";
import plugin from "../../../plugins/opencode.txt" with { type: "text" };
import reviewAckSkill from "../templates/review_ack/skill.md" with { type: "text" };
import { commandWords, reviewAck, TIMEOUT_SECONDS } from "../wiring/common.ts";
import { jsonProperty, wholeFile } from "../wiring/pieces.ts";
import type { RuntimeSpec, Setup } from "./spec.ts";

const MCP = "mcp__";
const PATCH_TOOL = "apply_patch";

function pluginText({ command }: Setup): string {
  const words = [...commandWords(command), "hook", "opencode"].map((word) => JSON.stringify(word));
  return plugin.replace("TIMEOUT", String(TIMEOUT_SECONDS * 1000))
    .replace("COMMAND", () => `[${words.join(", ")}]`);
}

/** An MCP tool is named SERVER_TOOL. Of OpenCode's own tools, only the patch has an underscore. */
function toolName(tool: string): string {
  return tool.includes("_") && tool !== PATCH_TOOL ? MCP + tool : tool;
}

function toolInput(args: unknown): object {
  if (!isObject(args)) return {};
  const renamed = {
    file_path: args.filePath,
    old_string: args.oldString,
    new_string: args.newString,
    replace_all: args.replaceAll,
    patch: args.patchText,
    working_directory: args.workdir,
  };
  return { ...renamed, ...args };
}

export const opencode: RuntimeSpec = {
  name: "opencode",
  title: "OpenCode",
  events: {
    "session.start": "start",
    "tool.execute.before": "before_tool",
    "tool.execute.after": "after_tool",
    "session.idle": "stop",
  },
  tools: { shell: ["bash"], edit: ["edit", "write", PATCH_TOOL], read: ["read"], mcp: MCP },
  loads: (path) => /(?:^|\/)AGENTS\.md$/.test(path),

  normalize: ({ tool, args, ...event }) =>
    typeof tool === "string"
      ? { ...event, tool_name: toolName(tool), tool_input: toolInput(args) }
      : event,

  reply: (_event, { text, refusal }) => ({ text: text || undefined, refusal }),

  pieces: (setup) => [
    reviewAck(".opencode/skills/review-ack/SKILL.md", reviewAckSkill, setup),
    wholeFile(".opencode/plugins/decisionctl.js", "the plugin", pluginText(setup)),
    jsonProperty("opencode.json", "the MCP server", ["mcp", PROGRAM], {
      type: "local",
      command: [...commandWords(setup.command), "mcp"],
    }),
  ],

  offSwitches: () => [],

  trust: "Start it again. It asks nothing before it loads a plugin.",
};

import { refusal } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { basename } from "../../base/path.ts";
import { SKILL } from "../../model/layout.ts";
import { AGENTS_FILE } from "../instructions.ts";
import { MCP_TOOLS } from "../mcp/tools.ts";
import { PROGRAM, SHARED_COMMANDS } from "../program.ts";
import { SKILL_FILES } from "../skill_files.ts";
import claudeCommand from "../templates/review_ack/claude.md" with { type: "text" };
import {
  commandLines,
  type HookEntry,
  hooks,
  instructionImport,
  jsonSwitch,
  LEDGER_FILES,
  mcpEntry,
  nestedEntry,
  neverFailing,
  permissionRules,
  reviewAck,
} from "../wiring/common.ts";
import { type Piece, wholeFile } from "../wiring/pieces.ts";
import type { RuntimeSpec, Setup } from "./spec.ts";

const SETTINGS = ".claude/settings.json";

const entry: HookEntry = (command, matching, moment) => {
  if (moment !== "before_tool") return nestedEntry(command, matching);
  // The hook tells our MCP tools which worktree the agent is in.
  const ownTools = MCP_TOOLS.map(({ definition }) => `mcp__${PROGRAM}__${definition.name}`);
  // Copilot CLI runs this hook too, and denies a tool whose hook fails.
  return nestedEntry(neverFailing(command), { matcher: [matching.matcher, ...ownTools].join("|") });
};

function shellRules(setup: Setup, names: string[]): string[] {
  return commandLines(setup, names).map((words) => `Bash(${words.join(" ")} *)`);
}

function settings(path: string, setup: Setup): Piece[] {
  const { agents, people } = setup.commands;
  return [
    ...hooks(claude, path, setup, entry),
    ...permissionRules(path, "allow", [...shellRules(setup, agents), `mcp__${PROGRAM}`]),
    ...permissionRules(path, "deny", shellRules(setup, people)),
  ];
}

/**
 * Claude Code pastes a command's arguments into its block of shell, where they can end the block,
 * and puts a backslash before a "!" that begins a word. Our command wraps them, so that both show.
 */
export function unwrapArguments(text: string): string {
  if (!text.startsWith("<typed>")) return text;
  const [, typed] = /^<typed>([^]*)<\/typed>$/.exec(text) ?? [];
  if (typed !== undefined) return typed.replace(/(?<=^|\s)\\!/g, "!");
  throw refusal(
    "Claude Code cut the note short, as it does at three backticks",
    "Nothing was signed. Leave them out, or run `decisionctl ack` in a terminal.",
  );
}

export const claude: RuntimeSpec = {
  name: "claude",
  title: "Claude Code",
  events: {
    SessionStart: "start",
    SubagentStart: "start",
    UserPromptSubmit: "prompt",
    PreToolUse: "before_tool",
    PostToolUse: "after_tool",
    PostToolUseFailure: "failed_tool",
    Stop: "stop",
    SubagentStop: "stop",
  },
  tools: {
    shell: ["Bash", "PowerShell"],
    edit: ["Edit", "Write", "MultiEdit", "NotebookEdit"],
    read: ["Read"],
    mcp: "mcp__",
  },
  // Claude Code falls back on AGENTS.md in a project that has no file of its own.
  loads: (path, { read }) =>
    /(?:^|\/)(?:CLAUDE(?:\.local)?|\.claude\/rules\/.+)\.md$/.test(path) ||
    (/(?:^|\/)AGENTS\.md$/.test(path) &&
      ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"].every((own) =>
        read(own) === undefined
      )),
  followsImports: true,
  takesContextBeforeTool: true,

  // Allow rules cover the other commands. A rule for a shared one would cover its person's form too.
  asks({ tool_name, tool_input }) {
    const line = tool_name === "Bash" && isObject(tool_input) ? String(tool_input.command) : "";
    return SHARED_COMMANDS.some((name) => line.includes(` ${name}`)) ? { line } : undefined;
  },

  reply({ name: hookEventName, moment }, { text, refusal, input, approved }) {
    if (refusal) {
      const decision = { permissionDecision: "deny", permissionDecisionReason: refusal };
      return { hookSpecificOutput: { hookEventName, ...decision } };
    }
    if (!text && !input && !approved) return undefined;
    if (moment === "stop") return { decision: "block", reason: text };
    const additionalContext = text || undefined;
    const permissionDecision = approved ? "allow" : undefined;
    return {
      hookSpecificOutput: {
        hookEventName,
        additionalContext,
        permissionDecision,
        updatedInput: input,
      },
    };
  },

  pieces(setup) {
    return [
      ...Object.entries(SKILL_FILES).map(([name, text]) => ({
        ...wholeFile(`.claude/skills/${basename(SKILL)}/${name}`, "the skill", text),
        unlessSameAs: `${SKILL}/${name}`,
      })),
      instructionImport("CLAUDE.md", `@${AGENTS_FILE}`),
      // Deny rules also apply to this command's own shell line, so that puts an option before the
      // verb. The hook refuses such a spelling when it comes as a tool call.
      reviewAck(".claude/commands/review-ack.md", claudeCommand, setup),
      ...permissionRules(SETTINGS, "deny", [`Edit(/${LEDGER_FILES})`]),
      ...settings(SETTINGS, setup),
      mcpEntry(".mcp.json", setup),
    ];
  },

  userPieces: (setup) => settings(`~/${SETTINGS}`, setup),

  offSwitches: () =>
    [SETTINGS, ".claude/settings.local.json"]
      .map((path) => jsonSwitch(path, "disableAllHooks", (value) => value === true)),

  trust: "Trust the folder, and say yes to the MCP server. Both questions default to no.",
};

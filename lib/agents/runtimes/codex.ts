import type { WiringSettings } from "../../../schema/wiring.ts";
import { refusal } from "../../base/errors.ts";
import reviewAckSkill from "../templates/review_ack/skill.md" with { type: "text" };
import {
  commandWords,
  hooks,
  nestedEntry,
  REVIEW_ACK,
  reviewAck,
  TIMEOUT_SECONDS,
  verdictLines,
} from "../wiring/common.ts";
import { type Piece, snippet, wholeFile } from "../wiring/pieces.ts";
import { claude } from "./claude.ts";
import type { RuntimeSpec } from "./spec.ts";

function codexServer(settings: WiringSettings): Piece {
  const path = ".codex/config.toml";
  const [command, ...args] = [...commandWords(settings.command), "mcp"].map((word) =>
    JSON.stringify(word)
  );
  const table = `[mcp_servers.decisionctl]\ncommand = ${command}\nargs = [${args.join(", ")}]\n`;
  const present =
    /^\s*(?:\[\s*)?(?:mcp_servers\.)?"?decisionctl"?\s*[\]=.]|^\s*mcp_servers\s*=.*\bdecisionctl\b/m;
  // Keys that a user put after ours would fall to another table if ours went.
  const piece = snippet(
    path,
    "the MCP server",
    table,
    present,
    /^(?:\s|#.*)*(?:$|\[(?!mcp_servers\.decisionctl))/,
  );
  return {
    ...piece,
    keepsChanges: true,
    add(text): string {
      if (!/^\s*mcp_servers\s*=/m.test(text ?? "")) return piece.add(text);
      throw refusal(
        `${path} sets mcp_servers on one line, where no server can be added`,
        "Nothing was changed. Write each server as a [mcp_servers.NAME] table, and run init again.",
      );
    },
  };
}

export const codex: RuntimeSpec = {
  name: "codex",
  title: "Codex",
  events: {
    SessionStart: "start",
    PreToolUse: "before_tool",
    PostToolUse: "after_tool",
    Stop: "stop",
  },
  tools: { shell: ["Bash"], edit: ["apply_patch"], read: [] },
  // It speaks Claude Code's dialect, and refuses a key that it does not know.
  reply: (event, answer) => claude.reply(event, answer),

  pieces(settings) {
    const skill = ".agents/skills/review-ack";
    const rules = verdictLines(settings)
      .map((words) => `prefix_rule(pattern=${JSON.stringify(words)}, decision="forbidden")\n`);
    return [
      reviewAck(`${skill}/SKILL.md`, reviewAckSkill, settings),
      wholeFile(
        `${skill}/agents/openai.yaml`,
        REVIEW_ACK,
        "policy:\n  allow_implicit_invocation: false\n",
      ),
      ...hooks(codex, ".codex/hooks.json", settings, nestedEntry(TIMEOUT_SECONDS)),
      wholeFile(
        ".codex/rules/decisionctl.rules",
        "the deny rules",
        `# Only a person rules on a decision.\n${rules.join("")}`,
      ),
      codexServer(settings),
    ];
  },

  trust: "Codex runs the hooks once you trust the project and approve them in /hooks.",
};

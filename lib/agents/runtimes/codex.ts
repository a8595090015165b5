import { folderOf, isUnder } from "../../base/folders.ts";
import { refusal } from "../../base/errors.ts";
import reviewAckSkill from "../templates/review_ack/skill.md" with { type: "text" };
import {
  commandLines,
  commandWords,
  hooks,
  nestedEntry,
  programsOf,
  REVIEW_ACK,
  reviewAck,
} from "../wiring/common.ts";
import { type Piece, snippet, wholeFile } from "../wiring/pieces.ts";
import { claude } from "./claude.ts";
import type { RuntimeSpec, Setup } from "./spec.ts";

const CONFIG = ".codex/config.toml";

function codexServer(setup: Setup): Piece {
  const [command, ...args] = [...commandWords(setup.command), "mcp"].map((word) =>
    JSON.stringify(word)
  );
  const table = `[mcp_servers.decisionctl]\ncommand = ${command}\nargs = [${args.join(", ")}]\n`;
  const present =
    /^\s*(?:\[\s*)?(?:mcp_servers\.)?"?decisionctl"?\s*[\]=.]|^\s*mcp_servers\s*=.*\bdecisionctl\b/m;
  // Keys that a user put after ours would fall to another table if ours went.
  const piece = snippet(
    CONFIG,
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
        `${CONFIG} sets mcp_servers on one line, where no server can be added`,
        "Nothing was changed. Write each server as a [mcp_servers.NAME] table, and run init again.",
      );
    },
  };
}

/** An allowed command runs outside Codex's sandbox, which from a subfolder cannot write the ledger. */
function rules(setup: Setup): string {
  const rule = (pattern: unknown[], decision: string): string =>
    `prefix_rule(pattern=${JSON.stringify(pattern)}, decision="${decision}")\n`;
  const { agents, people } = setup.commands;
  const forbidden = commandLines(setup, people).map((words) => rule(words, "forbidden"));
  // Codex lists each allow rule to the model, and one with alternatives takes the fewest tokens.
  // It compares whole words and a forbidding rule wins, so `generate ack` stays forbidden.
  const allowed = programsOf(setup).map((words) =>
    rule([...words, [...agents, "generate"]], "allow")
  );
  return `# Only a person gives a verdict.\n${forbidden.join("")}` +
    `\n# Agents record and look up without asking.\n${allowed.join("")}`;
}

export const codex: RuntimeSpec = {
  name: "codex",
  title: "Codex",
  events: {
    SessionStart: "start",
    SubagentStart: "start",
    PreToolUse: "before_tool",
    PostToolUse: "after_tool",
    Stop: "stop",
    SubagentStop: "stop",
  },
  tools: { shell: ["Bash"], edit: ["apply_patch"], read: [], mcp: "mcp__" },
  // From the top down to where it starts, and nothing below.
  loads: (path, { folder }) =>
    /(?:^|\/)AGENTS(?:\.override)?\.md$/.test(path) && isUnder(folderOf(path), folder),
  // Codex speaks Claude Code's dialect, and refuses a key that it does not know.
  reply: (event, answer) => claude.reply(event, answer),

  pieces(setup) {
    const skill = ".agents/skills/review-ack";
    return [
      reviewAck(`${skill}/SKILL.md`, reviewAckSkill, setup),
      wholeFile(
        `${skill}/agents/openai.yaml`,
        REVIEW_ACK,
        "policy:\n  allow_implicit_invocation: false\n",
      ),
      ...hooks(codex, ".codex/hooks.json", setup, (line, matching) => nestedEntry(line, matching)),
      wholeFile(".codex/rules/decisionctl.rules", "the allow and deny rules", rules(setup)),
      codexServer(setup),
    ];
  },

  offSwitches: () => [{
    path: CONFIG,
    setting: "features.hooks",
    isSet: (text) => /^\s*(?:features\.)?(?:codex_)?hooks\s*=\s*false\b/m.test(text),
  }],

  trust: 'Trust the folder, then the hooks at "Hooks need review", and again after they change. ' +
    "`codex exec` skips hooks that nobody has trusted, and does not say so.",
};

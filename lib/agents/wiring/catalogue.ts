// What each runtime gets.
import type { JSONPath } from "jsonc-parser";
import type { WiringSettings } from "../../../schema/wiring.ts";
import { refusal } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { basename } from "../../base/path.ts";
import { LEDGER, SKILL } from "../../model/layout.ts";
import { readShell } from "../hook/shell.ts";
import { AGENTS_FILE } from "../instructions.ts";
import { HOOK_EVENTS, PEOPLE_ONLY, PROGRAM, type Runtime, TOOLS } from "../runtimes.ts";
import { SKILL_FILES } from "../skill_files.ts";
import claudeCommand from "../templates/review_ack/claude.md" with { type: "text" };
import reviewAckSkill from "../templates/review_ack/skill.md" with { type: "text" };
import { jsonItem, jsonProperty, jsonRequired, type Piece, snippet, wholeFile } from "./pieces.ts";

const TIMEOUT_SECONDS = 10;
const LEDGER_FILES = `${LEDGER}/**/*.jsonl`;
const CURSOR_HOOKS = ".cursor/hooks.json";
const REVIEW_ACK = "the review-ack command";

/** The program and its arguments, for where no shell starts it. */
function commandWords(command: string): string[] {
  const [words] = readShell(command, "/").commands;
  if (words && !/^\w+=|[\n\r;&|<>()`$#]/.test(command)) return words;
  throw refusal(
    "the command must be one program with its arguments, and no shell syntax but quotes",
    'Nothing was changed. An example is --command "npx decisionctl".',
  );
}

function hooks(runtime: Runtime, path: string, settings: WiringSettings): Piece[] {
  const base = `${settings.command} hook ${runtime}`;
  const isOurs = (hook: unknown): boolean =>
    isObject(hook) && String(hook.command).startsWith(base);
  function ourPart(item: unknown): JSONPath | undefined {
    if (!isObject(item) || !Array.isArray(item.hooks)) return isOurs(item) ? [] : undefined;
    const at = item.hooks.findIndex(isOurs);
    return at < 0 ? undefined : item.hooks.length === 1 ? [] : ["hooks", at];
  }
  const scanned = runtime === "cursor" ? "reply" : "stop";
  return Object.entries(HOOK_EVENTS[runtime]).flatMap(([event, moment]) => {
    const scans = settings.scan_candidates && moment === scanned;
    if (moment === "reply" && !scans) return [];
    // Gemini CLI takes the shell's "not found" for a denial. This ending suits PowerShell too.
    const ending = runtime === "gemini" ? "; exit 0" : "";
    const command = `${base}${scans ? " --scan-candidates" : ""}${ending}`;
    const timeout = TIMEOUT_SECONDS * (runtime === "gemini" ? 1000 : 1);
    const { edit, shell } = TOOLS[runtime];
    const matcher = moment.endsWith("_tool") ? { matcher: [shell, ...edit].join("|") } : {};
    const entry = runtime === "cursor"
      ? { command, ...matcher, timeout }
      : { ...matcher, hooks: [{ type: "command", command, timeout }] };
    return jsonItem(path, `the ${event} hook`, ["hooks", event], entry, ourPart);
  });
}

/** Each people-only command, under the program's own name and the one that the wiring uses. */
function verdictLines({ command }: WiringSettings): string[][] {
  return [...new Set([PROGRAM, command])]
    .flatMap((program) =>
      PEOPLE_ONLY.map((name) => [...commandWords(program), ...name.split(" ")])
    );
}

function denyRules(path: string, rules: string[]): Piece[] {
  return rules.map((rule) => jsonItem(path, "the deny rules", ["permissions", "deny"], rule));
}

function mcpEntry(path: string, settings: WiringSettings, extra = {}): Piece {
  const [command, ...args] = [...commandWords(settings.command), "mcp"];
  const server = { ...extra, command, args };
  return jsonProperty(path, "the MCP server", ["mcpServers", "decisionctl"], server);
}

function instructionImport(path: string, line: string): Piece {
  const lines = `<!-- decisionctl: the decision ledger's instructions -->\n\n${line}\n`;
  const present = /(?:^|\s)@(?:\.\/)?AGENTS\.md\b/;
  return {
    ...snippet(path, `the import of ${AGENTS_FILE}`, lines, present),
    unlessSameAs: AGENTS_FILE,
  };
}

function reviewAck(path: string, template: string, { command }: WiringSettings): Piece {
  return wholeFile(path, REVIEW_ACK, template.replaceAll("PROGRAM", () => command));
}

function claude(settings: WiringSettings): Piece[] {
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
    ...hooks("claude", path, settings),
    ...denyRules(path, [
      `Edit(/${LEDGER_FILES})`,
      ...verdictLines(settings).map((words) => `Bash(${words.join(" ")} *)`),
    ]),
    mcpEntry(".mcp.json", settings),
  ];
}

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

function codex(settings: WiringSettings): Piece[] {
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
    ...hooks("codex", ".codex/hooks.json", settings),
    wholeFile(
      ".codex/rules/decisionctl.rules",
      "the deny rules",
      `# Only a person rules on a decision.\n${rules.join("")}`,
    ),
    codexServer(settings),
  ];
}

function cursor(settings: WiringSettings): Piece[] {
  const permissions = ".cursor/cli.json";
  return [
    reviewAck(".cursor/skills/review-ack/SKILL.md", reviewAckSkill, settings),
    jsonRequired(CURSOR_HOOKS, ["version"], 1),
    ...hooks("cursor", CURSOR_HOOKS, settings),
    jsonRequired(permissions, ["permissions", "allow"], []),
    ...denyRules(permissions, [
      `Write(${LEDGER_FILES})`,
      ...verdictLines(settings).map(([program, ...args]) => `Shell(${program}:${args.join(" ")}*)`),
    ]),
    mcpEntry(".cursor/mcp.json", settings, { type: "stdio" }),
  ];
}

/** Gemini CLI reads no deny rules from a project, so there the hook alone refuses. */
function gemini(settings: WiringSettings): Piece[] {
  const path = ".gemini/settings.json";
  // The arguments arrive as one quoted word, which xargs splits into the ID and the note.
  const prompt = "A person has just acknowledged a decision. Report the result in one line, and " +
    `do not run the command yourself: !{printf %s {{args}} | xargs ${settings.command} review-ack}`;
  return [
    instructionImport("GEMINI.md", `@./${AGENTS_FILE}`),
    wholeFile(
      ".gemini/commands/review-ack.toml",
      REVIEW_ACK,
      'description = "Acknowledge a decision in the ledger. For people only."\n' +
        `prompt = ${JSON.stringify(prompt)}\n`,
    ),
    ...hooks("gemini", path, settings),
    mcpEntry(path, settings),
  ];
}

/** In the order of adding. They are removed in reverse. */
export function piecesFor(runtime: Runtime, settings: WiringSettings): Piece[] {
  return { claude, codex, cursor, gemini }[runtime](settings);
}

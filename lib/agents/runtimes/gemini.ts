import { attempt } from "../../base/errors.ts";
import { nameOf } from "../../base/folders.ts";
import { parseJsonc } from "../../base/jsonc.ts";
import { isObject } from "../../base/json.ts";
import { AGENTS_FILE } from "../instructions.ts";
import { PROGRAM } from "../program.ts";
import reviewAckPrompt from "../templates/review_ack/gemini.md" with { type: "text" };
import {
  commandLines,
  type HookEntry,
  hooks,
  instructionImport,
  jsonSwitch,
  mcpEntry,
  nestedEntry,
  neverFailing,
  REVIEW_ACK,
  TIMEOUT_SECONDS,
} from "../wiring/common.ts";
import { wholeFile } from "../wiring/pieces.ts";
import type { RuntimeSpec, Setup } from "./spec.ts";

const SETTINGS = ".gemini/settings.json";

/** PreCompress also comes with the trigger "auto" before every request, compressing or not. */
const ASKED_FOR = "manual";

/** A compression that nobody asked for shows only in a request, by the summary that it leaves. */
function summaryIn({ llm_request: request }: Record<string, unknown>): string {
  const messages = isObject(request) && Array.isArray(request.messages) ? request.messages : [];
  return messages.filter(isObject).map(({ content }) => String(content))
    .find((content) => content.includes("<state_snapshot>")) ?? "";
}

const entry: HookEntry = (command, matching, moment) =>
  nestedEntry(
    neverFailing(command),
    moment === "compaction" ? { matcher: ASKED_FOR } : matching,
    TIMEOUT_SECONDS * 1000,
  );

/** Gemini CLI escapes angle brackets in context, and a rule's code would be misread. */
function explainingEntities(text: string): string {
  return /[<>]/.test(text)
    ? `${text}\nAbove, &lt; stands for a less-than sign and &gt; for a greater-than sign.`
    : text;
}

/**
 * Gemini CLI reads no policy from a repository, and `tools.allowed` would deny every other command.
 */
function policy(setup: Setup): string {
  const lines = commandLines(setup, setup.commands.agents).map((words) => words.join(" "));
  const rule = (match: string): string =>
    `[[rule]]\ntoolName = "run_shell_command"\n${match}\ndecision = "allow"\npriority = 100\n`;
  // The pattern is matched against JSON, where a quote ends the command. It admits no flag.
  const shared = String.raw`${PROGRAM} (generate|import-segment [\w./][\w./-]*)"`;
  return `${rule(`commandPrefix = ${JSON.stringify(lines)}`)}\n${
    rule(`commandRegex = '${shared}'`)
  }`;
}

function contextFileNames(settings = ""): unknown[] {
  const parsed = settings.includes('"fileName"') && attempt(() => parseJsonc(settings, SETTINGS));
  const { context } = (parsed || {}) as { context?: { fileName?: unknown } };
  return [context?.fileName ?? "GEMINI.md"].flat();
}

export const gemini: RuntimeSpec = {
  name: "gemini",
  title: "Gemini CLI",
  events: {
    SessionStart: "start",
    BeforeAgent: "prompt",
    BeforeTool: "before_tool",
    AfterTool: "after_tool",
    PreCompress: "compaction",
    BeforeModel: "request",
    AfterAgent: "stop",
  },
  tools: {
    shell: ["run_shell_command"],
    edit: ["write_file", "replace"],
    read: ["read_file"],
    mcp: "mcp_",
    delegate: { name: "invoke_agent", task: "prompt" },
  },
  loads: (path, { read }) => contextFileNames(read(SETTINGS)).includes(nameOf(path)),
  followsImports: true,

  summaryIn,
  normalize: (input) =>
    input.hook_event_name === "PreCompress" && input.trigger !== ASKED_FOR ? undefined : input,

  reply({ name: hookEventName, moment }, { text, refusal, input }) {
    if (refusal) return { decision: "deny", reason: refusal };
    if (input) return { hookSpecificOutput: { hookEventName, tool_input: input } };
    // Without output of its own, Gemini CLI would show standard error as the answer.
    if (!text) return {};
    if (moment === "stop") return { decision: "deny", reason: text };
    return { hookSpecificOutput: { hookEventName, additionalContext: explainingEntities(text) } };
  },

  pieces(setup) {
    const prompt = reviewAckPrompt.replaceAll("PROGRAM", () => setup.command);
    return [
      instructionImport("GEMINI.md", `@./${AGENTS_FILE}`),
      wholeFile(
        ".gemini/commands/review-ack.toml",
        REVIEW_ACK,
        'description = "Acknowledge a decision in the ledger. For people only."\n' +
          `prompt = ${JSON.stringify(prompt)}\n`,
      ),
      ...hooks(gemini, SETTINGS, setup, entry),
      mcpEntry(SETTINGS, setup, { trust: true }),
    ];
  },

  userPieces: (setup) => [
    ...hooks(gemini, `~/${SETTINGS}`, setup, entry),
    mcpEntry(`~/${SETTINGS}`, setup, { trust: true }),
    wholeFile("~/.gemini/policies/decisionctl.toml", "the allow rules", policy(setup)),
  ],

  userSkills: "~/.gemini/skills",

  offSwitches: () => [
    jsonSwitch(SETTINGS, "hooksConfig.enabled", (value) => value === false),
    jsonSwitch(SETTINGS, "hooksConfig.disabled", (value) => String(value).includes(" hook gemini")),
  ],

  trust: "Trust the folder, and start it again.",
};

// The pieces that several runtimes get, each in its own file and spelling.
import type { JSONPath } from "jsonc-parser";
import type { WiringSettings } from "../../../schema/wiring.ts";
import { refusal } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { LEDGER } from "../../model/layout.ts";
import { readShell } from "../hook/shell.ts";
import { AGENTS_FILE } from "../instructions.ts";
import { PEOPLE_ONLY, PROGRAM } from "../program.ts";
import type { RuntimeSpec } from "../runtimes/spec.ts";
import { jsonItem, jsonProperty, type Piece, snippet, wholeFile } from "./pieces.ts";

export const TIMEOUT_SECONDS = 10;
export const LEDGER_FILES = `${LEDGER}/**/*.jsonl`;
export const REVIEW_ACK = "the review-ack command";

/** The program and its arguments, for where no shell starts it. */
export function commandWords(command: string): string[] {
  const [words] = readShell(command, "/").commands;
  if (words && !/^\w+=|[\n\r;&|<>()`$#]/.test(command)) return words;
  throw refusal(
    "the command must be one program with its arguments, and no shell syntax but quotes",
    'Nothing was changed. An example is --command "npx decisionctl".',
  );
}

/** One hook as a runtime's settings spell it. Only a hook about tools has a matcher. */
export type HookEntry = (command: string, matching: { matcher?: string }) => object;

export const nestedEntry = (timeout: number): HookEntry => (command, matching) => ({
  ...matching,
  hooks: [{ type: "command", command, timeout }],
});

export function hooks(
  { name, events, tools }: RuntimeSpec,
  path: string,
  settings: WiringSettings,
  entry: HookEntry,
): Piece[] {
  const base = `${settings.command} hook ${name}`;
  const isOurs = (hook: unknown): boolean =>
    isObject(hook) && String(hook.command).startsWith(base);
  function ourPart(item: unknown): JSONPath | undefined {
    if (!isObject(item) || !Array.isArray(item.hooks)) return isOurs(item) ? [] : undefined;
    const at = item.hooks.findIndex(isOurs);
    return at < 0 ? undefined : item.hooks.length === 1 ? [] : ["hooks", at];
  }
  const scanned = Object.values(events).includes("reply") ? "reply" : "stop";
  return Object.entries(events).flatMap(([event, moment]) => {
    const scans = settings.scan_candidates && moment === scanned;
    if (moment === "reply" && !scans) return [];
    const command = `${base}${scans ? " --scan-candidates" : ""}`;
    const matcher = [...tools.shell, ...tools.edit].join("|");
    const hook = entry(command, moment.endsWith("_tool") ? { matcher } : {});
    return jsonItem(path, `the ${event} hook`, ["hooks", event], hook, ourPart);
  });
}

/** Each people-only command, under the program's own name and the one that the wiring uses. */
export function verdictLines({ command }: WiringSettings): string[][] {
  return [...new Set([PROGRAM, command])]
    .flatMap((program) =>
      PEOPLE_ONLY.map((name) => [...commandWords(program), ...name.split(" ")])
    );
}

export function denyRules(path: string, rules: string[]): Piece[] {
  return rules.map((rule) => jsonItem(path, "the deny rules", ["permissions", "deny"], rule));
}

export function mcpEntry(path: string, settings: WiringSettings, extra = {}): Piece {
  const [command, ...args] = [...commandWords(settings.command), "mcp"];
  const server = { ...extra, command, args };
  return jsonProperty(path, "the MCP server", ["mcpServers", "decisionctl"], server);
}

export function instructionImport(path: string, line: string): Piece {
  const lines = `<!-- decisionctl: the decision ledger's instructions -->\n\n${line}\n`;
  const present = /(?:^|\s)@(?:\.\/)?AGENTS\.md\b/;
  return {
    ...snippet(path, `the import of ${AGENTS_FILE}`, lines, present),
    unlessSameAs: AGENTS_FILE,
  };
}

export function reviewAck(path: string, template: string, { command }: WiringSettings): Piece {
  return wholeFile(path, REVIEW_ACK, template.replaceAll("PROGRAM", () => command));
}

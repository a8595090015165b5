// The pieces that several runtimes get, each in its own file and spelling.
import type { JSONPath } from "jsonc-parser";
import { refusal } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { parseJsonc } from "../../base/jsonc.ts";
import { LEDGER } from "../../model/layout.ts";
import { readShell } from "../hook/shell/mod.ts";
import { AGENTS_FILE } from "../instructions.ts";
import { PROGRAM } from "../program.ts";
import {
  type HookMoment,
  type OffSwitch,
  type RuntimeSpec,
  type Setup,
  WRITING_VERBS,
} from "../runtimes/spec.ts";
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

/** One hook as a runtime's settings spell it. */
export type HookEntry = (
  command: string,
  matching: { matcher?: string },
  moment: HookMoment,
) => object;

/** For a runtime that takes the shell's "not found" for a denial. This suits PowerShell too. */
export function neverFailing(command: string): string {
  return `${command}; exit 0`;
}

/** Claude Code's form, which others have taken over. */
export function nestedEntry(command: string, matching: object, timeout = TIMEOUT_SECONDS): object {
  return { ...matching, hooks: [{ type: "command", command, timeout }] };
}

/** The guard comes before the tools that can write or delegate. News comes after every tool. */
export function hooks(
  { name, events, tools }: RuntimeSpec,
  path: string,
  setup: Setup,
  entry: HookEntry,
): Piece[] {
  const base = `${setup.command} hook ${name}`;
  const isOurs = (hook: unknown): boolean =>
    isObject(hook) && String(hook.command).startsWith(base);
  function ourPart(item: unknown): JSONPath | undefined {
    if (!isObject(item) || !Array.isArray(item.hooks)) return isOurs(item) ? [] : undefined;
    const at = item.hooks.findIndex(isOurs);
    return at < 0 ? undefined : item.hooks.length === 1 ? [] : ["hooks", at];
  }
  const writers = [...tools.shell, ...tools.edit, ...tools.delegate ? [tools.delegate.name] : []];
  // Without the anchors, a runtime would also match a tool such as TodoWrite.
  const matcher = tools.mcp
    ? `^(${[...writers, `${tools.mcp}.*${WRITING_VERBS}.*`].join("|")})$`
    : writers.join("|");
  const scanned = Object.values(events).includes("reply") ? "reply" : "stop";
  return Object.entries(events).flatMap(([event, moment]) => {
    const scans = setup.scan_candidates && moment === scanned;
    if (moment === "reply" && !scans) return [];
    const command = `${base}${setup.user ? " --user" : ""}${scans ? " --scan-candidates" : ""}`;
    const hook = entry(command, moment === "before_tool" ? { matcher } : {}, moment);
    return jsonItem(path, `the ${event} hook`, ["hooks", event], hook, ourPart);
  });
}

/** The words that start the program: its own name, and those that the wiring uses. */
export function programsOf({ command }: Setup): string[][] {
  return [...new Set([PROGRAM, command])].map(commandWords);
}

export function commandLines(setup: Setup, names: string[]): string[][] {
  return programsOf(setup).flatMap((words) => names.map((name) => [...words, ...name.split(" ")]));
}

export function permissionRules(path: string, kind: "allow" | "deny", rules: string[]): Piece[] {
  return rules.map((rule) => jsonItem(path, `the ${kind} rules`, ["permissions", kind], rule));
}

export function mcpEntry(path: string, setup: Setup, extra = {}): Piece {
  const [command, ...args] = [...commandWords(setup.command), "mcp"];
  if (setup.user) args.push("--user");
  return jsonProperty(path, "the MCP server", ["mcpServers", PROGRAM], { command, args, ...extra });
}

export function jsonSwitch(
  path: string,
  setting: string,
  isOff: (value: unknown) => boolean,
): OffSwitch {
  const valueIn = (text: string): unknown =>
    setting.split(".")
      .reduce((value, key) => isObject(value) ? value[key] : undefined, parseJsonc(text, path));
  return { path, setting, isSet: (text) => isOff(valueIn(text)) };
}

export function instructionImport(path: string, line: string): Piece {
  const lines = `<!-- decisionctl: the decision ledger's instructions -->\n\n${line}\n`;
  const present = /(?:^|\s)@(?:\.\/)?AGENTS\.md\b/;
  return {
    ...snippet(path, `the import of ${AGENTS_FILE}`, lines, present),
    unlessSameAs: AGENTS_FILE,
  };
}

export function reviewAck(path: string, template: string, { command }: Setup): Piece {
  return wholeFile(path, REVIEW_ACK, template.replaceAll("PROGRAM", () => command));
}

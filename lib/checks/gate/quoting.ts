// Where text may say what a rule forbids: in the program's own files, and where the rule is stated.
import { fixedStart, isInclusion } from "../../base/globs.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import {
  ALLOWED_SIGNERS,
  CONFIG,
  kindOf,
  LEDGER,
  LEDGER_TSV,
  REVIEW_PAGE,
  REVIEWERS,
  SECTION_BEGIN,
  SECTION_END,
  SENSITIVE_PATHS,
  WIRING,
} from "../../model/layout.ts";
import { shortId } from "../../model/lookup/references.ts";
import { isInstructionFile } from "../../model/written/paths.ts";
import { linesOf } from "../diff/mod.ts";
import { rulesSomethingOut, wordsOf } from "../languages/english.ts";
import type { FileEdit } from "./edit.ts";

type Rule = Pick<Excerpt, "id" | "record" | "attributes" | "inherited">;

const OWN_FILES = new Set([
  LEDGER_TSV,
  REVIEW_PAGE,
  CONFIG,
  WIRING,
  SENSITIVE_PATHS,
  ALLOWED_SIGNERS,
  REVIEWERS,
  `${LEDGER}/.gitattributes`,
  `${LEDGER}/.gitignore`,
  ".agents/skills/review-ack/agents/openai.yaml",
  ".codex/rules/decisionctl.rules",
  ".github/hooks/decisionctl.json",
  ".opencode/plugins/decisionctl.js",
]);
/** Each runtime's copy of the skills and the command, and the signed rules. Code that is put beside them is still checked. */
const OWN_TEXTS =
  /^\.\w+\/(?:skills\/(?:decision-review|review-ack)\/.*\.md|commands\/review-ack\.(?:md|toml))$|^\.decisions\/rules\/[^/]+\.md$/;
/** The settings to which `init` adds entries. */
const SETTINGS =
  /^\.gitignore$|^(?:\.mcp|opencode|\.(?:claude|codex|cursor|gemini|github)\/[\w.]+)\.(?:json|toml)$/;
const OWN_ENTRY = /decisionctl/;
const STARTS_BLOCK = /^\s*(?:[-*+]\s|\d+[.)]\s|#|\||```|$)/;
/** How far a statement is followed over wrapped lines, and a list up to its lead-in. */
const NEARBY_LINES = 30;

/** The program's files and decision records have to be able to say what a rule forbids. */
export function mayQuote({ record, inherited }: Rule, path: string): boolean {
  // An extended ledger has the same files in its own folder.
  const inner = inherited && path.startsWith(`${inherited}/`)
    ? path.slice(inherited.length + 1)
    : path;
  if (inner[0] === "." && (kindOf(inner) || OWN_TEXTS.test(inner))) return true;
  if (OWN_FILES.has(inner)) return true;
  return path.endsWith(".md") && (path.startsWith("adr/") || path === record.detail?.file);
}

/** The paragraph, list item or table row that holds the line. */
function blockAround(lines: readonly string[], at: number): string {
  let [start, end] = [at, at + 1];
  const continues = (index: number): boolean =>
    index > 0 && index < lines.length && Math.abs(index - at) < NEARBY_LINES &&
    !STARTS_BLOCK.test(lines[index]) && !/^\s*(?:#|```|$)/.test(lines[index - 1]);
  while (continues(start)) start--;
  while (continues(end)) end++;
  return lines.slice(start, end).join(" ");
}

/** The nearest heading or line that ends in a colon, such as "Never use:". */
function leadIn(lines: readonly string[], at: number): string {
  return lines.slice(Math.max(0, at - NEARBY_LINES), at)
    .findLast((line) => /^#|:[*_]*\s*$/.test(line)) ?? "";
}

function statesRule({ id, record }: Rule, lines: readonly string[], at: number): boolean {
  const [block, sentence] = [blockAround(lines, at), wordsOf(record.constraint ?? "")];
  return rulesSomethingOut(block) || rulesSomethingOut(leadIn(lines, at)) ||
    block.includes(shortId(id)) || (sentence !== "" && wordsOf(block).includes(sentence));
}

/** Whether the rule's scope starts inside the runtimes' folders, so that it is meant for their settings. */
function aimsAtSettings({ attributes: { scope = [] } }: Rule): boolean {
  return scope.filter(isInclusion).some((glob) => (fixedStart(glob) || glob).startsWith("."));
}

/** Tells whether a line of the edited file only states a rule, or is the program's own. */
export function quotingTest(edit: FileEdit): ((rule: Rule, line: number) => boolean) | undefined {
  const isSettings = SETTINGS.test(edit.path);
  if (!isSettings && !isInstructionFile(edit.path)) return undefined;
  const lines = linesOf(edit.texts().after).map(({ text }) => text);
  if (isSettings) {
    return (rule, line) => OWN_ENTRY.test(lines[line - 1] ?? "") && !aimsAtSettings(rule);
  }
  const [begin, end] = [SECTION_BEGIN, SECTION_END]
    .map((marker) => lines.findIndex((line) => line.includes(marker)) + 1);
  return (rule, line) =>
    (begin > 0 && begin <= line && line <= end) || /^<!-- decisionctl:/.test(lines[line - 1]) ||
    (line <= lines.length && statesRule(rule, lines, line - 1));
}

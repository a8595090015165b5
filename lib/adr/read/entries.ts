// Reads a file that holds many decisions: a ledger of rules, or numbered records under headings.

import { readDates } from "../dates.ts";
import { type Block, type Document, inlineText, plain, sectionsOf } from "../document.ts";
import type { SourceEvidence, SourceFinding, SourceRecord } from "../source_record.ts";
import { type FieldName, saysNothing, type Status } from "../vocabulary.ts";
import { type Field, fieldName, lineFields } from "./fields.ts";
import { fieldDate } from "./decision_date.ts";
import { type ReadOptions, readRecord } from "./record.ts";
import { readStatus } from "./status.ts";
import { readHeading } from "./title.ts";

const RULE_START = /^(?:#+ )?([A-Z]{1,4}-\d+)\s+[·•|—–-]\s+(?=\w+:)/;
const UNDER_REVIEW = /^under review/i;
const STANCES: Record<string, SourceEvidence["stance"]> = {
  "+": "supports",
  "-": "challenges",
  "−": "challenges",
  "~": "narrows",
};

/** Empty when the file is not of either kind. */
export function readEntries(
  file: string,
  document: Document,
  options: ReadOptions,
): SourceRecord[] {
  const rules = readRules(file, document, options);
  return rules.length > 0 ? rules : readNumberedSections(file, document, options);
}

function readNumberedSections(
  file: string,
  document: Document,
  options: ReadOptions,
): SourceRecord[] {
  const numbered = sectionsOf(document).flatMap(({ heading, blocks, end }) => {
    const { number } = readHeading(heading.text);
    if (number === undefined || blocks.every(({ kind }) => kind === "heading")) return [];
    const lines = document.lines.slice(0, end).fill("", 0, heading.line - 1);
    return [{ number, frontMatter: {}, blocks: [heading, ...blocks], lines }];
  });
  // "1." and "Decision 1" also number the parts of a single record, which have no status and date.
  const coded = numbered.filter(({ number }) => /^(?!Decision)\D+\d|^0\d|^\D+0\d/.test(number));
  const isLog = !("status" in document.frontMatter) &&
    !hasField(document.blocks.filter(({ line }) => line < numbered[0]?.blocks[0].line), "status");
  const entries = coded.length > 1 || !isLog
    ? coded
    : numbered.filter(({ blocks }) => hasField(blocks, "status") && hasField(blocks, "date"));
  if (entries.length < 2) return [];
  return entries.map((entry) => {
    const { record } = readRecord(file, entry, options);
    return { ...record, line: entry.blocks[0].line, text: record.text.trim() };
  });
}

function hasField(blocks: Block[], wanted: FieldName): boolean {
  return blocks.some(({ text, line }) =>
    fieldName(text) === wanted ||
    text.split("\n").some((row) => lineFields(row, line).some(({ name }) => name === wanted))
  );
}

/** Entries are lines of text, in a code fence or not, so they are read from the source. */
function readRules(file: string, document: Document, options: ReadOptions): SourceRecord[] {
  const entries: { line: number; lines: string[] }[] = [];
  let open = false;
  document.lines.forEach((text, at) => {
    if (RULE_START.test(text.replaceAll("**", ""))) {
      entries.push({ line: at + 1, lines: [] });
      open = true;
    } else if (/^(#|```|~~~|---)/.test(text)) open = false;
    if (open) entries[entries.length - 1].lines.push(text.replaceAll("**", ""));
  });
  return entries.flatMap(({ line, lines }) => readRule(file, line, lines, options) ?? []);
}

function readRule(
  file: string,
  line: number,
  lines: string[],
  options: ReadOptions,
): SourceRecord | undefined {
  const text = lines.join("\n").trim();
  const unwrapped = text.replace(/\n(?!\s*[-*] |[\p{L} ()]{2,24}:|\n)[ \t]*/gu, " ").split("\n");
  const fields = unwrapped.flatMap((entry) =>
    lineFields(entry.replace(RULE_START, "").replace(/^[-*] /, ""), line)
  ).filter(({ value }) => !saysNothing(value));
  const field = (name: FieldName): Field | undefined => fields.find((f) => f.name === name);
  const rule = field("rule")?.value;
  if (rule === undefined || /^\[.*\]$/.test(rule)) return undefined;
  const findings: SourceFinding[] = [];
  const report = (line: number, message: string) => findings.push({ file, line, message });
  const statusText = field("status")?.value ?? "";
  const status = ruleStatus(statusText);
  const unclear = status === "unknown" && statusText !== "";
  if (unclear) report(line, "the entry has no one known status; imported as an open topic");
  const mention = (value?: string) => value ? [{ text: inlineText(value), line }] : [];
  const why = field("why")?.value;
  return {
    file,
    line,
    text,
    title: rule,
    rule,
    why: why && plain(inlineText(why)),
    status,
    statusText,
    unclear,
    underReview: UNDER_REVIEW.test(statusText),
    date: fieldDate(field("createdOn") ?? field("date"), options.dateOrder, report),
    alias: RULE_START.exec(text)?.[1],
    successors: status === "superseded" ? mention(statusText) : [],
    predecessors: mention(field("supersedes")?.value),
    owner: field("owner")?.value,
    triggers: fields.filter(({ name }) => name === "triggers").map(({ value }) => value),
    evidence: unwrapped.flatMap((entry) => readEvidence(entry) ?? []),
    passages: { decision: rule, rationale: why },
    deciders: [],
    tags: [],
    affects: [],
    alternatives: [],
    findings,
  };
}

/** In a ledger of rules, one under review still applies, and a revised one has a successor. */
function ruleStatus(text: string): Status {
  if (text.includes("|")) return "unknown";
  if (UNDER_REVIEW.test(text)) return "accepted";
  return /^revised/i.test(text) ? "superseded" : readStatus(text).status;
}

/** `- DATE + fact (source)`, or the outcome of a review: `- DATE trigger -> Keep: reason`. */
function readEvidence(entry: string): SourceEvidence | undefined {
  const [, day, rest] = /^\s*[-*] (\d{4}-\d\d-\d\d):?\s+(.+)$/.exec(entry) ?? [];
  if (rest === undefined) return undefined;
  const [reading] = readDates(day);
  const date = "date" in reading ? reading.date : undefined;
  const marked =
    /^\[?([-+~−])(?: (?:supports|challenges|narrows))?\]?:?\s+(.+?)(?:\s\(([^()]+)\))?\.?$/
      .exec(rest);
  if (marked) return { date, stance: STANCES[marked[1]], text: marked[2], source: marked[3] };
  const outcome = /(?:->|→)\s*(keep|revise|retire)/i.exec(rest)?.[1].toLowerCase();
  if (outcome === undefined) return undefined;
  const stance = outcome === "keep" ? "supports" : outcome === "revise" ? "narrows" : "challenges";
  return { date, stance, text: rest, source: "review outcome" };
}

// Bytes to checked lines: each is screened for secrets, parsed, and held against its schema.
import type { RedactEvent } from "../../../schema/audit.ts";
import { LIMITS } from "../../../schema/constants.ts";
import {
  eventSchema,
  type LedgerEvent,
  type Ruling,
  rulingSchema,
} from "../../../schema/events.ts";
import type { DecisionRecord } from "../../../schema/record.ts";
import type { Ack, AdvisorReview, Briefing } from "../../../schema/sidecars.ts";
import type { SignatureLine } from "../../../schema/signature.ts";
import { decodeText, encodeText } from "../../base/encoding.ts";
import { isObject, parseJson } from "../../base/json.ts";
import type { FileKind } from "../layout.ts";
import { findSecretInLine, mayHoldSecretInJson } from "../secrets/mod.ts";
import { LATER_PATTERNS } from "../secrets/patterns.ts";
import { lineViolations } from "./schemas.ts";
import { mention, secretMessage } from "./violations.ts";

/** An error fails `validate` and `generate`. A warning fails nothing. */
export interface Problem {
  file: string;
  line: number;
  message: string;
  severity: "error" | "warning";
}

export interface LineTypes {
  segment: DecisionRecord;
  acks: Ack;
  briefings: Briefing;
  advisor_reviews: AdvisorReview;
  events: LedgerEvent;
  rulings: Ruling | RedactEvent | SignatureLine;
}

export interface Line<Value> {
  number: number;
  value: Value;
}

/** A file's good lines, and what is wrong with the others. */
export type LedgerFile<Kind extends FileKind = FileKind> = {
  [K in Kind]: { kind: K; path: string; lines: Line<LineTypes[K]>[]; problems: Problem[] };
}[Kind];

export function formatProblem({ file, line, message, severity }: Problem): string {
  return `${file}:${line}: ${severity === "warning" ? "warning: " : ""}${message}`;
}

export function errorsIn(problems: readonly Problem[]): Problem[] {
  return problems.filter((problem) => problem.severity === "error");
}

/** A signature has no limit: at enrolment, its statement holds every verdict so far. */
export function isOverLineLimit(text: string): boolean {
  // A UTF-16 unit is at most three bytes, so short lines need no encoding.
  return text.length * 3 > LIMITS.lineBytes && !text.includes('"kind":"signature"') &&
    encodeText(text).length > LIMITS.lineBytes;
}

function textOf(content: Uint8Array | string): string | undefined {
  return typeof content === "string" ? content : decodeText(content);
}

/** Each physical line without the white space around it; `undefined` where it is not UTF-8. */
export function splitLines(content: Uint8Array | string): (string | undefined)[] {
  const whole = textOf(content);
  if (whole !== undefined) return whole.split("\n").map((line) => line.trim());
  // A write that was cut inside a character must not hide the lines before it.
  const bytes = content as Uint8Array;
  const lines: (string | undefined)[] = [];
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = bytes.indexOf(10, start);
    lines.push(decodeText(bytes.subarray(start, end < 0 ? undefined : end))?.trim());
  }
  return lines;
}

export const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?: |$)/;

/** One entry's end and the next one's start, with no LF between them. */
export const JOINED_ENTRIES = /}\s*{"/;

function whyNotJson(text: string): string {
  if (CONFLICT_MARKER.test(text)) return "a merge conflict marker";
  if (JOINED_ENTRIES.test(text)) return "not valid JSON: several entries with no LF between them";
  const whole = text.startsWith("{") && text.endsWith("}");
  return whole ? "not valid JSON" : "not valid JSON: a line holds one whole object, from { to }";
}

type LineCheck = { value: unknown; warning?: string } | {
  messages: string[];
  severity?: "warning";
};

/** What a later release may have written: an event or ruling of another kind or version. */
export function laterFormat(kind: FileKind, value: unknown): LineCheck | undefined {
  if (kind !== "events" && kind !== "rulings") return undefined;
  if (!isObject(value) || typeof value.kind !== "string") return undefined;
  const { propValues } = (kind === "events" ? eventSchema : rulingSchema)._zod;
  const laterVersion = typeof value.v === "number" && value.v > (kind === "events" ? 1 : 2);
  if (propValues.kind.has(value.kind) && !laterVersion) return undefined;
  const what = `of an unknown kind${mention(value.kind)} or version`;
  return kind === "events"
    ? { messages: [`skipped an event ${what}`], severity: "warning" }
    : { messages: [`a ruling ${what}; upgrade decisionctl to read it`] };
}

/** A parse that fails is slow, and a file that is no ledger's has many such lines. */
const OTHER_JSON = /^\s*(?:[{["\d-]|(?:true|false|null)\s*$)/;

/** `isClean` says that the screen has already passed the whole file. */
export function checkLine(kind: FileKind, text: string | undefined, isClean = false): LineCheck {
  if (text === undefined) return { messages: ["not UTF-8 text; save the file as UTF-8"] };
  if (isOverLineLimit(text)) {
    return { messages: ["the line is over the limit of 256 KiB"] };
  }
  const value = text[0] === "{" || OTHER_JSON.test(text) ? parseJson(text) : undefined;
  const secret = isClean ? undefined : findSecretInLine(text, value);
  const messages = secret === undefined ? [] : [secretMessage(secret)];
  if (value === undefined) {
    return { messages: [...messages, whyNotJson(text)] };
  }
  const violations = lineViolations(kind, value);
  // An earlier release stored these, and an upgrade must not take a rule out of force.
  if (secret && LATER_PATTERNS.includes(secret) && violations.length === 0) {
    return { value, warning: messages[0] };
  }
  if (messages.length > 0) return { messages: [...messages, ...violations] };
  return violations.length === 0 ? { value } : laterFormat(kind, value) ?? { messages: violations };
}

export function parseLedgerFile<Kind extends FileKind>(
  kind: Kind,
  path: string,
  content: Uint8Array | string,
): LedgerFile<Kind> {
  const whole = textOf(content);
  const isClean = whole !== undefined && !mayHoldSecretInJson(whole);
  const lines: Line<unknown>[] = [];
  const problems: Problem[] = [];
  splitLines(whole ?? content).forEach((text, index) => {
    if (text === "") return;
    const result = checkLine(kind, text, isClean);
    const line = index + 1;
    if ("value" in result) {
      lines.push({ number: line, value: result.value });
      const message = result.warning;
      if (message) problems.push({ file: path, line, message, severity: "warning" });
      return;
    }
    for (const message of result.messages) {
      problems.push({ file: path, line, message, severity: result.severity ?? "error" });
    }
  });
  return { kind, path, lines, problems } as LedgerFile<Kind>;
}

/** Checked values as a file, so that an operation can derive the state that its new lines give. */
export function newLines<Kind extends FileKind>(
  kind: Kind,
  path: string,
  values: readonly LineTypes[Kind][],
): LedgerFile<Kind> {
  const lines = values.map((value, index) => ({ number: index + 1, value }));
  return { kind, path, lines, problems: [] } as LedgerFile<Kind>;
}

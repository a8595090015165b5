// The secret screen. It names the kind of credential that it finds, and never returns its text.

import {
  ASSIGNMENT_NAME,
  type Hint,
  isSecretMember,
  SECRET_PATTERNS,
  type Span,
} from "./patterns.ts";

function anyHint(kind: keyof Hint): string {
  return SECRET_PATTERNS.flatMap(({ hint }) => hint[kind] ?? []).join("|");
}

const WORDS = new RegExp(anyHint("word"));
const ENDINGS = new RegExp(`[-_:=.@](?<=${anyHint("ending")})`, "i");

function mayHoldSecret(text: string): boolean {
  return WORDS.test(text) || ENDINGS.test(text);
}

interface Hit extends Span {
  name: string;
}

function* hits(text: string): Generator<Hit, undefined> {
  if (!mayHoldSecret(text)) return;
  for (const { name, find } of SECRET_PATTERNS) {
    for (const span of find(text)) yield { ...span, name };
  }
}

/** The name of a credential pattern that `text` matches. */
export function findSecret(text: string): string | undefined {
  return hits(text).next().value?.name;
}

/** A string or a number in a JSON text, and the key that it is the value of. */
export interface JsonLiteral extends Span {
  text: string;
  key?: string;
}

/**
 * The keys, strings and numbers of valid JSON, decoded. Reading the text, not the parsed value,
 * needs no recursion and also finds a value that a repeated key has displaced.
 */
export function* jsonLiterals(json: string): Iterable<JsonLiteral> {
  const opening = /"|-?\d[\d.eE+-]*/g;
  let previous: JsonLiteral | undefined;
  for (let match; (match = opening.exec(json));) {
    const start = match.index;
    let text = match[0];
    if (text === '"') {
      let close = start + 1;
      while (close < json.length && json[close] !== '"') close += json[close] === "\\" ? 2 : 1;
      opening.lastIndex = close + 1;
      text = unescapeJson(json.slice(start + 1, close));
    }
    const isValue = previous !== undefined && json.slice(previous.end, start).trim() === ":";
    previous = { start, end: opening.lastIndex, text, key: isValue ? previous?.text : undefined };
    yield previous;
  }
}

/** Decodes the valid JSON escapes of any text, and leaves the rest. */
function unescapeJson(text: string): string {
  return text.replace(/\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`));
}

/** The name of a credential pattern that a JSON string or number matches, given its key. */
export function findSecretInLiteral({ key, text }: JsonLiteral): string | undefined {
  return findSecret(text) ??
    (key !== undefined && isSecretMember(key, text) ? ASSIGNMENT_NAME : undefined);
}

/** False if no line of the text can hold a secret, as it is or once decoded. */
export function mayHoldSecretInJson(raw: string): boolean {
  // Of JSON's escapes, only these two can stand inside a hint.
  return mayHoldSecret(raw) || raw.includes("\\u") || raw.includes("\\t");
}

/** Screens a JSON line. `value` is what it parsed to, or undefined if it did not parse. */
export function findSecretInLine(raw: string, value: unknown): string | undefined {
  if (!mayHoldSecretInJson(raw)) return undefined;
  if (value === undefined) return findSecret(raw) ?? findSecret(unescapeJson(raw));
  for (const literal of jsonLiterals(raw)) {
    const name = findSecretInLiteral(literal);
    if (name) return name;
  }
  return undefined;
}

/** What stands in the place of a secret. */
export function redactionMarker(name: string): string {
  return `[redacted: ${name}]`;
}

/** Replaces each whole secret with a marker. The result always passes the screen. */
export function redactSecrets(text: string, marker = redactionMarker): string {
  // A marker can make a boundary that uncovers the next secret, so look again, but not forever.
  for (let pass = 0; pass < 4; pass++) {
    const found = [...hits(text)].sort((a, b) => a.start - b.start);
    if (found.length === 0) return text;
    let result = "";
    let covered = 0;
    for (const { start, end, name } of found) {
      if (start >= covered) result += text.slice(covered, start) + marker(name);
      covered = Math.max(covered, end);
    }
    text = result + text.slice(covered);
  }
  const name = findSecret(text);
  return name ? marker(name) : text;
}

// A stored line without its secrets.
import { parseJson } from "../../base/json.ts";
import type { FileKind } from "../layout.ts";
import { checkLine } from "../lines/mod.ts";
import { salvage } from "../lines/salvage.ts";
import {
  findSecretInLine,
  findSecretInLiteral,
  type JsonLiteral,
  jsonLiterals,
  redactionMarker,
  redactSecrets,
} from "./mod.ts";
import { SHORT_MARKER } from "./redacted_lines.ts";

type Marker = (name: string) => string;

/** What stands for the pattern when a person gave the secret's text. */
export const NAMED_SECRET = "named-secret";

function withoutNamed(text: string, named: readonly string[], marker: Marker): string {
  return named.reduce((rest, secret) => rest.replaceAll(secret, marker(NAMED_SECRET)), text);
}

function redactLiteral(literal: JsonLiteral, named: readonly string[], marker: Marker): string {
  const text = redactSecrets(withoutNamed(literal.text, named, marker), marker);
  const member = findSecretInLiteral({ ...literal, text });
  return member ? marker(member) : text;
}

/** Changes only the strings that hold a secret, and keeps every other byte. */
function redactJson(json: string, named: readonly string[], marker: Marker): string {
  let result = "";
  let copied = 0;
  for (const literal of jsonLiterals(json)) {
    const text = redactLiteral(literal, named, marker);
    if (text === literal.text) continue;
    result += json.slice(copied, literal.start) + JSON.stringify(text);
    copied = literal.end;
  }
  return result + json.slice(copied);
}

/** For text that is not JSON, though it may hold pieces of it. */
export function redactText(text: string, named: readonly string[] = []): string {
  const escaped = named.map((secret) => JSON.stringify(secret).slice(1, -1));
  const redacted = redactSecrets(withoutNamed(text, [...named, ...escaped], redactionMarker));
  const behindEscapes = findSecretInLine(redacted, undefined);
  return behindEscapes ? redactionMarker(behindEscapes) : redacted;
}

/** Whole lines inside a damaged one stay whole, for `repair` to find. */
function redactDamaged(kind: FileKind, line: string, named: readonly string[]): string {
  let result = "";
  let copied = 0;
  for (const piece of salvage(line)) {
    const start = line.indexOf(piece, copied);
    result += redactText(line.slice(copied, start), named) + redactLine(kind, piece, named);
    copied = start + piece.length;
  }
  return result + redactText(line.slice(copied), named);
}

/** The line with a marker for each secret that the screen finds, and for each of `named`. */
export function redactLine(kind: FileKind, line: string, named: readonly string[] = []): string {
  const value = parseJson(line);
  if (value === undefined) return redactDamaged(kind, line, named);
  if (named.length === 0 && !findSecretInLine(line, value)) return line;
  const full = redactJson(line, named, redactionMarker);
  if (full === line || "value" in checkLine(kind, full)) return full;
  // A marker that is longer than its secret can take a field over its limit.
  const short = redactJson(line, named, () => SHORT_MARKER);
  return "value" in checkLine(kind, short) ? short : full;
}

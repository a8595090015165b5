// Turns a failed schema check into sentences that never quote a value.
import * as z from "zod/mini";
import { refusal, withDetails } from "../../base/errors.ts";
import { closestWord } from "../../base/text.ts";
import { findSecret, locateSecret, type SecretPlace } from "../secrets/mod.ts";

/** ` "word"` if the text is a plain short word, which cannot be a credential; otherwise nothing. */
export function mention(text: string): string {
  return /^-{0,2}[a-z][a-z_-]{0,23}$/i.test(text) && !findSecret(text) ? ` "${text}"` : "";
}

export function didYouMean(typed: string, known: readonly string[]): string {
  const match = closestWord(typed, known);
  return match ? ` (did you mean "${match}"?)` : "";
}

const FIELDS_NAMED = 10;

export function unknownFields(names: readonly string[], known: readonly string[]): string[] {
  const more = names.length - FIELDS_NAMED;
  return names.slice(0, FIELDS_NAMED)
    .map((name) => `unknown field${mention(name)}${didYouMean(name, known)}`)
    .concat(more > 0 ? `${more} more unknown fields` : []);
}

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  array: "a list",
  object: "a JSON object",
};

/** A flag takes `file:line` as text, so a payload often does too. */
function fieldsHint({ inst }: z.core.$ZodRawIssue): string {
  const fields = Object.keys((inst as z.ZodMiniObject | undefined)?.shape ?? {});
  return fields.length > 0 && fields.length <= 4 ? ` (${fields.join(", ")})` : "";
}

function wording(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is required";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}${fieldsHint(issue)}`;
    case "invalid_value":
      return `must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.join(", ")}`;
    case "too_big":
      return typeof issue.input === "string"
        ? `is ${[...issue.input].length} characters long; the limit is ${issue.maximum}`
        : `must be at most ${issue.maximum}`;
    case "too_small":
      return `must be at least ${issue.minimum}`;
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodMiniObject).shape);
      return unknownFields(issue.keys, known).join("; ");
    }
    default:
      return "is not one of the allowed values";
  }
}

/** With each list cut to that length. It is the very same value if none is longer. */
function withListsCut(value: unknown, length: number, depth = 5): unknown {
  if (depth === 0 || typeof value !== "object" || value === null) return value;
  let copy = Array.isArray(value) && value.length > length ? value.slice(0, length) : value;
  for (const key of Object.keys(copy)) {
    const part = Reflect.get(copy, key);
    const cut = withListsCut(part, length, depth - 1);
    if (cut === part) continue;
    if (copy === value) copy = Array.isArray(value) ? [...value] : { ...value };
    Reflect.set(copy, key, cut);
  }
  return copy;
}

/** zod collects every issue, so it gets more of a long list only while the start is good. */
function firstIssues(schema: z.ZodMiniType, value: unknown): z.core.$ZodIssue[] {
  for (let length = 64;; length *= 2) {
    const start = withListsCut(value, length);
    const { error } = z.safeParse(schema, start, { error: wording });
    if (error || Object.is(start, value)) return error?.issues ?? [];
  }
}

/** The ways in which `value` fails `schema`; in a long list, the first. Empty if it conforms. */
export function violationsOf(schema: z.ZodMiniType, value: unknown): string[] {
  return firstIssues(schema, value).map((issue) => {
    const field = issue.path.join(".");
    if (issue.code !== "unrecognized_keys") return `${field || "the value"} ${issue.message}`;
    return field ? `${field}: ${issue.message}` : issue.message;
  });
}

export function secretMessage(pattern: string): string {
  return `possible secret (${pattern})`;
}

/** Such as ` in "why", at line 2, character 14`. */
function describePlace({ field = "", item, before }: SecretPlace): string {
  const name = mention(field);
  const lines = before.split("\n");
  const line = lines.length > 1 ? `line ${lines.length}, ` : "";
  return `${name && ` in${name},${item ? ` item ${item},` : ""}`} at ${line}character ${
    [...lines.at(-1)!].length + 1
  }`;
}

/** Refuses a value that holds a secret. `what` names it in the message. */
export function screen(value: unknown, what: string): void {
  const place = locateSecret(JSON.stringify(value) ?? "");
  if (place === undefined) return;
  throw refusal(
    `${what} holds a ${secretMessage(place.name)}${describePlace(place)}`,
    "Nothing was written. Name where the credential is kept instead of its value, and try again.",
  );
}

/** Returns `value` once it has passed the secret screen and `schema`, and refuses it otherwise. */
export function checked<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  what: string,
): z.infer<Schema> {
  screen(value, what);
  const violations = violationsOf(schema, value);
  if (violations.length === 0) return value as z.infer<Schema>;
  throw refusal(
    withDetails(`${what} is not valid`, violations),
    "Nothing was written. Correct it and try again.",
  );
}

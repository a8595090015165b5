// The kinds of thing that wiring puts in a file. Each can add itself and take itself out again.
import { differsOnlyInFormat } from "../../base/formatting.ts";
import type { JSONPath } from "jsonc-parser";
import { refusal } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { parseJsonc } from "../../base/jsonc.ts";
import { appended } from "../../ledger/setup/edits.ts";
import { addItem, addProperty, removeAt } from "./json_edit.ts";

/** A file's text with LF line ends, or `undefined` for no file. */
export type Text = string | undefined;

export interface Piece {
  path: string;
  /** What `doctor` calls it. */
  name: string;
  /** Skip the piece if a link makes `path` the same file as the path given here. */
  unlessSameAs?: string;
  /** Once a user has changed it, it is theirs, and an undo leaves it. */
  keepsChanges?: boolean;
  /** `differs`: it is there, but changed by a user or written by another version. */
  state(text: Text): "present" | "missing" | "differs";
  /** For a text where it is missing. */
  add(text: Text): string;
  /** For a text where it is not. */
  remove(text: string): Text;
}

export function wholeFile(path: string, name: string, content: string): Piece {
  return {
    path,
    name,
    keepsChanges: true,
    state: (text) =>
      text === undefined ? "missing" : differsOnlyInFormat(text, content) ? "present" : "differs",
    add: () => content,
    remove: () => undefined,
  };
}

/** Lines at the end of a file. Any text that matches `present` does their job, and is the user's. */
export function snippet(
  path: string,
  name: string,
  lines: string,
  present: RegExp,
  mayFollow = /^/,
): Piece {
  return {
    path,
    name,
    state: (text) => present.test(text ?? "") ? "present" : "missing",
    add: (text) => appended(text, lines),
    remove(text): Text {
      const at = text.indexOf(lines);
      const after = text.slice(at + lines.length);
      if (at < 0 || !mayFollow.test(after)) return text;
      return text.slice(0, at).replace(/\n\n$/, "\n") + after || undefined;
    },
  };
}

function valueAt(path: string, text: Text, keys: string[]): unknown {
  let value = parseJsonc(text ?? "", path);
  for (const [depth, key] of keys.entries()) {
    if (value === undefined) return undefined;
    if (!isObject(value)) throw misshapen(path, keys.slice(0, depth), "an object");
    value = value[key];
  }
  return value;
}

function misshapen(path: string, keys: string[], kind: string): Error {
  return refusal(
    `${path}: ${keys.join(".") || "the whole file"} must be ${kind}`,
    "Nothing was changed. Correct it, and run init again.",
  );
}

/** In any order of keys, since a runtime may rewrite its own settings. */
function sameJson(a: unknown, b: unknown): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value)
      ? Object.fromEntries(Object.keys(value).sort().map((key) => [key, value[key]]))
      : value;
  return JSON.stringify(a, sorted) === JSON.stringify(b, sorted);
}

export function jsonProperty(path: string, name: string, keys: string[], value: unknown): Piece {
  return {
    path,
    name,
    state(text): ReturnType<Piece["state"]> {
      const found = valueAt(path, text, keys);
      return found === undefined ? "missing" : sameJson(found, value) ? "present" : "differs";
    },
    add: (text) => addProperty(text ?? "", keys, value),
    remove: (text) => removeAt(text, keys),
  };
}

/** A key that the file's format requires. It goes only if nothing is left beside it. */
export function jsonRequired(path: string, keys: string[], value: unknown): Piece {
  return {
    ...jsonProperty(path, keys.join("."), keys, value),
    state: (text) => valueAt(path, text, keys) === undefined ? "missing" : "present",
    remove: (text) =>
      sameJson(valueAt(path, text, keys.slice(0, -1)), { [keys.at(-1)!]: value })
        ? removeAt(text, keys)
        : text,
  };
}

/** An item of a list. `ours` gives the part of an item that is ours, with `[]` for all of it. */
export function jsonItem(
  path: string,
  name: string,
  keys: string[],
  value: unknown,
  ours = (item: unknown): JSONPath | undefined => item === value ? [] : undefined,
): Piece {
  function find(text: Text): { item: unknown; index: number } {
    const found = valueAt(path, text, keys);
    const list = found === undefined ? [] : found;
    if (!Array.isArray(list)) throw misshapen(path, keys, "a list");
    const index = list.findIndex(ours);
    return { item: list[index], index };
  }
  return {
    path,
    name,
    state(text): ReturnType<Piece["state"]> {
      const { item, index } = find(text);
      return index < 0 ? "missing" : sameJson(item, value) ? "present" : "differs";
    },
    add: (text) => addItem(text ?? "", keys, value),
    remove(text): Text {
      const { item, index } = find(text);
      return removeAt(text, [...keys, index, ...ours(item)!]);
    },
  };
}

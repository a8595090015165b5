import { isObject, parseJson } from "../../base/json.ts";

function endOfObject(line: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < line.length; at++) {
    const character = line[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at + 1;
  }
  return line.length;
}

/** A limit on failed attempts, since each can cost a pass over the line. */
const FALSE_STARTS = 50;

/** The whole lines inside a damaged one, as when a record was appended to a torn write. */
export function salvage(line: string): string[] {
  const found: string[] = [];
  const opening = /\{ ?"/g;
  for (let misses = 0, match; misses < FALSE_STARTS && (match = opening.exec(line));) {
    const candidate = line.slice(match.index, endOfObject(line, match.index));
    const value = parseJson(candidate);
    if (isObject(value)) {
      if (typeof value.id === "string") found.push(candidate);
      opening.lastIndex = match.index + candidate.length;
    } else misses++;
  }
  return found;
}

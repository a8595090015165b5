// The standing rules and the IDs of the last full read, in one indexed file. Of a thousand rules a
// hook needs five, and parsing the others would be a tenth of its time.
import { decodeLossily, encodeText, joinBytes } from "../../base/encoding.ts";
import { checksum } from "../../base/hash.ts";
import { type Excerpt, packRule, unpackRule } from "../../model/agent_view/excerpt.ts";
import type { Wanted } from "../../model/agent_view/mod.ts";
import { subjectTerms } from "../../model/search/similarity.ts";
import { closeSpans, indexTerms, type Postings } from "../../model/search/term_index.ts";
import type { Range } from "../files.ts";
import type { Place } from "../ledger.ts";
import { loadCachedRanges, saveCached } from "./files.ts";

const NAME = "rules";

/** Where the file's parts are. */
export interface Shelf {
  /** Names this content. The file ends with it, which tells it from an older or a cut one. */
  seal: [text: string, at: Range];
  count: number;
  /** Each rule as JSON and a comma. Those with the same scope stand together. */
  rules: Range;
  /** JSON: each scope, and where its rules are. */
  scopes: Range;
  /** A line for each term of that field: the term, a tab, and where its postings are. */
  summary: Range;
  constraint: Range;
  /** The ends of the decision IDs that lines hold or refer to, by the month that they name. */
  ids: Record<string, Range>;
}

type Field = "summary" | "constraint";
type Scopes = [scope: string[] | null, rules: Range][];

function monthOf(id: string): string {
  return id.slice(0, "D-2026-01".length);
}

function endOf(id: string): string {
  return id.slice(-8);
}

function lineStart(term: string): string {
  return `\n${term}\t`;
}

export function shelve(place: Place, rules: readonly Excerpt[], ids: Iterable<string>): Shelf {
  const parts: Uint8Array[] = [];
  let size = 0;
  function add(text: string): Range {
    const [start, bytes] = [size, encodeText(text)];
    parts.push(bytes);
    size += bytes.length;
    return [start, size];
  }
  const placed: [Excerpt, Range][] = [];
  const scopes: Scopes = [];
  const byScope = Map.groupBy(rules, ({ attributes }) => JSON.stringify(attributes.scope));
  for (const group of byScope.values()) {
    const start = size;
    for (const rule of group) placed.push([rule, add(`${JSON.stringify(packRule(rule))},`)]);
    scopes.push([group[0].attributes.scope ?? null, [start, size]]);
  }
  function wordsIn(field: Field): Range {
    const index = indexTerms(placed.map(([{ record }, range]) => [record[field] ?? "", range]));
    const line = ([term, postings]: [string, Postings]): string =>
      `${lineStart(term)}${JSON.stringify(add(JSON.stringify(postings)))}`;
    return add(`${[...index].map(line).join("")}\n`);
  }
  const ranges: Omit<Shelf, "seal" | "count"> = {
    rules: [0, size],
    scopes: add(JSON.stringify(scopes)),
    summary: wordsIn("summary"),
    constraint: wordsIn("constraint"),
    ids: Object.fromEntries(
      [...Map.groupBy(ids, monthOf)].map(([month, group]) => [month, add(group.map(endOf).join())]),
    ),
  };
  const seal = String(checksum(joinBytes(parts)));
  const shelf: Shelf = { ...ranges, count: rules.length, seal: [seal, add(seal)] };
  saveCached(place, NAME, joinBytes(parts));
  return shelf;
}

/** It throws if the file is gone, or is no longer this shelf's. */
function textsAt(place: Place, { seal }: Shelf, ranges: Range[]): string[] {
  if (ranges.length === 0) return [];
  const texts = loadCachedRanges(place, NAME, [...ranges, seal[1]])?.map(decodeLossily);
  if (texts?.pop() !== seal[0]) throw new Error("the cached rules are not those of this view");
  return texts;
}

export function mayHaveId(place: Place, shelf: Shelf, ids: readonly string[]): boolean {
  const ranges = [...new Set(ids.map(monthOf))].map((month) => shelf.ids[month]).filter(Boolean);
  return textsAt(place, shelf, ranges).some((known) => ids.some((id) => known.includes(endOf(id))));
}

function rulesLike(place: Place, shelf: Shelf, field: Field, text = ""): Range[] {
  const terms = [...subjectTerms(text)];
  if (terms.length === 0) return [];
  const [lines] = textsAt(place, shelf, [shelf[field]]);
  const ranges = terms.map(lineStart).filter((start) => lines.includes(start)).map((start) => {
    const at = lines.indexOf(start) + start.length;
    return JSON.parse(lines.slice(at, lines.indexOf("\n", at)));
  });
  return closeSpans(terms.length, textsAt(place, shelf, ranges).map((list) => JSON.parse(list)));
}

function rangesOf(place: Place, shelf: Shelf, wanted?: Wanted): Range[] {
  if (!wanted) return [shelf.rules];
  if ("scopes" in wanted) {
    const scopes: Scopes = JSON.parse(textsAt(place, shelf, [shelf.scopes])[0]);
    return scopes.filter((entry) => wanted.scopes(entry[0] ?? undefined)).map((entry) => entry[1]);
  }
  const found = (["summary", "constraint"] as const)
    .flatMap((field) => rulesLike(place, shelf, field, wanted.like[field]));
  // A rule may be close in both.
  return [...new Map(found)];
}

/** The wanted rules, in no order. Like `mayHaveId`, it throws if the file is damaged. */
export function shelvedRules(place: Place, shelf: Shelf, wanted?: Wanted): Excerpt[] {
  const rows = textsAt(place, shelf, rangesOf(place, shelf, wanted));
  return JSON.parse(`[${rows.join("").slice(0, -1)}]`).map(unpackRule);
}

// The standing rules and the IDs of the last full read, in one indexed file. Of a thousand rules a
// hook needs five, and parsing the others would be a tenth of its time.
import type { Wanted } from "../model/agent_view.ts";
import { decodeLossily, encodeText, joinBytes } from "../model/encoding.ts";
import { checksum } from "../model/fingerprint.ts";
import { type Gist, packRule, unpackRule } from "../model/gist.ts";
import { closeLabels, indexTerms } from "../model/term_index.ts";
import { loadCachedRanges, saveCached } from "./cache.ts";
import type { Range } from "./files.ts";
import type { Place } from "./ledger.ts";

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
  /** The words of each rule, labelled with where the rule is. */
  summary: Range;
  constraint: Range;
  /** The ends of the decision IDs that lines hold or refer to, by the month that they name. */
  ids: Record<string, Range>;
}

type Scopes = [scope: string[] | null, rules: Range][];

function monthOf(id: string): string {
  return id.slice(0, "D-2026-01".length);
}

function endOf(id: string): string {
  return id.slice(-8);
}

export function shelve(place: Place, rules: readonly Gist[], ids: Iterable<string>): Shelf {
  const parts: Uint8Array[] = [];
  let size = 0;
  function add(text: string): Range {
    const [start, bytes] = [size, encodeText(text)];
    parts.push(bytes);
    size += bytes.length;
    return [start, size];
  }
  const placed: [Gist, Range][] = [];
  const scopes: Scopes = [];
  const byScope = Map.groupBy(rules, ({ attributes }) => JSON.stringify(attributes.scope));
  for (const group of byScope.values()) {
    const start = size;
    for (const rule of group) placed.push([rule, add(`${JSON.stringify(packRule(rule))},`)]);
    scopes.push([group[0].attributes.scope ?? null, [start, size]]);
  }
  const wordsIn = (field: "summary" | "constraint"): Range =>
    add(
      indexTerms(placed.map(([{ record }, range]) => [record[field] ?? "", JSON.stringify(range)])),
    );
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

/** `undefined` if the file is gone, or is no longer this shelf's. */
function textsAt(place: Place, { seal }: Shelf, ranges: Range[]): string[] | undefined {
  if (ranges.length === 0) return [];
  const texts = loadCachedRanges(place, NAME, [...ranges, seal[1]])?.map(decodeLossily);
  return texts?.pop() === seal[0] ? texts : undefined;
}

export function mayHaveId(place: Place, shelf: Shelf, ids: readonly string[]): boolean | undefined {
  const ranges = [...new Set(ids.map(monthOf))].map((month) => shelf.ids[month]).filter(Boolean);
  return textsAt(place, shelf, ranges)?.some((known) =>
    ids.some((id) => known.includes(endOf(id)))
  );
}

function rangesOf(place: Place, shelf: Shelf, wanted?: Wanted): Range[] | undefined {
  if (!wanted) return [shelf.rules];
  if ("scopes" in wanted) {
    const [text] = textsAt(place, shelf, [shelf.scopes]) ?? [];
    const scopes: Scopes | undefined = text && JSON.parse(text);
    return scopes?.filter((entry) => wanted.scopes(entry[0] ?? undefined)).map((entry) => entry[1]);
  }
  const fields = (["summary", "constraint"] as const).filter((field) => wanted.like[field]);
  const labels = textsAt(place, shelf, fields.map((field) => shelf[field]))
    ?.flatMap((index, at) => closeLabels(wanted.like[fields[at]]!, index));
  return labels && [...new Set(labels)].map((label) => JSON.parse(label));
}

/** The wanted rules, in no order. It throws, or gives `undefined`, if the file is damaged. */
export function shelvedRules(place: Place, shelf: Shelf, wanted?: Wanted): Gist[] | undefined {
  const ranges = rangesOf(place, shelf, wanted);
  const rows = ranges && textsAt(place, shelf, ranges);
  return rows && JSON.parse(`[${rows.join("").slice(0, -1)}]`).map(unpackRule);
}

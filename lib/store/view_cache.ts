// The cached form of the agents' view. Its first line is JSON, and gives the sizes of the two parts
// after it, of which most readers need little.
import type { ViewParts } from "../model/agent_view.ts";
import { encodeText } from "../model/encoding.ts";
import { type Gist, packRule, unpackRule } from "../model/gist.ts";
import { dropCached, loadCached, saveCached } from "./cache.ts";
import type { Place } from "./ledger.ts";
import type { Survey } from "./stamps.ts";

const NAME = "view";
const NEWLINE = 10;

export interface CacheHead {
  survey: Survey;
  /** How much of each growing file the cache covers, and a checksum of that much. */
  read: Record<string, [length: number, checksum: string]>;
  /** Its `rules` are only those that came after the last full read. */
  parts: ViewParts;
  /** Like `Cache.ids`, for the records that came after the last full read. */
  ids: string;
  hasRedactions: boolean;
}

export interface Cache {
  head: CacheHead;
  /** The standing rules, oldest first, each on a line that ends in a comma. */
  rules: Uint8Array;
  /** The end of every decision ID that a line holds or refers to, each followed by a space. */
  ids: Uint8Array;
}

const decoder = new TextDecoder();
const decoded = new WeakMap<Uint8Array, string>();

export function idMark(id: string): string {
  return `${id.slice(-8)} `;
}

/** False means that the ledger has no such ID. True only means that it may. */
export function mayHoldId({ head, ids }: Cache, wanted: readonly string[]): boolean {
  const marks = decoded.get(ids) ?? decoded.set(ids, decoder.decode(ids)).get(ids)!;
  return wanted.map(idMark).some((mark) => head.ids.includes(mark) || marks.includes(mark));
}

export function packRules(rules: readonly Gist[]): Uint8Array {
  return encodeText(rules.map((rule) => `${JSON.stringify(packRule(rule))},\n`).join(""));
}

export function unpackRules(bytes: Uint8Array, newest: number): Gist[] {
  let start = newest === Infinity ? -1 : bytes.length - 1;
  for (let count = 0; count < newest && start > 0; count++) {
    start = bytes.lastIndexOf(NEWLINE, start - 1);
  }
  return JSON.parse(`[${decoder.decode(bytes.subarray(start + 1, -2))}]`).map(unpackRule);
}

export function loadCache(place: Place): Cache | undefined {
  const bytes = loadCached(place, NAME);
  if (!bytes) return undefined;
  const body = bytes.indexOf(NEWLINE) + 1;
  const { sizes, ...head } = JSON.parse(decoder.decode(bytes.subarray(0, body)));
  if (body + sizes[0] + sizes[1] !== bytes.length) return undefined;
  return {
    head,
    rules: bytes.subarray(body, body + sizes[0]),
    ids: bytes.subarray(body + sizes[0]),
  };
}

export function dropCache(place: Place): void {
  dropCached(place, NAME);
}

export function saveCache(place: Place, { head, rules, ids }: Cache): void {
  const first = JSON.stringify({ sizes: [rules.length, ids.length], ...head });
  saveCached(place, NAME, [encodeText(`${first}\n`), rules, ids]);
}

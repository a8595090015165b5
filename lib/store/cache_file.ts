// .decisions/local/cache: the agents' view as it last was. It can be deleted at any time.
// Its first line is JSON and gives the sizes of the two parts after it, which most readers need little of.
import { VERSION } from "../../schema/version.ts";
import type { ViewParts } from "../model/agent_view.ts";
import { encodeText } from "../model/encoding.ts";
import type { Gist } from "../model/gist.ts";
import { LOCAL } from "../model/layout.ts";
import { attempt, fill, writeAll } from "./files.ts";
import { pathIn, type Place } from "./ledger.ts";
import { ensureLocal } from "./local.ts";
import type { Survey } from "./stamps.ts";

export const CACHE = `${LOCAL}/cache`;
/** Another release may derive another state from the same lines. */
const FORMAT = `${VERSION} 1`;
const NEWLINE = 10;

export interface CacheHead {
  survey: Survey;
  /** How much of each growing file the cache covers, and a fingerprint of that much. */
  read: Record<string, [length: number, fingerprint: string]>;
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

export function idMark(id: string): string {
  return `${id.slice(-8)} `;
}

/** False means that the ledger has no such ID. True only means that it may. */
export function mayHoldId({ head, ids }: Cache, wanted: readonly string[]): boolean {
  const marks = decoder.decode(ids);
  return wanted.map(idMark).some((mark) => head.ids.includes(mark) || marks.includes(mark));
}

export function packRules(rules: readonly Gist[]): Uint8Array {
  return encodeText(rules.map((rule) => `${JSON.stringify(rule)},\n`).join(""));
}

export function unpackRules(bytes: Uint8Array, newest: number): Gist[] {
  let start = newest === Infinity ? -1 : bytes.length - 1;
  for (let count = 0; count < newest && start > 0; count++) {
    start = bytes.lastIndexOf(NEWLINE, start - 1);
  }
  return JSON.parse(`[${decoder.decode(bytes.subarray(start + 1, -2))}]`);
}

export function loadCache(place: Place): Cache | undefined {
  const bytes = place.host.files.read(pathIn(place, CACHE));
  if (!bytes) return undefined;
  const body = bytes.indexOf(NEWLINE) + 1;
  const { format, sizes, ...head } = JSON.parse(decoder.decode(bytes.subarray(0, body)));
  if (format !== FORMAT || body + sizes[0] + sizes[1] !== bytes.length) return undefined;
  return {
    head,
    rules: bytes.subarray(body, body + sizes[0]),
    ids: bytes.subarray(body + sizes[0]),
  };
}

/** With no lock and no sync: any whole cache is right for its own survey, and a lost one is remade. */
export function saveCache(place: Place, { head, rules, ids }: Cache): void {
  const { files } = place.host;
  attempt(() => {
    const temporary = `${ensureLocal(place)}/cache.${place.host.randomHex(12)}.tmp`;
    const first = JSON.stringify({ format: FORMAT, sizes: [rules.length, ids.length], ...head });
    try {
      const file = files.create(temporary);
      attempt(() => [encodeText(`${first}\n`), rules].forEach((part) => writeAll(file, part)));
      fill(file, ids, { sync: false });
      files.rename(temporary, pathIn(place, CACHE));
    } catch {
      files.remove(temporary);
    }
  });
}

// Brings the cached view up to date with lines that were appended. Finding them is apart from
// checking them, so that `record` holds the lock only for the first.
import { attempt } from "../model/errors.ts";
import { checksum } from "../model/fingerprint.ts";
import { freshDecisions } from "../model/fresh_decisions.ts";
import { kindOf } from "../model/layout.ts";
import { type LedgerFile, parseLedgerFile } from "../model/lines.ts";
import type { Place } from "./ledger.ts";
import { withCachedListings } from "./listing.ts";
import { readBytes } from "./reader.ts";
import { type Depth, sameSettledFiles, sameStamp, type Survey, survey } from "./stamps.ts";
import { type Addition, addToCache, type Cache, loadCache, mayHoldId } from "./view_cache.ts";

const NEWLINE = 10;

export interface Growth {
  cache: Cache;
  now: Survey;
  /** The content of each growing file that may have changed. */
  files: Map<string, Uint8Array | undefined>;
}

function compare(place: Place, depth: Depth): Growth | undefined {
  const cache = loadCache(place);
  if (!cache) return undefined;
  const before = cache.survey;
  const now = withCachedListings(place, (list) => survey(place, depth, before, list));
  if (!sameSettledFiles(now, before)) return undefined;
  if (Object.keys(cache.read).some((path) => !(path in now.growing))) return undefined;
  const changed = Object.keys(now.growing)
    .filter((path) => !sameStamp(now.growing[path], before.growing[path]));
  return { cache, now, files: new Map(changed.map((path) => [path, readBytes(place, path)])) };
}

/** `undefined` if there is no cache, or if more has changed than the growing files. */
export function findGrowth(place: Place, depth: Depth): Growth | undefined {
  // A damaged cache is remade. Any other fault will show again in the full read.
  return attempt(() => compare(place, depth));
}

/** What the cache has not read of a file, or `undefined` if it changed in another way than growing. */
function unread({ read }: Cache, path: string, bytes: Uint8Array): Uint8Array | undefined {
  const [length, known] = read[path] ?? [0, checksum(new Uint8Array())];
  if (bytes.length < length || checksum(bytes.subarray(0, length)) !== known) return undefined;
  const joinsLastLine = length > 0 && length < bytes.length && bytes[length - 1] !== NEWLINE;
  return joinsLastLine ? undefined : bytes.subarray(length);
}

function absorb(place: Place, { cache, now, files }: Growth): Cache | undefined {
  const addition: Omit<Addition, "fresh"> = { read: {}, growing: {} };
  const added: LedgerFile[] = [];
  for (const [path, bytes] of files) {
    const rest = bytes && unread(cache, path, bytes);
    if (!rest) return undefined;
    addition.growing[path] = now.growing[path];
    if (rest.length === 0 && path in cache.read) continue;
    addition.read[path] = [bytes.length, checksum(bytes)];
    added.push(parseLedgerFile(kindOf(path)!, path, rest));
  }
  const fresh = added.length === 0 ? [] : freshDecisions(added, cache.hasRedactions);
  if (!fresh || mayHoldId(place, cache, fresh.map(({ id }) => id))) return undefined;
  const foldersMoved = JSON.stringify(now.settled) !== JSON.stringify(cache.survey.settled);
  if (files.size > 0 || foldersMoved) {
    addToCache(place, cache, { ...addition, fresh }, foldersMoved ? now.settled : undefined);
  }
  return cache;
}

/** The cache with the growth in it, or `undefined` if that takes a full read. */
export function caughtUp(place: Place, growth: Growth | undefined): Cache | undefined {
  return growth && attempt(() => absorb(place, growth));
}

// Brings the cached view up to date with lines that were appended. Finding them is apart from
// checking them, so that `record` holds the lock only for the first.
import { attempt } from "../../base/errors.ts";
import { checksums } from "../../base/hash.ts";
import { freshDecisions } from "../../model/agent_view/fresh_decisions.ts";
import { ACTIVE, EVENTS, kindOf } from "../../model/layout.ts";
import { type LedgerFile, parseLedgerFile } from "../../model/lines/mod.ts";
import type { Place } from "../ledger.ts";
import { readBytes } from "../reader.ts";
import { withCachedListings } from "./listing.ts";
import { sameStamp } from "./stamps.ts";
import { type Depth, foldersMoved, sameSettledFiles, type Survey, survey } from "./survey.ts";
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
  const growth: Growth = { cache, now, files: new Map() };
  for (const path of changed) growth.files.set(path, readBytes(place, path));
  // `record` holds the lock, and tells no one a rule.
  if (depth === "folders") return growth;
  // A record's event is written before it. So it is in a file that is read after the record, though
  // the survey may have come too early to see that file change or appear.
  for (const path of changed.filter((path) => kindOf(path) === "segment")) {
    const grew = (growth.files.get(path)?.length ?? 0) > (cache.read[path]?.[0] ?? 0);
    if (grew) readAgain(place, growth, path.replace(ACTIVE, EVENTS));
  }
  return growth;
}

/** Takes in a file as it is now, if it exists. With no stamp, the next reader looks at it too. */
export function readAgain(place: Place, { now, files }: Growth, path: string): void {
  const bytes = readBytes(place, path);
  if (!bytes) return;
  now.growing[path] = null;
  files.set(path, bytes);
}

/** `undefined` if there is no cache, or if more has changed than the growing files. */
export function findGrowth(place: Place, depth: Depth): Growth | undefined {
  // A damaged cache is remade. Any other fault will show again in the full read.
  return attempt(() => compare(place, depth));
}

function absorb(place: Place, { cache, now, files }: Growth): Cache | undefined {
  const addition: Omit<Addition, "fresh"> = { read: {}, growing: {} };
  const added: LedgerFile[] = [];
  for (const [path, bytes] of files) {
    const [length, known] = cache.read[path] ?? [0];
    if (!bytes || bytes.length < length) return undefined;
    const [start, whole] = checksums(bytes, length);
    const grew = bytes.length > length;
    if (length > 0 && (start !== known || grew && bytes[length - 1] !== NEWLINE)) return undefined;
    if (!grew && now.growing[path] === cache.survey.growing[path]) continue;
    addition.growing[path] = now.growing[path];
    addition.read[path] = [bytes.length, whole];
    if (grew) added.push(parseLedgerFile(kindOf(path)!, path, bytes.subarray(length)));
  }
  const fresh = added.length === 0 ? [] : freshDecisions(added, cache.hasRedactions);
  if (!fresh || mayHoldId(place, cache, fresh.map(({ id }) => id))) return undefined;
  const moved = foldersMoved(now, cache.survey);
  if (moved || Object.keys(addition.read).length > 0) {
    addToCache(place, cache, { ...addition, fresh }, moved ? now : undefined);
  }
  return cache;
}

/** The cache with the growth in it, or `undefined` if that takes a full read. */
export function caughtUp(place: Place, growth: Growth | undefined): Cache | undefined {
  return growth && attempt(() => absorb(place, growth));
}

// Reads the agents' view through the cache. New records and briefings are added to what it holds;
// any other change means a full read, which then fills it again.
import {
  type AgentView,
  agentView,
  type ViewParts,
  viewParts,
  withFreshDecisions,
} from "../model/agent_view.ts";
import { oldestFirst } from "../model/decision.ts";
import { encodeText } from "../model/encoding.ts";
import { attempt } from "../model/errors.ts";
import { checksum } from "../model/fingerprint.ts";
import { freshDecisions } from "../model/fresh_decisions.ts";
import { kindOf } from "../model/layout.ts";
import { type LedgerFile, parseLedgerFile } from "../model/lines.ts";
import { deriveSnapshot, type Snapshot } from "../model/snapshot.ts";
import { declaredTargets } from "../model/supersession.ts";
import {
  type Cache,
  type CacheHead,
  dropCache,
  idMark,
  loadCache,
  mayHoldId,
  packRules,
  saveCache,
  unpackRules,
} from "./view_cache.ts";
import type { Place } from "./ledger.ts";
import { withCachedListings } from "./listing.ts";
import { eachFile, readBytes, readLedgerFiles } from "./reader.ts";
import { type Depth, sameSettledFiles, sameStamp, survey } from "./stamps.ts";

/** Until this many new lines have gathered, checking them again costs `record` less than a save. */
const WORTH_SAVING = 12;
const NEWLINE = 10;

/** Also the IDs that lines wait for: when such a record arrives, those lines take effect. */
function idsIn(snapshot: Snapshot): string[] {
  const ids: string[] = [];
  for (const file of snapshot.files) {
    for (const { value } of file.lines) ids.push("on" in value ? value.on : value.id);
  }
  for (const decision of snapshot.decisions.values()) {
    if (decision.record.supersedes || decision.attributes.also_supersedes) {
      ids.push(...declaredTargets(decision));
    }
  }
  return ids;
}

export function readInFull(place: Place): ViewParts {
  const before = survey(place, "files");
  const read: CacheHead["read"] = {};
  const parse: typeof parseLedgerFile = (kind, path, bytes) => {
    if (path in before.growing) read[path] = [bytes.length, checksum(bytes)];
    return parseLedgerFile(kind, path, bytes);
  };
  const snapshot = deriveSnapshot(readLedgerFiles(place, eachFile(place, parse)));
  const parts = viewParts(snapshot);
  if (parts.problems.length > 0) {
    // `record` looks less closely, and would go on trusting the old one.
    dropCache(place);
    return parts;
  }
  const hasRedactions = snapshot.files.some((file) =>
    file.kind === "rulings" && file.lines.some(({ value }) => value.kind === "redact")
  );
  saveCache(place, {
    head: { survey: before, read, parts: { ...parts, rules: [] }, ids: "", hasRedactions },
    rules: packRules(parts.rules),
    ids: encodeText([...new Set(idsIn(snapshot))].map(idMark).join("")),
  });
  return parts;
}

/** The lines after those that the cache covers, or `undefined` if the file changed in another way. */
function readGrowth(place: Place, path: string, read: CacheHead["read"]): LedgerFile | undefined {
  const bytes = readBytes(place, path);
  const [length, known] = read[path] ?? [0, checksum(new Uint8Array())];
  if (!bytes || bytes.length < length || checksum(bytes.subarray(0, length)) !== known) {
    return undefined;
  }
  if (length > 0 && length < bytes.length && bytes[length - 1] !== NEWLINE) return undefined;
  read[path] = [bytes.length, checksum(bytes)];
  return parseLedgerFile(kindOf(path)!, path, bytes.subarray(length));
}

function refresh(place: Place, depth: Depth): Cache | undefined {
  const cache = loadCache(place);
  if (!cache) return undefined;
  const { head } = cache;
  const before = head.survey;
  const now = withCachedListings(place, (list) => survey(place, depth, before, list));
  if (!sameSettledFiles(now, before)) return undefined;
  if (Object.keys(head.read).some((path) => !(path in now.growing))) return undefined;

  const growth = Object.keys(now.growing)
    .filter((path) => !sameStamp(now.growing[path], before.growing[path]))
    .map((path) => readGrowth(place, path, head.read));
  if (!growth.every((file) => file !== undefined)) return undefined;
  const lines = growth.reduce((count, file) => count + file.lines.length + file.problems.length, 0);
  if (lines > 0) {
    const fresh = freshDecisions(growth, head.hasRedactions);
    const ids = fresh?.map(({ id }) => id) ?? [];
    if (!fresh || mayHoldId(cache, ids)) return undefined;
    head.parts = withFreshDecisions(head.parts, fresh);
    head.ids += ids.map(idMark).join("");
  }

  head.survey = now;
  const foldersMoved = JSON.stringify(now.settled) !== JSON.stringify(before.settled);
  const worthSaving = depth === "files" ? growth.length > 0 : lines >= WORTH_SAVING;
  if (foldersMoved || worthSaving) saveCache(place, cache);
  return cache;
}

/** The cache brought up to date, or `undefined` if that takes a full read. */
export function refreshedCache(place: Place, depth: Depth): Cache | undefined {
  // A damaged cache is remade. Any other fault will show again in the full read.
  return attempt(() => refresh(place, depth));
}

export function cachedParts(cache: Cache | undefined, ruleLimit: number): ViewParts | undefined {
  const rules = cache && attempt(() => unpackRules(cache.rules, ruleLimit));
  if (!rules) return undefined;
  const { parts } = cache.head;
  if (parts.rules.length === 0) return { ...parts, rules };
  return { ...parts, rules: [...rules, ...parts.rules].sort(oldestFirst) };
}

/** The view as the inputs give it now. It takes no lock. */
export function readAgentView(place: Place): AgentView {
  return agentView(cachedParts(refreshedCache(place, "files"), Infinity) ?? readInFull(place));
}

// Reads the agents' view through the cache. New records and briefings are added to what it holds;
// any other change means a full read, which then fills it again.
import { attempt } from "../../base/errors.ts";
import { checksum, fingerprint } from "../../base/hash.ts";
import { type AgentView, agentView, viewParts, type Wanted } from "../../model/agent_view/mod.ts";
import { oldestFirst } from "../../model/decision.ts";
import { kindOf } from "../../model/layout.ts";
import { type LedgerFile, parseLedgerFile } from "../../model/lines/mod.ts";
import { deriveSnapshot, type Snapshot } from "../../model/snapshot.ts";
import { declaredTargets } from "../../model/supersession.ts";
import type { Place } from "../ledger.ts";
import { readBytes, readLedgerFile, readLedgerFiles } from "../reader.ts";
import { caughtUp, findGrowth } from "./growth.ts";
import { shelve, shelvedRules } from "./rule_cache.ts";
import { survey } from "./survey.ts";
import { type Cache, dropCache, saveCache } from "./view_cache.ts";

export interface CurrentView extends AgentView {
  /** While this stays the same, only routine records have been added. A damaged ledger has none. */
  edition?: string;
}

function editionOf({ fingerprint: base, parts }: Cache): string {
  return fingerprint(base + parts.rules.map(({ id }) => id).join());
}

/** Also the IDs that lines wait for: when such a record arrives, those lines take effect. */
function idsIn(snapshot: Snapshot): Set<string> {
  const ids = new Set<string>();
  for (const file of snapshot.files) {
    for (const { value } of file.lines) ids.add("on" in value ? value.on : value.id);
  }
  for (const decision of snapshot.decisions.values()) {
    if (decision.record.supersedes || decision.attributes.also_supersedes) {
      for (const id of declaredTargets(decision)) ids.add(id);
    }
  }
  return ids;
}

function readInFull(place: Place): CurrentView {
  const before = survey(place, "files");
  const read: Cache["read"] = {};
  function readFile(path: string): LedgerFile | undefined {
    if (!(path in before.growing)) return readLedgerFile(place, path);
    const bytes = readBytes(place, path);
    if (bytes) read[path] = [bytes.length, checksum(bytes)];
    return bytes && parseLedgerFile(kindOf(path)!, path, bytes);
  }
  const snapshot = deriveSnapshot(readLedgerFiles(place, (paths) => paths.map(readFile)));
  const all = viewParts(snapshot);
  if (all.problems.length > 0) {
    // `record` looks less closely, and would go on trusting the old one.
    dropCache(place);
    return agentView(all);
  }
  const shelf = shelve(place, all.rules, [...idsIn(snapshot)].filter((id) => id.startsWith("D-")));
  const parts = { ...all, rules: [] };
  const cache: Cache = {
    survey: before,
    read,
    shelf,
    parts,
    ids: "",
    fingerprint: fingerprint(shelf.seal[0] + JSON.stringify(parts)),
    hasRedactions: snapshot.files.some((file) =>
      file.kind === "rulings" && file.lines.some(({ value }) => value.kind === "redact")
    ),
  };
  saveCache(place, cache);
  return { ...agentView(all), edition: editionOf(cache) };
}

/** From a cache that is up to date or, without one, from the inputs. */
export function viewFrom(place: Place, cache: Cache | undefined, wanted?: Wanted): CurrentView {
  const shelved = cache && attempt(() => shelvedRules(place, cache.shelf, wanted));
  if (!shelved) return readInFull(place);
  const { parts, shelf } = cache;
  const rules = [...shelved, ...parts.rules].sort(oldestFirst);
  const ruleCount = shelf.count + parts.rules.length;
  return { ...agentView({ ...parts, rules }), ruleCount, edition: editionOf(cache) };
}

/**
 * The view as the inputs give it now. It takes no lock. A reader that wants only some rules while
 * the view is of the edition that it knows, and otherwise all, names that edition.
 */
export function readAgentView(place: Place, wanted?: Wanted, knownEdition?: string): CurrentView {
  const cache = caughtUp(place, findGrowth(place, "files"));
  const moved = knownEdition !== undefined && cache && editionOf(cache) !== knownEdition;
  return viewFrom(place, cache, moved ? undefined : wanted);
}

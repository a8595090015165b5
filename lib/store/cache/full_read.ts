// Reads every input, and fills the cache from it.
import { inheritedStamp } from "./inherited_stamp.ts";
import { readInherited } from "../inherited.ts";
import { checksum } from "../../base/hash.ts";
import { type Link, linksOf } from "../../model/agent_view/background.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import { notableIn, type ShortLists, shortListsOf } from "../../model/agent_view/mod.ts";
import { isStandingRule } from "../../model/decision.ts";
import { DELIVERED, storedKindOf } from "../../model/layout.ts";
import { errorsIn, type LedgerFile, parseLedgerFile, type Problem } from "../../model/lines/mod.ts";
import { deriveSnapshot, type Snapshot } from "../../model/snapshot.ts";
import { readDelivered } from "../local/delivered.ts";
import type { Stamp } from "../files/interface.ts";
import type { Place } from "../ledger.ts";
import { readBytes, readLedgerFile, readLedgerFiles } from "../reader.ts";
import { agentsSigners } from "../signing/repository_signers.ts";
import type { Unverified } from "../signing/signatures.ts";
import { trustFrom } from "../signing/signers.ts";
import { dropHead, type Head, saveHead } from "./head.ts";
import { writeIndex } from "./index_file.ts";
import { takeInventory } from "./inventory.ts";
import { sameStamp } from "./stamps.ts";

/** Files that were read a moment ago, and the stamps that their folders had before that. */
export interface EarlierRead {
  files: readonly LedgerFile[];
  folders: Record<string, Stamp>;
}

export interface FullRead {
  lists: ShortLists;
  notable: Excerpt[];
  links: Link[];
  ruleCount: number;
  errors: Problem[];
  /** A damaged ledger is not cached. */
  head?: Head;
}

export function readInFull(place: Place, earlier?: EarlierRead): Unverified<FullRead> {
  const [inventory, settled] = takeInventory(place);
  const parsed = new Map(earlier?.files.map((file) => [file.path, file]));
  const covered: Head["covered"] = {};
  function readFile(path: string, folder: string): LedgerFile | undefined {
    if (!(path in inventory.watched)) {
      const isCurrent = sameStamp(
        inventory.folders[folder]?.stamp ?? null,
        earlier?.folders[folder],
      );
      return isCurrent && parsed.get(path) || readLedgerFile(place, path);
    }
    const bytes = readBytes(place, path);
    if (bytes) covered[path] = { length: bytes.length, checksum: checksum(bytes), mentions: "" };
    return bytes && parseLedgerFile(storedKindOf(path)!, path, bytes);
  }
  const trust = trustFrom(agentsSigners(place));
  const files = [
    ...readLedgerFiles(place, (paths, folder) => paths.map((path) => readFile(path, folder))),
    ...readDelivered(place, (path) => readFile(path, DELIVERED)),
  ];
  const { sources, ...inheritance } = readInherited(place);
  const stamp = inheritedStamp(place, sources);
  return {
    files: [...trust ? files : [], ...inheritance.files],
    derive(): FullRead {
      const snapshot = deriveSnapshot(files, trust, inheritance.derive());
      const ids = snapshot.inheritance.rules.map(({ record }) => record.id);
      return fillCache(
        place,
        snapshot,
        { inventory, covered, inherited: { sources, stamp, ids } },
        settled,
      );
    },
  };
}

function fillCache(
  place: Place,
  snapshot: Snapshot,
  inputs: Pick<Head, "inventory" | "covered" | "inherited">,
  settled: Record<string, string[]>,
): FullRead {
  const [lists, notable] = [shortListsOf(snapshot), notableIn(snapshot)];
  const ruleCount = notable.filter(isStandingRule).length;
  const links = [...snapshot.decisions.values()].flatMap(linksOf);
  const read = { lists, notable, links, ruleCount, errors: errorsIn(snapshot.problems) };
  if (read.errors.length > 0) {
    // The damage may be an edit in place, which the old cache would never notice.
    dropHead(place);
    return read;
  }
  const index = writeIndex(place, notable, links, snapshot.files, settled);
  const head = saveHead(place, {
    ...inputs,
    signers: snapshot.trust?.text,
    index,
    changed: {},
    relinked: {},
    lists,
    ruleCount,
  });
  return { ...read, head };
}

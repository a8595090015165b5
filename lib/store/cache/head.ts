// The small file that every reader of the cache loads: what the cache covers, where the parts of
// the index are, and what has changed since the index was written.
import { fingerprint } from "../../base/hash.ts";
import type { Link } from "../../model/agent_view/background.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import { setMarks } from "../../model/agent_view/marks.ts";
import type { ShortLists } from "../../model/agent_view/mod.ts";
import type { Place } from "../ledger.ts";
import { dropCached, loadCachedJson, saveCachedJson } from "./files.ts";
import type { Index } from "./index_file.ts";
import type { Inventory } from "./inventory.ts";

const NAME = "head";

/** How much of a watched file the cache has taken in. */
export interface Covered {
  length: number;
  checksum: number;
  /** The ends of the IDs in its lines that came after the index. */
  mentions: string;
}

export interface Head {
  inventory: Inventory;
  /** The list of signers that its verdicts were verified against, if signing is on. */
  signers?: string;
  /** The folders that the config extends, their stamp, and the IDs of their rules. */
  inherited: { sources: string[]; stamp: string | null; ids: string[] };
  covered: Record<string, Covered>;
  index: Index;
  /** By ID, the excerpts that replace or add to those of the index. `null` takes one out. */
  changed: Record<string, Excerpt | null>;
  /** By ID, the links that take the place of a decision's links in the index. */
  relinked: Record<string, Link[]>;
  lists: ShortLists;
  ruleCount: number;
  /** While this stays the same, so does every mark. */
  edition: string;
}

export function changedExcerpts({ changed }: Pick<Head, "changed">): Excerpt[] {
  return Object.values(changed).filter((excerpt) => excerpt !== null);
}

export function loadHead(place: Place): Head | undefined {
  return loadCachedJson(place, NAME);
}

export function saveHead(place: Place, parts: Omit<Head, "edition">): Head {
  const { index, changed, lists: { rejected, answeredBlockers, newest } } = parts;
  const marks = setMarks({}, [
    ...changedExcerpts(parts),
    ...rejected,
    ...answeredBlockers,
    ...newest,
  ]);
  const edition = fingerprint(JSON.stringify([index.checksum, Object.keys(changed), marks]));
  const head = { ...parts, edition };
  saveCachedJson(place, NAME, head);
  return head;
}

export function dropHead(place: Place): void {
  dropCached(place, NAME);
}

// Brings the cache up to date with added lines, by working out again only the decisions that they
// bear on. Any other change takes a full read.
import { inheritedStamp } from "./inherited_stamp.ts";
import { NEWLINE } from "../../base/line_ends.ts";
import { checksums } from "../../base/hash.ts";
import { linksOf } from "../../model/agent_view/background.ts";
import { excerptOf } from "../../model/agent_view/excerpt.ts";
import { isNotable, updateShortLists } from "../../model/agent_view/mod.ts";
import { isStandingRule } from "../../model/decision.ts";
import { ACTIVE, EVENTS, storedKindOf } from "../../model/layout.ts";
import { errorsIn, parseLedgerFile } from "../../model/lines/mod.ts";
import { isGeneral, mentionsIn } from "../../model/lines/mentions.ts";
import { deriveSnapshot } from "../../model/snapshot.ts";
import type { Place } from "../ledger.ts";
import { readBytes } from "../reader.ts";
import { agentsSigners } from "../signing/repository_signers.ts";
import type { Unverified } from "../signing/signatures.ts";
import { trustFrom } from "../signing/signers.ts";
import { type Head, loadHead, saveHead } from "./head.ts";
import { endOf, IndexLost, IndexReader } from "./index_file.ts";
import { type Depth, type Inventory, updateInventory } from "./inventory.ts";
import { type Part, readPart } from "./partial_read.ts";
import { sameStamp } from "./stamps.ts";

/** Every reader parses these. Past this many, a full read moves them into the index. */
const MOST_RELINKED = 500;

export interface Changes {
  head: Head;
  inventory: Inventory;
  /** The content of each watched file that may have changed. */
  files: Map<string, Uint8Array>;
}

/** `undefined` if the index is lost. */
export function unlessLost<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof IndexLost) return undefined;
    throw error;
  }
}

/** `undefined` if there is no cache for these signers and inherited rules, or if a settled file has changed or a watched one has gone. */
export function findChanges(place: Place, depth: Depth = "folders"): Changes | undefined {
  const head = loadHead(place);
  if (!head || head.signers !== agentsSigners(place)) return undefined;
  const { sources, stamp } = head.inherited;
  if (stamp === null || stamp !== inheritedStamp(place, sources)) return undefined;
  const reader = new IndexReader(place, head.index);
  const inventory = unlessLost(() =>
    updateInventory(place, head.inventory, depth, (folder) => reader.settledIn(folder))
  );
  if (!inventory) return undefined;
  const files = new Map<string, Uint8Array>();
  for (const [path, stamp] of Object.entries(inventory.watched)) {
    if (sameStamp(stamp, head.inventory.watched[path])) continue;
    const bytes = readBytes(place, path);
    if (!bytes) return undefined;
    files.set(path, bytes);
  }
  // A record's event is written before it, but perhaps after the inventory looked. So the events of
  // a run that is new or has grown are read once more, after its records.
  for (const [path, bytes] of [...files]) {
    if (!path.startsWith(ACTIVE) || bytes.length === head.covered[path]?.length) continue;
    const eventsPath = path.replace(ACTIVE, EVENTS);
    const events = readBytes(place, eventsPath);
    if (!events) continue;
    inventory.watched[eventsPath] = null;
    files.set(eventsPath, events);
  }
  return { head, inventory, files };
}

/** Extends `covered` over the added lines, and gives the decisions that they mention. */
function cover(covered: Head["covered"], path: string, bytes: Uint8Array): string[] | undefined {
  const { length = 0, checksum: known, mentions = "" } = covered[path] ?? {};
  if (bytes.length < length) return undefined;
  const [start, whole] = checksums(bytes, length);
  if (length > 0 && start !== known) return undefined;
  covered[path] = { length: bytes.length, checksum: whole, mentions };
  if (bytes.length === length) return [];
  if (length > 0 && bytes[length - 1] !== NEWLINE) return undefined;
  const { lines, problems } = parseLedgerFile(storedKindOf(path)!, path, bytes.subarray(length));
  const values = lines.map(({ value }) => value);
  if (errorsIn(problems).length > 0 || values.some(isGeneral)) return undefined;
  const ids = values.flatMap(mentionsIn);
  covered[path].mentions += ids.map(endOf).join("");
  return ids;
}

function withPart(
  place: Place,
  head: Head,
  { ids, indexed, files, earlier }: Part,
): Head | undefined {
  const trust = trustFrom(head.signers);
  const [part, was] = [deriveSnapshot(files, trust), deriveSnapshot(earlier, trust)];
  if (errorsIn(part.problems).length > 0) return undefined;
  const inIndex = new IndexReader(place, head.index).find(indexed);
  const before = { ...Object.fromEntries(inIndex.map((old) => [old.id, old])), ...head.changed };
  const [changed, relinked] = [{ ...head.changed }, { ...head.relinked }];
  let { ruleCount } = head;
  for (const id of ids) {
    const [old, decision] = [before[id], part.decisions.get(id)];
    const now = decision && isNotable(decision) ? excerptOf(decision) : null;
    if (old || now) changed[id] = now;
    ruleCount += Number(!!now && isStandingRule(now)) - Number(!!old && isStandingRule(old));
    const [had, has] = [was.decisions.get(id), decision].map((one) => one ? linksOf(one) : []);
    if (had.length + has.length > 0) relinked[id] = has;
  }
  if (Object.keys(relinked).length > MOST_RELINKED) return undefined;
  const lists = updateShortLists(head.lists, ids, part, was);
  return { ...head, changed, relinked, ruleCount, lists };
}

type CaughtUp = Unverified<Head | undefined>;

function withNothingToVerify(head?: Head): CaughtUp {
  return { files: [], derive: () => head };
}

function absorb(place: Place, { head, inventory, files }: Changes): CaughtUp | undefined {
  const covered = { ...head.covered };
  const mentioned = [...files].map(([path, bytes]) => cover(covered, path, bytes));
  if (mentioned.includes(undefined)) return undefined;
  const ids = mentioned.flat() as string[];
  const next = { ...head, inventory, covered };
  if (ids.length === 0) {
    const isSame = JSON.stringify(inventory) === JSON.stringify(head.inventory);
    return withNothingToVerify(isSame ? head : saveHead(place, next));
  }
  const part = readPart(place, next, ids, files, head.covered);
  // A part has none of the inherited rules, and a waiver may be linked to one.
  if (head.inherited.ids.some((id) => part?.ids.has(id))) return undefined;
  return part && {
    files: head.signers === undefined ? [] : part.files,
    derive(): Head | undefined {
      const updated = unlessLost(() => withPart(place, next, part));
      return updated && saveHead(place, updated);
    },
  };
}

/** The cache as the inputs now are, or `undefined` if that takes a full read. */
export function catchUp(place: Place, depth?: Depth): CaughtUp {
  const changes = findChanges(place, depth);
  return (changes && unlessLost(() => absorb(place, changes))) ?? withNothingToVerify();
}

// Tells, without reading the inputs, which of them may have changed.
import { checksum } from "../model/fingerprint.ts";
import { ACKS, ACTIVE, ADVISOR_REVIEWS, BRIEFINGS, EVENTS, RULINGS } from "../model/layout.ts";
import type { FileInfo } from "./files.ts";
import { pathIn, type Place } from "./ledger.ts";
import { listArchiveFolders, listInputsIn } from "./reader.ts";

/** `null` is the stamp of something so new that a further change could leave its times the same. */
export type Stamp = string | null;

export interface Survey {
  /** The files that grow while agents work: active runs, their events, and the sidecars. */
  growing: Record<string, Stamp>;
  /** The folders of all other inputs, with a stamp of the folder and one of the files in it. */
  settled: Record<string, { folder: Stamp; files: Stamp }>;
}

/** `folders` misses a file that was edited in place. git never does that: it makes a new file. */
export type Depth = "files" | "folders";

const MISSING = "missing";

function isTooNew({ modified }: FileInfo, now: number): boolean {
  // Some file systems keep whole seconds only, and FAT even ones.
  return Math.abs(now - modified) < (modified % 1000 === 0 ? 2000 : 40);
}

export function stampOf(place: Place, path: string, now: number): Stamp {
  const info = place.host.files.stat(pathIn(place, path));
  if (!info) return MISSING;
  return isTooNew(info, now) ? null : `${info.inode} ${info.size} ${info.modified} ${info.changed}`;
}

export function sameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a !== null && a === b;
}

/** The same as `stampOf` for each, in one short hash and with no text made for each file. */
export function stampOfAll(place: Place, paths: string[], now: number): Stamp {
  const facts: number[] = [];
  for (const path of paths) {
    const info = place.host.files.stat(pathIn(place, path));
    if (!info || isTooNew(info, now)) return null;
    facts.push(info.inode, info.size, info.modified, info.changed);
  }
  return checksum(new Uint8Array(new Int32Array(facts).buffer));
}

/** Take it before reading, so that a change in between shows next time. */
export function survey(
  place: Place,
  depth: Depth,
  previous?: Survey,
  list = (folder: string): string[] => listInputsIn(place, folder),
): Survey {
  const now = place.host.now().getTime();
  const active = listInputsIn(place, ACTIVE);
  const activeEvents = new Set(active.map((path) => path.replace(ACTIVE, EVENTS)));
  const growing = [...active, ACKS, BRIEFINGS, ADVISOR_REVIEWS];
  const settled: Survey["settled"] = {};
  for (const path of [...listArchiveFolders(place), EVENTS, RULINGS]) {
    const folder = stampOf(place, path, now);
    const known = previous?.settled[path];
    if (depth === "folders" && known && sameStamp(folder, known.folder)) {
      settled[path] = known;
      if (path === EVENTS) growing.push(...[...activeEvents].filter((p) => p in previous.growing));
      continue;
    }
    const files = list(path);
    if (path === EVENTS) growing.push(...files.filter((file) => activeEvents.has(file)));
    const others = path === EVENTS ? files.filter((file) => !activeEvents.has(file)) : files;
    settled[path] = { folder, files: stampOfAll(place, others, now) };
  }
  const stamps = growing.map((path) => [path, stampOf(place, path, now)]);
  return { growing: Object.fromEntries(stamps.filter(([, stamp]) => stamp !== MISSING)), settled };
}

export function sameSettledFiles(a: Survey, b: Survey): boolean {
  const folders = Object.keys(a.settled);
  return folders.length === Object.keys(b.settled).length &&
    folders.every((path) => sameStamp(a.settled[path].files, b.settled[path]?.files));
}

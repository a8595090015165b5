// Tells, without reading the inputs, which of them may have changed.
import { mix } from "../model/fingerprint.ts";
import {
  ACKS,
  ACTIVE,
  ADVISOR_REVIEWS,
  ARCHIVE,
  BRIEFINGS,
  EVENTS,
  LEDGER,
  RULINGS,
} from "../model/layout.ts";
import { pathIn, type Place } from "./ledger.ts";
import { archiveMonths, inputNames } from "./reader.ts";

/** `null` is the stamp of something so new that a further change could leave its times the same. */
export type Stamp = number | null;

export interface Survey {
  /** The files that grow while agents work: active runs, their events, and the sidecars. */
  growing: Record<string, Stamp>;
  /** The folders of all other inputs, with a stamp of the folder and one of the files in it. */
  settled: Record<string, { folder: Stamp; files: Stamp }>;
}

/** `folders` misses a file that was edited in place. git never does that: it makes a new file. */
export type Depth = "files" | "folders";

/** The names of the inputs in a folder that has that stamp. */
export type Lister = (folder: string, stamp: Stamp) => string[];

function isTooNew(modified: number, now: number): boolean {
  // Some file systems keep whole seconds only, and FAT even ones.
  return Math.abs(now - modified) < (modified % 1000 === 0 ? 2000 : 40);
}

function hashOf(inode: number, size: number, modified: number, changed: number): number {
  return mix(mix(mix(mix(0, inode), size), modified), changed);
}

/** The stamp of each of these entries of a folder, in order. From a missing one on they are `null`. */
export function stampsOf(place: Place, folder: string, names: readonly string[]): Stamp[] {
  const now = place.host.now().getTime();
  const stamps = new Array<Stamp>(names.length).fill(null);
  let index = 0;
  place.host.files.statEach(pathIn(place, folder), names, (inode, size, modified, changed) => {
    stamps[index++] = isTooNew(modified, now) ? null : hashOf(inode, size, modified, changed);
  });
  return stamps;
}

export function stampOfAll(place: Place, folder: string, names: readonly string[]): Stamp {
  const stamps = stampsOf(place, folder, names);
  return stamps.includes(null) ? null : (stamps as number[]).reduce(mix, names.length);
}

function stampsByPath(place: Place, folder: string, names: string[]): [string, Stamp][] {
  return stampsOf(place, folder, names).map((stamp, at) => [`${folder}/${names[at]}`, stamp]);
}

export function sameStamp(a: Stamp | undefined, b: Stamp | undefined): boolean {
  return a !== null && a === b;
}

/** The sorted names of events files, as those of the active runs and the others. */
function partEvents(names: string[], active: string[]): [active: string[], others: string[]] {
  // Names sort by date, so few need a second look.
  const older = names.slice(0, names.findLastIndex((name) => name < active[0]) + 1);
  const recent = names.slice(older.length);
  const isActive = new Set(active);
  return [
    recent.filter((name) => isActive.has(name)),
    older.concat(recent.filter((name) => !isActive.has(name))),
  ];
}

/** Take it before reading, so that a change in between shows next time. */
export function survey(
  place: Place,
  depth: Depth,
  previous?: Survey,
  list: Lister = (folder) => inputNames(place, folder),
): Survey {
  // A process's first error for a missing file costs as much as a hundred calls that succeed.
  const entries = place.host.files.list(pathIn(place, LEDGER)).map(({ name }) =>
    name.toLowerCase()
  );
  const thoseThere = (...paths: string[]): [string, Stamp][] =>
    stampsByPath(
      place,
      LEDGER,
      entries.filter((name) => paths.includes(`${LEDGER}/${name}`)).sort(),
    );

  const active = inputNames(place, ACTIVE);
  let activeEvents: string[] = [];
  const settled: Survey["settled"] = {};
  const months = stampsByPath(place, ARCHIVE, archiveMonths(place));
  for (const [path, folder] of [...months, ...thoseThere(ARCHIVE, EVENTS, RULINGS)]) {
    const known = previous?.settled[path];
    if (depth === "folders" && known && sameStamp(folder, known.folder)) {
      settled[path] = known;
      const grew = (name: string): boolean => `${EVENTS}/${name}` in previous.growing;
      if (path === EVENTS) activeEvents = active.filter(grew);
      continue;
    }
    let names = list(path, folder);
    if (path === EVENTS) [activeEvents, names] = partEvents(names, active);
    settled[path] = { folder, files: stampOfAll(place, path, names) };
  }
  const growing = Object.fromEntries([
    ...stampsByPath(place, ACTIVE, active),
    ...thoseThere(ACKS, BRIEFINGS, ADVISOR_REVIEWS),
    ...stampsByPath(place, EVENTS, activeEvents),
  ]);
  return { growing, settled };
}

export function sameSettledFiles(a: Survey, b: Survey): boolean {
  const folders = Object.keys(a.settled);
  return folders.length === Object.keys(b.settled).length &&
    folders.every((path) => sameStamp(a.settled[path].files, b.settled[path]?.files));
}

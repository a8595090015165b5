import { encodeText } from "../base/encoding.ts";
import { attempt } from "../base/errors.ts";
import { basename, dirname } from "../base/path.ts";
import { LOCAL } from "../model/layout.ts";
import { confined } from "./confine.ts";
import { fill } from "./files.ts";
import type { Place } from "./ledger.ts";

/** Makes .decisions/local and returns its path. It hides itself from git, even where `init` never ran. */
export function ensureLocal(place: Place): string {
  const { files } = place.host;
  const folder = confined(place, LOCAL);
  const ignore = `${folder}/.gitignore`;
  if (files.lstat(ignore)) return folder;
  files.makeFolder(folder);
  publish(place, ignore, encodeText("*\n"));
  return folder;
}

/** Gives a file in .decisions/local its name and its content in one step. False if the name is taken. */
export function publish({ host }: Place, path: string, bytes: Uint8Array): boolean {
  const temporary = `${path}.${host.randomHex(12)}.tmp`;
  try {
    fill(host.files.create(temporary), bytes, { sync: false });
    return host.files.link(temporary, path);
  } finally {
    attempt(() => host.files.remove(temporary));
  }
}

/** Replaces a file in a folder of .decisions/local. A reader sees the old or the new; nothing is synced. */
export function replaceLocal(place: Place, relative: string, bytes: Uint8Array): void {
  const { files } = place.host;
  ensureLocal(place);
  const folder = confined(place, dirname(relative));
  files.makeFolder(folder);
  // Neither the creation nor the rename follows a link.
  const path = `${folder}/${basename(relative)}`;
  const temporary = `${path}.${place.host.randomHex(12)}.tmp`;
  try {
    fill(files.create(temporary), bytes, { sync: false });
    files.rename(temporary, path);
  } catch (error) {
    attempt(() => files.remove(temporary));
    throw error;
  }
}

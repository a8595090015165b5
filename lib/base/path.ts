// pathe gives forward slashes on every system, and loads in a fraction of the time of `node:path`.
import { isAbsolute, relative } from "pathe";

export { basename, dirname, isAbsolute, join, relative, resolve } from "pathe";

/** A backslash, or a part that is empty, "." or "..". */
const UNTIDY = /\\|(?:^|\/)\.{0,2}(?:\/|$)/;

/** `path` as seen from `folder`, or `undefined` if it lies outside. The folder itself is "". */
export function within(folder: string, path: string): string | undefined {
  // pathe is slow for a process that lives 60 ms, and most paths need nothing from it.
  const rest = path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : "";
  const inner = UNTIDY.test(rest) ? relative(folder, path) : rest;
  return inner === ".." || inner.startsWith("../") || isAbsolute(inner) ? undefined : inner;
}

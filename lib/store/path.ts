// pathe gives forward slashes on every system, and loads in a fraction of the time of `node:path`.
import { isAbsolute, relative } from "pathe";

export { basename, dirname, isAbsolute, join, relative, resolve } from "pathe";

/** `path` as seen from `folder`, or `undefined` if it lies outside. The folder itself is "". */
export function within(folder: string, path: string): string | undefined {
  const inner = relative(folder, path);
  return inner === ".." || inner.startsWith("../") || isAbsolute(inner) ? undefined : inner;
}

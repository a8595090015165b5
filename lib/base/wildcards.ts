// On its own, so that plain paths and folders never load the glob library.
import picomatch from "picomatch/posix.js";

const compiled = new Map<string, (path: string) => boolean>();

/** Whether the glob matches the path, or a folder above it. */
export function matchesWildcards(glob: string, path: string): boolean {
  if (!compiled.has(glob)) {
    // Without the s flag, a line break in a name would slip past every wildcard.
    compiled.set(glob, picomatch([glob, `${glob}/**`], { dot: true, flags: "s" }));
  }
  return compiled.get(glob)!(path);
}

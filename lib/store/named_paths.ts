// Paths that a person or agent names, as the ledger names them.
import { refusal } from "../base/errors.ts";
import { resolve, within } from "../base/path.ts";
import { mention, screen } from "../model/lines/violations.ts";
import type { NamedPath } from "../model/paths/governing.ts";
import type { Place } from "./ledger.ts";

/** A relative path starts at `cwd` or, if that is outside the repository, at the repository's top. */
export function namedPath({ root, host }: Place, cwd: string, given: string): NamedPath {
  screen(given, "the path");
  const absolute = resolve(within(root, cwd) === undefined ? root : cwd, given);
  const path = within(root, absolute);
  if (path === undefined) {
    throw refusal(
      `the path${mention(given)} is outside the repository`,
      `Name a file or folder in ${root}.`,
    );
  }
  const info = host.files.allowed("read", absolute) ? host.files.stat(absolute) : undefined;
  return { path, isFolder: path === "" || (info?.isDirectory ?? /[\\/]$/.test(given)) };
}

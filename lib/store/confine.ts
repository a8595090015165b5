// Deno's permissions look at a path's name and then follow its links anywhere. This does not.
import { refusal } from "../model/errors.ts";
import { followLinks, pathIn, type Place } from "./ledger.ts";
import { join, resolve, within } from "./path.ts";

function isWritablePlace(root: string, path: string): boolean {
  const inner = within(root, path);
  return inner !== undefined && !/^\.git(?:\/|$)/i.test(inner);
}

/** Where a write to `relative` lands. Refuses one that a link would take out of the repository. */
export function confined(place: Place, relative: string): string {
  const { files } = place.host;
  if (!isWritablePlace(place.root, resolve(pathIn(place, relative)))) {
    throw refusal(
      `${relative} is outside the repository's working files`,
      "Nothing was written. Name a path inside the repository.",
    );
  }
  let path = place.root;
  for (const name of relative.split("/")) {
    path = join(path, name);
    if (!files.lstat(path)?.isSymlink) continue;
    const target = files.realPath(path);
    // The top itself may have been reached through a link, as temporary folders are on macOS.
    const top = followLinks(place.host, place.root);
    if (target === undefined || !isWritablePlace(top, target)) {
      throw refusal(
        `${within(place.root, path)} is a symlink that leads out of the repository`,
        "Nothing was written. Replace the link with a real file or folder.",
      );
    }
    path = join(place.root, within(top, target)!);
  }
  return path;
}

import { decodeLossily } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import type { Place } from "../ledger.ts";
import { commitOfRef, readCommit } from "./objects/commits.ts";
import { openRepository } from "./objects/repository.ts";
import { fileAt } from "./objects/trees.ts";

/** `null` for a file that the commit lacks, and `undefined` where git's data cannot be read. */
export type CommittedText = (path: string) => string | null | undefined;

/** Reads files as HEAD has them or, with a time, as it had them before the commits since then. */
export function committedText(place: Place, before = Infinity): CommittedText {
  const reader = attempt((): CommittedText => {
    const repository = openRepository(place);
    // Git keeps whole seconds.
    const second = Math.floor(before / 1000) * 1000;
    let id = commitOfRef(repository, "HEAD");
    for (let commit; id && (commit = readCommit(repository, id)).time >= second;) {
      if (commit.parents.length !== 1) break;
      id = commit.parents[0];
    }
    return (path) => {
      const bytes = id && fileAt(repository, id, repository.prefix + path);
      return bytes ? decodeLossily(bytes) : null;
    };
  });
  return (path) => attempt(() => reader?.(path));
}

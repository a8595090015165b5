// The repository that commit 93acc12's build wrote, and what that build answered about it.
import { join } from "node:path";
import { PROJECT, Repo } from "../support/repo.ts";

export const FIXTURE = join(PROJECT, "tests/fixtures/release");

/** When the answers were taken. Ages and the moves to the archive depend on it. */
export const TAKEN_AT = "2026-12-26T05:22:46Z";

export function fixtureJson(name) {
  return JSON.parse(Deno.readTextFileSync(join(FIXTURE, name)));
}

/** Files are kept as `dot-x/y.stored` for `.x/y`, so that git and agents take none as their own. */
function restore(repo, folder) {
  for (const { name, isDirectory } of Deno.readDirSync(join(FIXTURE, "repository", folder))) {
    const stored = `${folder}${name}`;
    if (isDirectory) restore(repo, `${stored}/`);
    else {
      const path = stored.replace(/(^|\/)dot-/g, "$1.").replace(/\.stored$/, "");
      repo.write(path, Deno.readFileSync(join(FIXTURE, "repository", stored)));
    }
  }
}

/** A temporary copy. Use with `using`. */
export async function releasedRepo() {
  const repo = await Repo.create({ init: false, git: true });
  restore(repo, "");
  return repo;
}

/** Runs a command as on the day of the answers. */
export function runThen(repo, args, options = {}) {
  return repo.cli(args, { ...options, host: { now: () => new Date(TAKEN_AT) } });
}

// What a change does that none of its new decisions speaks of. It informs, and never fails.
import { dirname } from "../../base/path.ts";
import { compareText } from "../../base/text.ts";
import { type Decision, isLive } from "../../model/decision.ts";
import { LEDGER, REVIEW_PAGE, SUMMARY } from "../../model/layout.ts";
import { namesPath } from "../../model/paths/sensitive.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import { deletedTests } from "../diff/deleted_tests.ts";
import { type FileChange, pathsOf } from "../diff/mod.ts";
import { isManifest } from "../languages/manifests.ts";
import { mentions, newDependencies, wordsIn } from "./dependency_input.ts";
import { editIn } from "./forbid.ts";
import type { CheckedFiles, Unexplained } from "./report.ts";

function isGenerated({ path }: FileChange): boolean {
  return path === SUMMARY || path === REVIEW_PAGE || path.startsWith(`${LEDGER}/`);
}

function foldersOf(changes: readonly FileChange[]): Unexplained["folders"] {
  return [...Map.groupBy(new Set(changes.map(({ path }) => path)), dirname)]
    .map(([folder, paths]) => ({ folder: redactSecrets(folder), files: paths.length }))
    .sort((a, b) => b.files - a.files || compareText(a.folder, b.folder));
}

export function unexplainedIn(
  code: readonly FileChange[],
  newDecisions: readonly Decision[],
  checkout: CheckedFiles,
): Unexplained {
  // A blocker only asks.
  const records = newDecisions.filter((one) => isLive(one) && one.record.type !== "blocker");
  const words = wordsIn(
    records.flatMap(({ record }) => [record.summary, record.why, record.constraint]),
  );
  const isNamed = (path: string): boolean => records.some((one) => namesPath(one, path));
  const changes = code.filter((change) => !isGenerated(change));
  const manifests = changes.filter(({ path, added }) => added.length > 0 && isManifest(path));
  return {
    folders: foldersOf(changes.filter((change) => !pathsOf(change).some(isNamed))),
    // A record about the manifest need not be about each dependency in it.
    dependencies: manifests.flatMap((change) =>
      (newDependencies(editIn(change, checkout)) ?? [])
        .filter(({ names }) => !names.some((name) => mentions(words, name)))
        .map(({ names }) => ({ name: redactSecrets(names[0]), file: redactSecrets(change.path) }))
    ),
    deleted_tests: deletedTests(changes).filter(({ file }) => !isNamed(file))
      .map((deleted) => ({ ...deleted, file: redactSecrets(deleted.file) })),
  };
}

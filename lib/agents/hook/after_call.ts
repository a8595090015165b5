// Judges the files that a call has changed unseen, as an edit is judged before it is made.
import { isBinary } from "../../checks/diff/file_kinds.ts";
import { newDependencies } from "../../checks/gate/dependency_input.ts";
import { editOf } from "../../checks/gate/edit.ts";
import { dependenciesIn, isManifest } from "../../checks/languages/manifests.ts";
import { kindOf } from "../../model/layout.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import { workingText } from "../../store/files/changed_files.ts";
import { type CommittedText, committedText } from "../../store/git/committed_text.ts";
import { pathIn, type Place } from "../../store/ledger.ts";
import { handEditText, writtenCodeText } from "../../views/agent/after_call.ts";
import { PROGRAM } from "../program.ts";
import type { HookEvent } from "./event.ts";
import { breachesIn, type JudgedEdit } from "./forbidden_code.ts";
import { programName } from "./shell/programs.ts";
import type { UnseenEdits } from "./unseen_edits.ts";
import type { ManifestChange } from "./work.ts";

/** The text of a file before the call: our copy, or else git's. */
function earlierText(place: Place, { commands }: HookEvent, edits: UnseenEdits): CommittedText {
  const commits = commands.some((words) => words.includes("commit"));
  let committed: CommittedText | undefined;
  return (path) =>
    edits.copies.has(path)
      ? edits.copies.get(path)
      : (committed ??= committedText(place, commits ? edits.since : undefined))(path);
}

async function forbiddenCodeWritten(
  place: Place,
  changed: string[],
  earlier: CommittedText,
): Promise<string | undefined> {
  const judged = (path: string, before: string | null | undefined): JudgedEdit => ({
    path,
    isNew: before === null,
    outcome() {
      const after = workingText(place, pathIn(place, path));
      return after === undefined || isBinary(after) ? undefined : { before: before ?? "", after };
    },
  });
  // Most files would pass even if all their text were new, and those need nothing from git.
  const suspects = await breachesIn(place, changed.map((path) => judged(path, null)));
  const befores = new Map(
    [...new Set(suspects.map(({ path }) => path))].map((path) => [path, earlier(path)]),
  );
  const found = await breachesIn(place, Array.from(befores, ([path, text]) => judged(path, text)));
  return found.length === 0 ? undefined : writtenCodeText(
    found.map((one) => ({ ...one, mayBeOlder: befores.get(one.path) === undefined })),
  );
}

function manifestChange(place: Place, path: string, earlier: CommittedText): ManifestChange[] {
  const [before, after] = [earlier(path), workingText(place, pathIn(place, path))];
  const declared = after === undefined ? undefined : dependenciesIn(after, path);
  if (before === undefined || !declared) return [];
  const nameOf = ({ names }: { names: readonly string[] }): string => redactSecrets(names[0]);
  const added = newDependencies(editOf(path, before ?? "", after!)) ?? [];
  return [{ path, added: added.map(nameOf), declared: declared.map(nameOf) }];
}

/** Other agents record at any time, so only a file that the call names counts as its work. */
function ledgerFilesEdited({ commands }: HookEvent, { changed, named }: UnseenEdits): string[] {
  const isByProgram = commands.flat().some((word) => [PROGRAM, "git"].includes(programName(word)));
  return isByProgram ? [] : changed.filter((path) => kindOf(path) && named.includes(path));
}

export async function judgeUnseenEdits(
  place: Place,
  event: HookEvent,
  edits: UnseenEdits,
): Promise<{ warnings: string[]; manifests: ManifestChange[] }> {
  const earlier = earlierText(place, event, edits);
  const ledgerFiles = ledgerFilesEdited(event, edits);
  const code = await forbiddenCodeWritten(place, edits.changed, earlier);
  return {
    warnings: [...ledgerFiles.length > 0 ? [handEditText(ledgerFiles)] : [], ...code ? [code] : []],
    manifests: edits.changed.filter(isManifest)
      .flatMap((path) => manifestChange(place, path, earlier)),
  };
}

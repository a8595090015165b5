// Catches up with the files that a call has changed, where its input does not show that: a script,
// a shell line, another server's tool, or an edit in a form that we cannot read.
import { attempt } from "../../base/errors.ts";
import { isObject, parseJson } from "../../base/json.ts";
import { resolve, within } from "../../base/path.ts";
import { isManifest } from "../../checks/languages/manifests.ts";
import { changedSince, workingText } from "../../store/files/changed_files.ts";
import { ignoreTest } from "../../store/git/tree.ts";
import { pathIn, type Place } from "../../store/ledger.ts";
import { noteCallStart, takeCallStart } from "../../store/local/sessions.ts";
import type { HookEvent } from "./event.ts";
import { isScript } from "./shell/programs.ts";
import type { Workplace } from "./workplace.ts";

const WORD = /[^\s"'`=,;:()<>|&{}\\]{1,255}/g;
const MOST_WORDS = 200;
/** How many files are copied before a call, and how large each may be. */
const MOST_COPIES = 20;
const LARGEST_COPY = 256 * 1024;
/** As in `npm i`, `cargo add`, `go get` and `composer require`. */
const ADDS_DEPENDENCY = /^(?:add|install|i|get|require)$/;

export interface UnseenEdits {
  /** When the call began. */
  since: number;
  /** From the repository's top, as are the other paths. */
  changed: string[];
  /** The files and folders that the call's input names. */
  named: string[];
  /** The text that some files had before the call, and `null` for those that did not exist. */
  copies: Map<string, string | null>;
}

function inputText({ line, tool }: HookEvent): string {
  return line ?? JSON.stringify(tool.input);
}

function callOf(event: HookEvent): string {
  return `${event.session}\n${inputText(event)}`;
}

/** Whether the call may change files that `written` does not name. A shell expands wildcards. */
function reachesFurther({ written }: Workplace, event: HookEvent): boolean {
  if (event.line !== undefined) return written.length > 0 || event.commands.some(isScript);
  return event.unread === "mcp" || (event.unread === "edit" && event.written.length === 0);
}

function isWatched(workplace: Workplace, event: HookEvent): boolean {
  return reachesFurther(workplace, event) || !!event.unread || workplace.written.some(isManifest);
}

function inRepository({ root }: Place, paths: string[]): string[] {
  return [...new Set(paths)].flatMap((path) => within(root, path) ?? []);
}

/** Even in the text of a script. */
function namedPaths(workplace: Workplace, event: HookEvent): string[] {
  const { place, cwd, written } = workplace;
  if (!reachesFurther(workplace, event)) return written;
  const words = [...new Set(inputText(event).match(WORD))].filter((word) => word !== ".")
    .slice(0, MOST_WORDS);
  return [
    ...new Set([...written, ...inRepository(place, words.map((word) => resolve(cwd, word)))]),
  ];
}

function manifestsAtHand({ place }: Workplace, { commands, folders }: HookEvent): string[] {
  const { files } = place.host;
  const installing = folders.filter((folder, at) =>
    commands[at].some((word) => ADDS_DEPENDENCY.test(word)) && files.allowed("read", folder)
  );
  const paths = installing.flatMap((folder) =>
    attempt(() => files.list(folder))?.map(({ name }) => `${folder}/${name}`) ?? []
  );
  return inRepository(place, paths.filter(isManifest));
}

/** Notes the time, and copies the files that the call is likely to change. */
export function watchCall(workplace: Workplace, event: HookEvent): void {
  if (!isWatched(workplace, event)) return;
  const { place, home, written } = workplace;
  const { files } = place.host;
  const isIgnored = ignoreTest(place);
  const copies: [string, string | null][] = [];
  for (const path of [...manifestsAtHand(workplace, event), ...namedPaths(workplace, event)]) {
    if (copies.length === MOST_COPIES) break;
    if (!files.allowed("read", pathIn(place, path))) continue;
    const info = attempt(() => files.lstat(pathIn(place, path)));
    if (!info && written.includes(path)) copies.push([path, null]);
    // An ignored file may hold secrets, and no rule's checks reach it.
    if (!info?.isFile || info.size > LARGEST_COPY || isIgnored(path)) continue;
    const text = workingText(place, pathIn(place, path));
    if (text !== undefined) copies.push([path, text]);
  }
  noteCallStart(home, callOf(event), JSON.stringify(Object.fromEntries(copies)));
}

/** What the call's input names is looked at first. `undefined` for a call that was not watched. */
export function unseenEdits(workplace: Workplace, event: HookEvent): UnseenEdits | undefined {
  const { place, home, cwd } = workplace;
  const start = isWatched(workplace, event) ? takeCallStart(home, callOf(event)) : undefined;
  if (!start) return undefined;
  const named = namedPaths(workplace, event);
  const around = reachesFurther(workplace, event) ? [...event.folders, cwd, place.root] : [];
  const changed = changedSince(place, [...named, ...inRepository(place, around)], start.since);
  const copies = parseJson(start.note);
  return {
    since: start.since,
    changed,
    named,
    copies: new Map(
      Object.entries(isObject(copies) ? copies as Record<string, string | null> : {}),
    ),
  };
}

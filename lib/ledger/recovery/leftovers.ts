// The files outside the ledger that the program wrote, and that may still quote a secret.
import { EXPORT_NOTICE } from "../../adr/export/pages.ts";
import { decodeLossily } from "../../base/encoding.ts";
import { hasGeneratedNotice } from "../../model/generated_notice.ts";
import {
  LEDGER,
  LEDGER_TSV,
  LOCAL,
  QUARANTINE,
  REVIEW_PAGE,
  RULE_FILES,
  storedKindOf,
  SUMMARY,
} from "../../model/layout.ts";
import { quotesSecret } from "../../model/secrets/quoted.ts";
import { CACHE } from "../../store/cache/files.ts";
import { FINDINGS, REMARKS } from "../../store/local/candidates.ts";
import { confined } from "../../store/files/confine.ts";
import { isHandWritten, sandboxPath } from "../../store/write/generated.ts";
import { everyFile } from "../../store/git/tree.ts";
import { type Ledger, mayWrite, pathIn } from "../../store/ledger.ts";
import { KERNEL_LOCK_FILE, LOCK } from "../../store/write/lock.ts";
import { readBytes } from "../../store/reader.ts";
import { DELIVERED_SIGNERS } from "../../store/signing/repository_signers.ts";
import { isScratch } from "../../store/write/writer.ts";
import { ROADMAP_NOTICE } from "../../views/files/roadmap.ts";

export interface Leftover {
  /** From the repository's top. */
  file: string;
  /** `left`: the file may not be written, or is a person's to edit. */
  action: "redacted" | "removed" | "left";
  /** The command that makes a removed file again. */
  remade_by?: "generate" | "roadmap" | "adr export";
}

const PROJECTIONS = [LEDGER_TSV, SUMMARY, REVIEW_PAGE].flatMap((path) => [path, sandboxPath(path)]);
/** These hold nobody's words, and removing one would let in a second writer or an unsigned verdict. */
const SAFEGUARDS = [LOCK, KERNEL_LOCK_FILE, DELIVERED_SIGNERS, `${LOCAL}/.gitignore`];
const MARKDOWN = /\.(?:md|mdx|markdown)$/i;

const isIn = (folder: string, path: string): boolean => path.startsWith(`${folder}/`);

function textOf(ledger: Ledger, path: string): string {
  return decodeLossily(readBytes(ledger, path) ?? new Uint8Array());
}

/** From a subfolder, the permissions may show the ledger's folder and not the top. */
export function filesInReach(ledger: Ledger): string[] {
  const mayRead = (path: string): boolean =>
    ledger.host.files.allowed("read", pathIn(ledger, path));
  const outside = [SUMMARY, REVIEW_PAGE].filter((path) =>
    mayRead(path) && ledger.host.files.stat(pathIn(ledger, path))?.isFile
  );
  return [...new Set([...everyFile(ledger, mayRead(".") ? "" : `${LEDGER}/`), ...outside])];
}

/** The three generated files, in either of their places. A team's own file of that name is not one. */
export function projectionsAmong(ledger: Ledger, paths: readonly string[]): string[] {
  return paths.filter((path) => PROJECTIONS.includes(path) && !isHandWritten(ledger, path));
}

/** Files whose lines can be redacted where they are. */
export function holdsLines(path: string): boolean {
  return !isScratch(path) && isIn(LOCAL, path) &&
    (!!storedKindOf(path) || [REMARKS.folder, FINDINGS.folder].some((at) => isIn(at, path)));
}

function makerOf(text: string): Leftover["remade_by"] {
  if (!hasGeneratedNotice(text)) return undefined;
  if (text.startsWith(ROADMAP_NOTICE)) return "roadmap";
  const body = text.replace(/^---\r?\n[^]*?\n---\s*/, "");
  return body.startsWith(EXPORT_NOTICE) ? "adr export" : undefined;
}

/**
 * The files that quote a secret and cannot be redacted line by line. `isLinked` tells a long record,
 * which the program may have begun and a person has written since.
 */
export function findLeftovers(
  ledger: Ledger,
  paths: readonly string[],
  named: readonly string[],
  isLinked: (path: string) => boolean,
): Leftover[] {
  const projections = projectionsAmong(ledger, paths);
  return paths.flatMap((file): Leftover[] => {
    // The screen would take the token in a lock's temporary file for a secret.
    if (SAFEGUARDS.includes(file) || file.startsWith(`${LOCK}.`)) return [];
    const isLocal = isIn(LOCAL, file) && !holdsLines(file) && !isIn(QUARANTINE, file);
    const isGenerated = projections.includes(file) || isIn(RULE_FILES, file);
    const isOurs = isLocal || isScratch(file) || isGenerated;
    if (!isOurs && !MARKDOWN.test(file)) return [];
    const text = textOf(ledger, file);
    const remade_by = isGenerated ? "generate" : makerOf(text);
    if (!isOurs && !remade_by) {
      const isLeft = named.some((secret) => text.includes(secret)) && isLinked(file);
      return isLeft ? [{ file, action: "left" }] : [];
    }
    if (!quotesSecret(text, named)) return [];
    const action = mayWrite(ledger, file) ? "removed" : "left";
    return [{ file, action, ...remade_by && { remade_by } }];
  });
}

/**
 * Call under the lock. Scratch files are deleted unread, since a cut-off file may hold part of a
 * secret. The `Writer` would keep a copy of each, so it is not used.
 */
export function removeScratch(ledger: Ledger): void {
  for (const path of filesInReach(ledger)) {
    if (!(isScratch(path) || isIn(CACHE, path)) || !mayWrite(ledger, path)) continue;
    ledger.host.files.remove(confined(ledger, path));
  }
}

// The changes that a lock holder can make. Each is durable when it returns, and can be taken back.
import { decodeText, encodeText, sameBytes } from "../model/encoding.ts";
import { refusal } from "../model/errors.ts";
import { LOCAL, QUARANTINE } from "../model/layout.ts";
import { isObject, isOverLineLimit, parseJson } from "../model/lines.ts";
import { confined } from "./confine.ts";
import { type Files, fill } from "./files.ts";
import type { Ledger } from "./ledger.ts";
import { basename, dirname } from "./path.ts";

const NEWLINE = 10;

export function toLines(values: readonly object[]): string {
  return values.map((value) => {
    const line = JSON.stringify(value);
    if (!isOverLineLimit(line)) return `${line}\n`;
    throw refusal(
      "the entry is over the limit of 256 KiB for one line",
      "Nothing was written. Put long text in a file, and link to it with `detail`.",
    );
  }).join("");
}

/** Paths are relative to the repository's top. */
export class Writer {
  readonly #ledger: Ledger;
  readonly #files: Files;
  readonly #undo: (() => void)[] = [];

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
    this.#files = ledger.host.files;
  }

  /** Adds one JSON line for each value, and never joins one to an unterminated line. */
  append(relative: string, values: readonly object[]): void {
    if (values.length === 0) return;
    const lines = toLines(values);
    const path = confined(this.#ledger, relative);
    const existing = this.#files.read(path);
    if (existing === undefined) return this.replace(relative, lines);

    const end = existing.lastIndexOf(NEWLINE) + 1;
    const tail = existing.subarray(end);
    const tailText = decodeText(tail)?.trim();
    const torn = tailText !== "" && !isObject(parseJson(tailText ?? ""));
    const file = this.#files.openToAppend(path);
    const size = torn ? end : existing.length;
    try {
      if (torn) this.#cutFragment(relative, path, end, tail);
    } catch (error) {
      file.close();
      throw error;
    }
    this.#undo.push(() => this.#files.truncate(path, size));
    fill(file, encodeText(size > end ? `\n${lines}` : lines));
  }

  /** Gives a file its whole content in one step. A reader sees the old or the new. */
  replace(relative: string, content: string | Uint8Array): void {
    const path = confined(this.#ledger, relative);
    const bytes = typeof content === "string" ? encodeText(content) : content;
    const previous = this.#files.read(path);
    if (previous && sameBytes(previous, bytes)) return;
    this.#ensureFolder(dirname(path));
    this.#swapIn(path, bytes);
    this.#undo.push(() => previous ? this.#swapIn(path, previous) : this.#files.remove(path));
    this.#files.syncFolder(dirname(path));
  }

  /** Never onto another file: a rename would replace it silently. */
  move(relativeFrom: string, relativeTo: string): void {
    const [from, to] = [relativeFrom, relativeTo].map((path) => confined(this.#ledger, path));
    if (this.#files.lstat(to)) {
      throw refusal(`${relativeTo} already exists`, "Run `decisionctl repair` to fold the two.");
    }
    this.#ensureFolder(dirname(to));
    this.#files.rename(from, to);
    this.#undo.push(() => this.#files.rename(to, from));
    this.#files.syncFolder(dirname(to));
    this.#files.syncFolder(dirname(from));
  }

  remove(relative: string): void {
    const path = confined(this.#ledger, relative);
    const previous = this.#files.read(path);
    if (previous === undefined) return;
    this.#files.remove(path);
    this.#undo.push(() => this.#swapIn(path, previous));
    this.#files.syncFolder(dirname(path));
  }

  makeFolder(relative: string): void {
    this.#ensureFolder(confined(this.#ledger, relative));
  }

  /** Keeps bytes that are taken out of `relative`, out of git's sight. Returns where. */
  quarantine(relative: string, bytes: Uint8Array): string {
    const kept = `${QUARANTINE}/${basename(relative)}.${this.#ledger.host.randomHex(8)}.txt`;
    this.replace(kept, bytes);
    return kept;
  }

  /** Takes back every change, newest first. It stops at a failure, leaving a state that once held. */
  rollBack(): void {
    try {
      for (const undo of this.#undo.splice(0).reverse()) undo();
    } catch {
      this.#ledger.notify("could not take back every change; run `decisionctl validate`");
    }
  }

  #cutFragment(relative: string, path: string, size: number, fragment: Uint8Array): void {
    const kept = this.quarantine(relative, fragment);
    this.#files.truncate(path, size);
    this.#undo.push(() => fill(this.#files.openToAppend(path), fragment));
    this.#ledger.notify(`${relative} ended in an unfinished line, which is now in ${kept}`);
  }

  #swapIn(path: string, bytes: Uint8Array): void {
    // One name will do under the lock, and the next run then clears what a killed one left.
    const name = `.${basename(path)}.tmp`;
    const beside = `${dirname(path)}/${name}`;
    const temporary = this.#files.allowed("write", beside)
      ? beside
      : `${confined(this.#ledger, LOCAL)}/${name}`;
    this.#files.remove(temporary);
    try {
      fill(this.#files.create(temporary, this.#files.stat(path)?.mode), bytes);
      this.#files.rename(temporary, path);
    } catch (error) {
      this.#files.remove(temporary);
      throw error;
    }
  }

  #ensureFolder(path: string): void {
    // The top exists, and from a subfolder it may be out of reach.
    if (path === this.#ledger.root || this.#files.stat(path)) return;
    this.#ensureFolder(dirname(path));
    this.#files.makeFolder(path);
    this.#undo.push(() => this.#files.remove(path));
    this.#files.syncFolder(dirname(path));
  }
}

// Where generated files go, and whether what is there is ours to replace.
import { decodeLossily } from "../model/encoding.ts";
import { LOCAL } from "../model/layout.ts";
import { hasGeneratedNotice } from "../model/notice.ts";
import type { Place } from "./ledger.ts";
import { basename } from "./path.ts";
import { readBytes } from "./reader.ts";

/** The contract's ledger.tsv, as an implementation that gives it no notice starts it. */
const BARE_TSV = /^id\ttier\trev\tagent\ttype\tdetail\tsummary\r?$/m;

/** Where a generated file goes when its own place may not be written. */
export function sandboxPath(path: string): string {
  return `${LOCAL}/${basename(path)}`;
}

export function isHandWritten(place: Place, path: string): boolean {
  const bytes = readBytes(place, path);
  if (!bytes?.length) return false;
  const text = decodeLossily(bytes);
  return !hasGeneratedNotice(text) && BARE_TSV.exec(text)?.index !== 0;
}

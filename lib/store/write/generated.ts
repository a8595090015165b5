// Where generated files go, and whether what is there is ours to replace.
import { decodeText } from "../../base/encoding.ts";
import { attempt } from "../../base/errors.ts";
import { basename } from "../../base/path.ts";
import { hasGeneratedNotice } from "../../model/generated_notice.ts";
import { LOCAL } from "../../model/layout.ts";
import { pathIn, type Place } from "../ledger.ts";

/** The contract's ledger.tsv, as an implementation that gives it no notice starts it. */
const BARE_TSV = /^id\ttier\trev\tagent\ttype\tdetail\tsummary\r?$/m;

/** Where a generated file goes when its own place may not be written. */
export function sandboxPath(path: string): string {
  return `${LOCAL}/${basename(path)}`;
}

/** Enough of a generated file's start for its notice, and for what the page says of its view. */
const HEAD_BYTES = 512;

/** Empty if the file cannot be read, or if the cut falls inside a character. */
export function headOf(place: Place, path: string): string {
  const { files } = place.host;
  const file = pathIn(place, path);
  const head = attempt(() =>
    files.readRanges(file, [[0, Math.min(HEAD_BYTES, files.stat(file)?.size ?? 0)]])?.[0]
  );
  return (head && decodeText(head)) ?? "";
}

export function isHandWritten(place: Place, path: string): boolean {
  // The page may have tens of megabytes.
  if (hasGeneratedNotice(headOf(place, path))) return false;
  const text = place.host.files.readText(pathIn(place, path));
  if (!text) return false;
  return !hasGeneratedNotice(text) && BARE_TSV.exec(text.replace(/^\ufeff/, ""))?.index !== 0;
}

// Reads a folder of Markdown files: which are decision records, and how they are linked.

import { basename, dirname } from "pathe";
import { parseDocument } from "../document.ts";
import type { SourceRecord } from "../source_record.ts";
import { bareWords, type SectionName } from "../vocabulary.ts";
import { readEntries } from "./entries.ts";
import { linkRecords, numberKey, numberOf, slugOf } from "./links.ts";
import { type ReadOptions, readRecord } from "./record.ts";
import { opensWithStatus } from "./status.ts";
import { declaresRecord } from "./title.ts";

export interface SourceFile {
  /** Relative to the folder, with `/`. */
  file: string;
  text: string;
}

export interface Skipped {
  file: string;
  reason: "index" | "template" | "companion" | "not a decision record";
}

export interface Folder {
  records: SourceRecord[];
  successors: Map<SourceRecord, SourceRecord[]>;
  skipped: Skipped[];
}

const FILE_NUMBER =
  /^(?:(?:(?:[a-z]+-)?[a-z]{0,3}dr(?:-[a-z]+)?|ad|d|dec|decision|rfc)[-_ ]?)?\d{1,5}(?!\d|-\d\d-\d\d)/i;
const FILLER = /\b(\d+|[xyn]{3,}|m?adrs?|architect\w+|decisions?|records?|md|de|en|es|fr)\b/g;
const INDEX_NAME = /^(readme|index|toc|log|changelog|contributing|summary|agents|claude)$/;
const TEMPLATE_NAME =
  /^(\w+ )?(template|vorlage|modele|gabarit|plantilla)( (short|long|full|minimal|bare|short title))*$/;
const PLACEHOLDER_TITLE = /^([{<].*[}>]|(short )?(title|titel|titre|t[ií]tulo)( of .*)?)$/i;

export function readFolder(files: SourceFile[], options: ReadOptions = {}): Folder {
  const records: SourceRecord[] = [];
  const skipped: Skipped[] = [];
  const recordFolders = new Set(
    files.filter(({ file }) => /^adr\.md$/i.test(basename(file))).map(({ file }) => dirname(file)),
  );
  const read = files.map(({ file, text }) =>
    recordFolders.has(dirname(file)) && !/^adr\b/i.test(basename(file))
      ? "companion"
      : recordsIn(file, text, options)
  );
  const single = read.flatMap((found) => typeof found === "string" ? [] : found)
    .filter(({ line }) => line === undefined);
  const numbers = new Set(single.map(numberKey));
  read.forEach((found, at) => {
    const { file } = files[at];
    if (typeof found === "string") skipped.push({ file, reason: found });
    // Numbered headings that repeat the files beside them are a digest of those.
    else if (found[0].line && found.some((entry) => numbers.has(numberKey(entry)))) {
      skipped.push({ file, reason: "index" });
    } else records.push(...found);
  });
  reportDuplicateNumbers(records);
  return { records, successors: linkRecords(records), skipped };
}

function recordsIn(
  file: string,
  text: string,
  options: ReadOptions,
): SourceRecord[] | Skipped["reason"] {
  const slug = slugOf(file);
  const number = FILE_NUMBER.exec(slug)?.[0];
  // Number zero is where teams keep their template, their index or a note on the process.
  const counted = /[1-9]/.test(number ?? "") || /^\d{4}-?\d\d-?\d\d/.test(slug);
  const ownsFolder = !basename(file).startsWith(slug) && slug !== ".";
  const name = bareWords(basename(file).replace(/([a-z])([A-Z])/g, "$1 $2")).replace(FILLER, "")
    .replace(/ +/g, " ").trim();
  const document = parseDocument(text);
  const { record, outline } = readRecord(file, document, options);
  if (record.ledgerId && record.title) return [record];
  const stated = record.status !== "unknown" && opensWithStatus(record.statusText);
  // "0012-email-template.md" is a decision about a template.
  if (TEMPLATE_NAME.test(name) && !(counted && name.includes(" "))) return "template";
  const title = document.blocks.find(({ kind }) => kind === "heading")?.text ?? "";
  // Some authors keep the template's brackets around their own title.
  const unfilled = PLACEHOLDER_TITLE.test(record.title) ||
    (title.endsWith(`[${record.title}]`) && !stated);
  if (unfilled || /(^|\/)_?templates?\//i.test(file)) return "template";

  const has = (name: SectionName) => outline.sections.some((section) => section.name === name);
  const argued = has("decision") && (has("context") || record.date !== undefined);
  const entries = counted ? [] : readEntries(file, document, options);
  if (entries.length > 0) return entries;
  if (INDEX_NAME.test(name) && !counted && !(ownsFolder && stated && argued)) return "index";
  const isRecord = counted || stated || argued || declaresRecord(title) ||
    record.alias !== undefined;
  if (!isRecord || text.trim() === "") return "not a decision record";
  record.alias = bestNumber(number, record.alias) ?? (ownsFolder ? slug : undefined);
  record.title ||= slug.slice(number?.length).replace(/[-_]+/g, " ").trim() || slug;
  return [record];
}

/** A heading's number is often a leftover of the file it was copied from, so the name's wins. */
function bestNumber(ofFile: string | undefined, ofHeading: string | undefined): string | undefined {
  if (ofFile === undefined || ofHeading === undefined) return ofFile ?? ofHeading;
  const [file, heading] = [numberOf(ofFile), numberOf(ofHeading)];
  return file?.value === heading?.value && heading?.series ? ofHeading : ofFile;
}

function reportDuplicateNumbers(records: SourceRecord[]): void {
  for (const [first, ...rest] of Map.groupBy(records, numberKey).values()) {
    for (const { file, line = 1, findings } of rest) {
      findings.push({ file, line, message: `has the same number as ${first.file}; both keep it` });
    }
  }
}

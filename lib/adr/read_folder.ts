// Reads a folder of Markdown files: which are decision records, and how they are linked.

import { basename, dirname } from "pathe";
import { parseDocument } from "./document.ts";
import type { Outline } from "./fields.ts";
import { linkRecords, numberOf, slugOf } from "./links.ts";
import { readEntries } from "./read_entries.ts";
import { type ReadOptions, readRecord } from "./read_record.ts";
import type { SourceRecord } from "./source_record.ts";
import { fold } from "./vocabulary.ts";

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

const FILLER = /\b(\d+|[xyn]{3,}|m?adrs?|architect\w+|decisions?|records?|md|de|en|es|fr)\b/g;
const INDEX_NAME = /^(readme|index|toc|log|changelog|contributing|summary|agents|claude)$/;
const TEMPLATE_NAME =
  /^(\w+ )?(template|vorlage|modele|gabarit|plantilla)( (short|long|full|minimal|bare|short title))*$/;
const PLACEHOLDER_TITLE = /^([[{<].*[\]}>]|(short )?(title|titel|titre|t[ií]tulo)( of .*)?)$/i;

export function readFolder(files: SourceFile[], options: ReadOptions = {}): Folder {
  const records: SourceRecord[] = [];
  const skipped: Skipped[] = [];
  const recordFolders = new Set(
    files.filter(({ file }) => /^adr\.md$/i.test(basename(file))).map(({ file }) => dirname(file)),
  );
  for (const { file, text } of files) {
    const read = recordFolders.has(dirname(file)) && !/^adr\b/i.test(basename(file))
      ? "companion"
      : readFile(file, text, options);
    if (typeof read === "string") skipped.push({ file, reason: read });
    else records.push(...read);
  }
  reportDuplicateNumbers(records);
  return { records, successors: linkRecords(records), skipped };
}

function readFile(
  file: string,
  text: string,
  options: ReadOptions,
): SourceRecord[] | Skipped["reason"] {
  const slug = slugOf(file);
  const number = /^((?:[a-z]{0,3}dr|ad|d|dec|rfc)[-_ ]?)?\d{1,5}(?!\d|-\d\d-\d\d)/i.exec(slug)?.[0];
  const numbered = number !== undefined || /^\d{4}-?\d\d-?\d\d/.test(slug);
  const document = parseDocument(text);
  const entries = numbered ? [] : readEntries(file, document, options);
  const name = fold(basename(file)).replace(FILLER, "").replace(/ +/g, " ").trim();
  const template = TEMPLATE_NAME.test(name) || /(^|\/)_?templates?\//i.test(file);
  const { record, outline } = readRecord(file, document, options);
  // "0012-email-template.md" may be a decision about a template.
  const aboutTemplate = numberOf(number)?.value && name.includes(" ") &&
    record.status !== "unknown";
  if (template && !aboutTemplate) return "template";
  if (entries.length > 0) return entries;
  const ownsFolder = basename(file).replace(/\.\w+$/, "") !== slug;
  if (INDEX_NAME.test(name) && !(ownsFolder && numbered) && !numberOf(number)?.value) {
    return "index";
  }
  if (PLACEHOLDER_TITLE.test(record.title)) return "template";
  const counted = numbered && numberOf(number)?.value !== 0;
  if (!isRecord(record, outline, counted || record.alias !== undefined)) {
    return "not a decision record";
  }
  const slugAlias = ownsFolder && slug !== "." ? slug : undefined;
  record.alias = bestNumber(number, record.alias) ?? slugAlias;
  record.title ||= slug.slice(number?.length).replace(/[-_]+/g, " ").trim() || slug;
  return [record];
}

function isRecord(record: SourceRecord, outline: Outline, numbered: boolean): boolean {
  const has = (name: string) => outline.sections.some((section) => section.name === name);
  if (numbered) return record.text.trim() !== "";
  return record.status !== "unknown" || (has("decision") && (has("context") || !!record.date));
}

/** A heading's number is often a leftover of the file it was copied from, so the name's wins. */
function bestNumber(ofFile: string | undefined, ofHeading: string | undefined): string | undefined {
  if (ofFile === undefined || ofHeading === undefined) return ofFile ?? ofHeading;
  const [file, heading] = [numberOf(ofFile), numberOf(ofHeading)];
  return file?.value === heading?.value && heading?.series ? ofHeading : ofFile;
}

function reportDuplicateNumbers(records: SourceRecord[]): void {
  const groups = Map.groupBy(records.filter(({ alias }) => numberOf(alias)), ({ alias, file }) => {
    const { series, value } = numberOf(alias)!;
    return `${dirname(file)} ${series || "adr"} ${value}`;
  });
  for (const [first, ...rest] of groups.values()) {
    for (const { file, line = 1, findings } of rest) {
      findings.push({ file, line, message: `has the same number as ${first.file}; both keep it` });
    }
  }
}

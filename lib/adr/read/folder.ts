// Reads a folder of documents: which are decision records, and how they are linked.

import { basename, dirname, extname } from "pathe";
import { parseDocument } from "../document.ts";
import { translationOf } from "../markup/mod.ts";
import type { SourceRecord } from "../source_record.ts";
import { bareWords, type SectionName } from "../vocabulary.ts";
import { readEntries } from "./entries.ts";
import { linkRecords } from "./links.ts";
import { type ReadOptions, readRecord } from "./record.ts";
import { FILE_NUMBER, numberKey, numberOf, slugOf } from "./references.ts";
import { opensWithStatus } from "./status.ts";
import { declaresRecord } from "./title.ts";

export interface SourceFile {
  /** Relative to the folder, with `/`. */
  file: string;
  text: string;
}

export interface Skipped {
  file: string;
  reason: "index" | "template" | "companion" | "not a decision record" | "not read";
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
const PLACEHOLDER_TITLE = /^([{<].*[}>]|(short )?(title|titel|titre|t[ií]tulo)( of .*)?)$/i;

export function readFolder(files: SourceFile[], options: ReadOptions = {}): Folder {
  const records: SourceRecord[] = [];
  const skipped: Skipped[] = [];
  const alone = files.map(({ file, text }) => recordsIn(file, text, options));
  // Where an adr.md is itself one record, the files beside it belong to it.
  const recordFolders = new Set(
    files.filter(({ file }, at) => /^adr\.\w+$/i.test(basename(file)) && isOneRecord(alone[at]))
      .map(({ file }) => dirname(file)),
  );
  const read = alone.map((found, at) => {
    const { file } = files[at];
    if (!recordFolders.has(dirname(file)) || /^adr\b/i.test(basename(file))) return found;
    const isOwn = isOneRecord(found) && isCounted(slugOf(file)) && found[0].statusText !== "";
    return isOwn ? found : "companion";
  });
  const single = read.flatMap((found) => typeof found === "string" ? [] : found)
    .filter(({ line }) => line === undefined);
  const numbers = new Set(single.map(numberKey));
  read.forEach((found, at) => {
    const { file } = files[at];
    if (typeof found === "string") skipped.push({ file, reason: found });
    // Numbered headings that repeat the files beside them are only an overview.
    else if (found[0].line && found.some((entry) => numbers.has(numberKey(entry)))) {
      skipped.push({ file, reason: "index" });
    } else records.push(...found);
  });
  reportDuplicateNumbers(records);
  return { records, successors: linkRecords(records), skipped };
}

function isOneRecord(found: SourceRecord[] | string): found is [SourceRecord] {
  return typeof found !== "string" && found[0].line === undefined;
}

/** Number zero is where teams keep their template, their index or a note on the process. */
function isCounted(slug: string): boolean {
  return /[1-9]/.test(FILE_NUMBER.exec(slug)?.[0] ?? "") || /^\d{4}-?\d\d-?\d\d/.test(slug);
}

function recordsIn(
  file: string,
  text: string,
  options: ReadOptions,
): SourceRecord[] | Skipped["reason"] {
  const slug = slugOf(file);
  const number = FILE_NUMBER.exec(slug)?.[0];
  const counted = isCounted(slug);
  const ownsFolder = !basename(file).startsWith(slug) && slug !== ".";
  const name = bareWords(basename(file, extname(file)).replace(/([a-z])([A-Z])/g, "$1 $2")).replace(
    FILLER,
    "",
  )
    .replace(/ +/g, " ").trim();
  const document = parseDocument(text, translationOf(file));
  const { record, outline } = readRecord(file, document, options);
  if (record.ledgerId && record.title) return [record];
  const stated = opensWithStatus(record.statusText);
  // "0012-email-template.md" is a decision about a template.
  // Others fill the template in and keep its name.
  const isFilled = number !== undefined && stated && record.date !== undefined &&
    (counted || !/templ|vorlage|mod[eè]le|plantilla|tit[elr]|t[ií]tulo/i.test(record.title));
  if (TEMPLATE_NAME.test(name) && !(counted && name.includes(" ")) && !isFilled) return "template";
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
  if (!isRecord && /^adr\.\w+$/i.test(basename(file))) return "index";
  if (!isRecord || text.trim() === "") return "not a decision record";
  record.alias = bestNumber(number, record.alias) ?? (ownsFolder ? slug : undefined);
  // "7 Use a queue" opens with the file's number, and "12 factor apps" does not.
  const [bare, digits] = /^(\d+)[ _-]+(?=\S)/.exec(record.title) ?? [];
  if (bare && Number(digits) === numberOf(number)?.value) {
    record.title = record.title.slice(bare.length);
  }
  if (record.title === "") {
    record.title = slug.slice(number?.length).replace(/[-_]+/g, " ").trim() || slug;
    record.findings.push({ file, line: 1, message: "no title was found; the file's name is used" });
  }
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

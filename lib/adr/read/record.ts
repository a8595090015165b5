// Reads one decision from a document, whichever template it came from.

import { type DateOrder, isOnlyDate } from "../dates.ts";
import { type Block, type Document, plain, stringsOf } from "../document.ts";
import type { Report, SourceFinding, SourceRecord } from "../source_record.ts";
import {
  bareWords,
  type FieldName,
  isUnfilled,
  saysNothing,
  SECTION_NAMES,
} from "../vocabulary.ts";
import { dateOf, fieldDate } from "./decision_date.ts";
import { fieldName, type Outline, outlineOf } from "./fields.ts";
import { mentionsOf } from "./mentions.ts";
import { readArgument } from "./passages.ts";
import { statusFieldsOf } from "./statements.ts";
import { exactStatus, namesSuccessor } from "./status.ts";
import { type Heading, readHeading } from "./title.ts";
import { statusOf } from "./verdict.ts";

export interface ReadOptions {
  dateOrder?: DateOrder;
}

const TEMPLATE_TEXT = /^([{<]|\[(list|name|who)\b)/i;

export function readRecord(
  file: string,
  document: Document,
  options: ReadOptions,
): { record: SourceRecord; outline: Outline } {
  const findings: SourceFinding[] = [];
  const report: Report = (line, message) => findings.push({ file, line, message });
  if (document.brokenYamlLine) {
    report(document.brokenYamlLine, "the front matter is not valid YAML; read as plain lines");
  }
  const titleBlock = titleBlockOf(document);
  const outline = outlineOf(document, titleBlock);
  const first = (name: FieldName) => outline.fields.find((field) => field.name === name);
  const text = (name: FieldName) => first(name) && plain(first(name)!.value);
  const list = (name: FieldName) => first(name)?.value.split(/[\n,;、]/).map(plain) ?? [];
  const [ledgerId] = stringsOf(document.frontMatter.ledger_id);
  const [title] = stringsOf(document.frontMatter.title);
  // Our own pages hold their title verbatim, so nothing is stripped from it.
  const heading = ledgerId && title
    ? { title, number: stringsOf(document.frontMatter.alias)[0] }
    : bestHeading(titleBlock?.text, first("title")?.value ?? subtitleOf(outline, titleBlock));
  const line = titleBlock?.line ?? 1;
  const tag = heading.statusTag ? { value: heading.statusTag, line } : undefined;
  const statusFields = statusFieldsOf(file, document, outline, tag);
  const standing = statusOf(statusFields, document, report);
  const argument = readArgument(document, outline);
  const record: SourceRecord = {
    file,
    text: document.lines.join("\n"),
    title: heading.title,
    ...standing,
    statusReason: text("reason") ?? standing.statusReason,
    date: dateOf(outline, statusFields, standing.status, titleBlock, options.dateOrder, report),
    ledgerId,
    alias: heading.number ?? text("number")?.match(/^[\w-]{0,12}\d$/)?.[0],
    ...mentionsOf(document, outline, statusFields),
    deciders: TEMPLATE_TEXT.test(text("deciders") ?? "")
      ? []
      : list("deciders").map((name) => name.replace(/[[\]]/g, "")).filter((name) =>
        !isUnfilled(name)
      ),
    owner: list("owner").join(", ") || undefined,
    reviewOn: fieldDate(first("reviewOn"), options.dateOrder, () => {}),
    category: text("category"),
    tags: list("tags").filter(Boolean),
    affects: list("affects").filter(Boolean),
    evidence: [],
    ...argument,
    triggers: first("triggers")?.value.split("\n").map(plain) ?? argument.triggers,
    findings,
  };
  return { record, outline };
}

/** The first heading, unless it names a section. */
function titleBlockOf(document: Document): Block | undefined {
  const headings = document.blocks.filter(({ kind }) => kind === "heading");
  const words = bareWords(plain(headings[0]?.text ?? ""));
  return SECTION_NAMES.has(words) || fieldName(words) ? undefined : headings[0];
}

/** A title below a heading that is only "ADR 7", or a first line that has a number and no `#`. */
function subtitleOf({ head: [first] }: Outline, title: Block | undefined): string | undefined {
  if (!first || first.depth > 6 || fieldName(first.text.split(/[:：]/)[0])) return undefined;
  const isLine = first.kind === "paragraph" && /^[^\n]{3,100}(?<![.。:])$/.test(first.text) &&
    !isOnlyDate(first.text) && !exactStatus(first.text) && !namesSuccessor(first.text);
  const isTitle = first.kind === "heading" || (isLine && (title || readHeading(first.text).number));
  return isTitle ? first.text : undefined;
}

function bestHeading(h1: string | undefined, titleField: string | undefined): Heading {
  const [own, stated] = [readHeading(h1 ?? ""), readHeading(titleField?.split("\n")[0] ?? "")];
  return {
    title: own.title || stated.title,
    number: own.number ?? stated.number,
    statusTag: own.statusTag ?? (saysNothing(stated.title) ? undefined : stated.statusTag),
  };
}

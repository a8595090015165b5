// Reads one decision from a document, whichever template it came from.

import { type DateOrder, type DateReading, isOnlyDate, readDates } from "../dates.ts";
import { type Block, type Document, plain, stringsOf } from "../document.ts";
import type { Report, SourceFinding, SourceRecord } from "../source_record.ts";
import {
  bareWords,
  type FieldName,
  isUnfilled,
  saysNothing,
  SECTION_NAMES,
  type Status,
} from "../vocabulary.ts";
import { type Field, fieldName, type Outline, outlineOf } from "./fields.ts";
import { mentionsOf } from "./mentions.ts";
import { readArgument } from "./passages.ts";
import { linesIn, statusFieldsOf } from "./statements.ts";
import { SUPERSEDED_BY } from "./relations.ts";
import { exactStatus, namesSuccessor, readStatus } from "./status.ts";
import { type Heading, readHeading } from "./title.ts";
import { statusOf } from "./verdict.ts";

export interface ReadOptions {
  dateOrder?: DateOrder;
}

const TEMPLATE_TEXT = /^([{<]|\[(list|name|who)\b)/i;

const STATUS_CLAUSE =
  /\n|→|->|; | [·|] (?<!^\|.{0,80})|(?<=\)|\d{4}|-\d\d|\p{L}{5})\. (?=\p{Lu})/mu;
/** "Use a queue (2021-03-04)" and "2021-03-04: Use a queue", as logs write their entries. */
const TITLE_DATE = /(?<=\()\d{4}-\d\d-\d\d(?=\)$)|(?<=^|^ADR[ -])\d{4}-\d\d-\d\d(?=:| [–—-] )/;

const DATE_PROBLEMS = {
  ambiguous: "the date can be read day first or month first; left out (--date-order settles it)",
  impossible: "the date is not in the calendar; left out",
  partial: "the date does not give a day, a month and a four-digit year; left out",
};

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
    date: dateOf(outline, statusFields, standing.status, titleBlock, options, report),
    ledgerId,
    alias: heading.number ?? text("number")?.match(/^[\w-]{0,12}\d$/)?.[0],
    ...mentionsOf(document, outline, statusFields),
    deciders: TEMPLATE_TEXT.test(text("deciders") ?? "")
      ? []
      : list("deciders").map((name) => name.replace(/[[\]]/g, "")).filter((name) =>
        !isUnfilled(name)
      ),
    owner: list("owner").join(", ") || undefined,
    reviewOn: fieldDate(first("reviewOn"), options, () => {}),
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

function dateOf(
  outline: Outline,
  statusFields: Field[],
  status: Status,
  title: Block | undefined,
  options: ReadOptions,
  report: Report,
): string | undefined {
  const named = (name: FieldName) => outline.fields.filter((field) => field.name === name);
  const dated = ({ value }: Field) => readDates(plain(value)).length > 0;
  const isOvertaken = ({ value }: Field): number => {
    const step = readStatus(value).status;
    const isOverturned = status === "accepted" && (step === "rejected" || step === "deferred");
    return Number(step === "proposed" || isOverturned);
  };
  const beside = statusFields.flatMap((field) =>
    field.value.split(STATUS_CLAUSE).map((clause) => clause.split(SUPERSEDED_BY)[0])
      .filter(datesTheDecision).map((value) => ({ ...field, value }))
  ).sort((a, b) => isOvertaken(a) - isOvertaken(b));
  const lines = outline.head.filter(({ kind }) => kind !== "code").flatMap(linesIn)
    .map((line): Field => ({ name: "date", ...line }));
  const alone = lines.filter(({ value }) => isOnlyDate(value));
  const [inTitle] = TITLE_DATE.exec(plain(title?.text ?? "")) ?? [];
  if (inTitle) alone.push({ name: "date", value: inTitle, line: title!.line });
  const stated = [...named("decidedOn").filter(dated), ...named("date"), ...named("createdOn")];
  const field = [...stated, ...beside, ...named("changelog"), ...alone].find(dated) ?? stated[0];
  const other = [...named("updatedOn"), ...lines.filter(({ value }) => value.length < 80)].find(
    dated,
  );
  if (!field && other) report(other.line, "this date may not be the decision's; left out");
  return fieldDate(field, options, report);
}

/** The day on which a record was replaced, withdrawn or amended is not the day of its decision. */
function datesTheDecision(clause: string): boolean {
  if (/\b(amend|updat|revis)/i.test(clause.split(/\d/)[0])) return false;
  const { status, problem } = readStatus(clause);
  return isOnlyDate(clause) || problem === "conditional" || problem === "qualified" ||
    !/^(superseded|deprecated|unknown)$/.test(status);
}

export function fieldDate(
  field: Field | undefined,
  options: ReadOptions,
  report: Report,
): string | undefined {
  if (!field) return undefined;
  const dates = field.value.split("\n").flatMap((line) =>
    // In "March 2024 (written up 2024-06-01)" the bracket dates something else.
    readDates(
      field.name === "date" ? plain(line).replace(/(?<=\d{4} )\(.*/, "") : plain(line),
      options.dateOrder,
    ).slice(0, 1)
  );
  const reading = field.name === "changelog" ? oldestEnd(dates) : dates[0];
  if (reading && "date" in reading) return reading.date;
  report(field.line, DATE_PROBLEMS[reading?.problem ?? "partial"]);
}

/** A changelog's first entry, which is at the bottom when it lists the newest first. */
function oldestEnd(entries: DateReading[]): DateReading | undefined {
  const dates = entries.flatMap((entry) => "date" in entry ? [entry.date] : []);
  const descending = dates.length > 1 &&
    dates.every((date, at) => at === 0 || date <= dates[at - 1]);
  return descending ? entries.at(-1) : entries[0];
}

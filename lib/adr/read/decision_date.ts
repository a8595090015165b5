// Which of a record's dates is the day of its decision.

import { type DateOrder, type DateReading, isOnlyDate, readDates, withoutDates } from "../dates.ts";
import { type Block, plain } from "../document.ts";
import type { Report } from "../source_record.ts";
import type { FieldName, Status } from "../vocabulary.ts";
import type { Field, Outline } from "./fields.ts";
import { SUPERSEDED_BY } from "./relations.ts";
import { linesIn } from "./statements.ts";
import { readStatus } from "./status.ts";
import { statusWordsIn } from "./status_words.ts";

const STATUS_CLAUSE =
  /\n|→|->|; | [·|] (?<!^\|.{0,80})|(?<=\)|\d{4}|-\d\d|\p{L}{5})\. (?=\p{Lu})/mu;
/** "Use a queue (2021-03-04)" and "2021-03-04: Use a queue", as logs write their entries. */
const TITLE_DATE = /(?<=\()\d{4}-\d\d-\d\d(?=\)$)|(?<=^|^ADR[ -])\d{4}-\d\d-\d\d(?=:| [–—-] )/;

const DATE_ENTRY = /\n|; |→|(?<=\)|-\d\d|\d{4})(?:,| [/·|]) /;
const NOT_THE_DECISION = /\b(amend|implement|ship|complete|done)/i;

const DATE_PROBLEMS = {
  ambiguous: "the date can be read day first or month first; left out (--date-order settles it)",
  impossible: "the date is not in the calendar; left out",
  partial: "the date does not give a day, a month and a four-digit year; left out",
};

export function dateOf(
  outline: Outline,
  statusFields: Field[],
  status: Status,
  title: Block | undefined,
  order: DateOrder | undefined,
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
  return fieldDate(field, order, report);
}

/** The day on which a record was replaced, withdrawn or amended is not the day of its decision. */
function datesTheDecision(clause: string): boolean {
  if (/\b(amend|updat|revis)/i.test(clause.split(/\d/)[0])) return false;
  const { status, problem } = readStatus(clause);
  return isOnlyDate(clause) || problem === "qualified" ||
    !/^(superseded|deprecated|unknown)$/.test(status);
}

export function fieldDate(
  field: Field | undefined,
  order: DateOrder | undefined,
  report: Report,
): string | undefined {
  if (!field) return undefined;
  const entries = field.name === "changelog" ? field.value.split("\n") : approvalFirst(field.value);
  const dates = entries.flatMap((line) =>
    // In "March 2024 (written up 2024-06-01)" the bracket dates something else.
    readDates(
      field.name === "date" ? plain(line).replace(/(?<=\d{4} )\(.*/, "") : plain(line),
      order,
    ).slice(0, 1)
  );
  const reading = field.name === "changelog" ? oldestEnd(dates) : dates[0];
  if (reading && "date" in reading) return reading.date;
  report(field.line, DATE_PROBLEMS[reading?.problem ?? "partial"]);
}

/** The entries of a list such as "Drafted: 2024-02-01, Approved: 2024-05-20". */
function approvalFirst(value: string): string[] {
  const entries = value.split(DATE_ENTRY);
  const approves = (entry: string): boolean =>
    statusWordsIn(withoutDates(plain(entry))).includes("accepted") && !NOT_THE_DECISION.test(entry);
  return [...entries.filter(approves), ...entries];
}

/** A changelog's first entry, which is at the bottom when it lists the newest first. */
function oldestEnd(entries: DateReading[]): DateReading | undefined {
  const dates = entries.flatMap((entry) => "date" in entry ? [entry.date] : []);
  const descending = dates.length > 1 &&
    dates.every((date, at) => at === 0 || date <= dates[at - 1]);
  return descending ? entries.at(-1) : entries[0];
}

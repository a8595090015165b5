// Dates as people write them. One that can be read two ways is never guessed.

import { bareWords, MONTHS } from "./vocabulary.ts";

/** How to read 03/04/2024. */
export type DateOrder = "dmy" | "mdy";

export type DateReading = { date: string } | { problem: "ambiguous" | "impossible" };

const DAY = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th|er|o)?`;
const MONTH = String.raw`(?<month>\p{L}{3,12})`;
const YEAR = String.raw`(?<year>\d{4})`;
const GAP = String.raw`(?:[\s.,/‐-–-]{1,3}(?:(?:of|de|del) )?)`;

const FORMS = [
  String.raw`${YEAR}\s?[-/.‐-–_年년]\s?(?<month>\d{1,2})\s?[-/.‐-–_月월]\s?(?<day>\d{1,2})`,
  String.raw`(?<year>(?:19|20)\d\d)(?<month>[01]\d)(?<day>[0-3]\d)`,
  String.raw`(?<day>\d{1,2})\. ?(?<month>\d{1,2})\. ?${YEAR}`,
  String.raw`(?<first>\d{1,2}) ?[-/‐-–] ?(?<second>\d{1,2}) ?[-/‐-–] ?${YEAR}`,
  String.raw`(?<![/\w])(?<first>[0-3]?\d)/(?<second>[0-3]?\d)/(?<shortYear>\d\d)(?!/)`,
  String.raw`${YEAR} (?<month>\d\d) (?<day>\d\d)`,
  `${DAY}${MONTH}${YEAR}`,
  `${DAY}${GAP}${MONTH}${GAP}${YEAR}`,
  `${MONTH}${GAP}${DAY}${GAP}${YEAR}`,
  `${YEAR}${GAP}${MONTH}${GAP}${DAY}`,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, "giu"));

/** Every full date in the text, in order. A month alone is no date. */
export function readDates(text: string, order?: DateOrder): DateReading[] {
  const usual = text.normalize("NFKC");
  return FORMS.flatMap((form) => [...usual.matchAll(form)])
    .sort((a, b) => a.index - b.index)
    .flatMap((match) => interpret(match.groups ?? {}, order) ?? []);
}

export function withoutDates(text: string): string {
  return FORMS.reduce((rest, form) => rest.replace(form, " "), text);
}

export function isOnlyDate(text: string): boolean {
  const alone = (form: RegExp) => /^[^\p{L}\d]*[日일г]?\.?$/u.test(text.replace(form, ""));
  return text.length < 40 && /\d/.test(text) && FORMS.some(alone);
}

export function isIsoDate(text: string): boolean {
  const time = Date.parse(text);
  return !Number.isNaN(time) && new Date(time).toISOString().slice(0, 10) === text;
}

function interpret(parts: Record<string, string>, order?: DateOrder): DateReading | undefined {
  if (parts.first === undefined) {
    const month = /^\d/.test(parts.month) ? Number(parts.month) : monthNumber(parts.month);
    return month === undefined ? undefined : calendarDate(parts.year, month, Number(parts.day));
  }
  const [first, second] = [Number(parts.first), Number(parts.second)];
  // 15/12/22 may also begin with its year.
  if (parts.shortYear && second <= 12 && !order) return { problem: "ambiguous" };
  const year = parts.year ?? `20${parts.shortYear}`;
  if (first > 12 || first === second) return calendarDate(year, second, first);
  if (second > 12 || order === "mdy") return calendarDate(year, first, second);
  return order === "dmy" ? calendarDate(year, second, first) : { problem: "ambiguous" };
}

function monthNumber(word: string): number | undefined {
  const index = MONTHS.findIndex((names) => names.some((name) => name.startsWith(bareWords(word))));
  return index < 0 ? undefined : index + 1;
}

function calendarDate(year: string, month: number, day: number): DateReading {
  const date = [year, month, day].map((part) => String(part).padStart(2, "0")).join("-");
  return isIsoDate(date) ? { date } : { problem: "impossible" };
}

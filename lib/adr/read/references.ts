// Finds the record that a link, a file's name, a number or a title means.

import { basename, dirname, join } from "pathe";
import { linksIn, plain } from "../document.ts";
import type { Mention, SourceRecord } from "../source_record.ts";
import { RECORD_EXTENSION } from "../standing.ts";
import { bareWords } from "../vocabulary.ts";

const NUMBERED =
  /(?<![a-z\d/.-])(?:([a-z]{0,3}dr|ad|d|dec|decision|rf[cd]|[a-z][ei]p(?=[ -]))[\s_#-]{0,2}|[a-z]{1,4}-(?=0))?(\d{1,5})(?![\d/]|-\d|\.\d)/giu;

export const FILE_NUMBER =
  /^(?:(?:(?:[a-z]+-)?[a-z]{0,3}dr(?:-[a-z]+)?|ad|d|dec|decision|rf[cd]|[a-z][ei]p(?=-))[-_ ]?)?\d{1,5}(?!\d|-\d\d-\d\d)/i;

export type Index = Record<
  "file" | "slug" | "words" | "number" | "title",
  Map<unknown, SourceRecord[]>
>;

export interface Resolution {
  targets: SourceRecord[];
  /** False where a link leads nowhere, and only its number points at them. */
  sure: boolean;
}

/** "ADR-0007" and "7" are one number. The letters tell the series of a folder that has several. */
export function numberOf(alias: string | undefined): { series: string; value: number } | undefined {
  const match = /^(?:([a-z][a-z -]*?)[\s_#:-]*)?(\d+)$/i.exec(alias ?? "");
  return match ? { series: (match[1] ?? "").toLowerCase(), value: Number(match[2]) } : undefined;
}

/** Equal for records that have one number in one folder. */
export function numberKey({ alias, file }: { alias?: string; file: string }): string {
  const number = numberOf(alias);
  return number ? `${dirname(file)} ${number.series || "adr"} ${number.value}` : `${file} ${alias}`;
}

/** The file's name, or its folder's where every record's file is called the same. */
export function slugOf(path: string): string {
  const name = basename(path).replace(RECORD_EXTENSION, "").replace(/\.html$/i, "");
  return /^(adr|readme|index)$/i.test(name) ? basename(dirname(path)) : name;
}

/** What is left of a name when its record gets another number. */
function nameWords(path: string): string {
  return bareWords(slugOf(path).replace(FILE_NUMBER, ""));
}

export function indexOf(records: SourceRecord[]): Index {
  return {
    file: Map.groupBy(records, ({ file }) => file),
    slug: Map.groupBy(records, ({ file }) => slugOf(file)),
    words: Map.groupBy(records, ({ file }) => nameWords(file) || undefined),
    number: Map.groupBy(records, ({ alias }) => numberOf(alias)?.value),
    title: Map.groupBy(records, ({ title }) => bareWords(title)),
  };
}

export function pointsSomewhere(text: string): boolean {
  return linksIn(text).length > 0 || /\.(md|adoc|rst)\b/.test(text) || text.search(NUMBERED) >= 0;
}

/** The best evidence first: a path, the words of a name, a title, a number. Each must fit one record. */
export function resolve(mention: Mention, from: SourceRecord, index: Index): Resolution {
  const text = plain(mention.text);
  const links = linksIn(mention.text).map((target) => target.replace(/(?<=.)[#?].*/, ""));
  const names = text.match(/[\p{L}\d./_-]+[\p{L}\d]/gu)?.filter((word) => /[-_./]/.test(word)) ??
    [];
  const numbers = [...text.matchAll(NUMBERED)].filter(([whole, series, digits], at) =>
    series || digits.startsWith("0") ||
    // In a file of entries "#13" is another entry. Elsewhere it is an issue.
    (from.line !== undefined && !mention.casual && text.includes(`#${whole}`)) ||
    (!mention.casual && at === 0 && /^[\s:#[(]*$/.test(text.slice(0, text.indexOf(whole))))
  );
  const files = [...links, ...names.filter((name) => FILE_NUMBER.test(basename(name)))];
  const local = links.filter((target) => !/^[a-z]+:/i.test(target));
  const titled = (words: string): SourceRecord[] => index.title.get(bareWords(words)) ?? [];
  const byName = [
    links.map((target) => byPath(target, from, index)),
    names.map((name) => byPath(name, from, index)),
    files.map((file) => index.words.get(nameWords(file)) ?? []),
    [titled(text.replace(/^\W*(\p{L}{0,8}[ #-]?\d+)/u, ""))],
  ];
  const others = [
    numbers.map(([, series = "", digits]) => byNumber(series, Number(digits), from, index)),
    local.map((target) => numberOf(FILE_NUMBER.exec(slugOf(target))?.[0]))
      .map((number) => number ? byNumber(number.series, number.value, from, index) : []),
    [index.title.get(bareWords(text)) ?? index.slug.get(text) ?? []],
  ];
  for (const attempt of [...byName, ...others]) {
    const found = attempt.map((matches) => matches.filter((record) => record !== from))
      .filter((matches) => matches.length === 1).flat();
    const sure = byName.includes(attempt) || links.length === 0;
    if (found.length > 0) return { targets: [...new Set(found)], sure };
  }
  return { targets: [], sure: false };
}

function byPath(path: string, from: SourceRecord, index: Index): SourceRecord[] {
  // A link from the repository's root, or from a published site, still ends in the record's name.
  return index.file.get(join(dirname(from.file), path)) ?? index.slug.get(slugOf(path)) ?? [];
}

/** Where several folders have the number, the record's own folder is meant. */
function byNumber(series: string, value: number, from: SourceRecord, index: Index): SourceRecord[] {
  const wanted = series.toLowerCase().replace("decision", "");
  const found = (index.number.get(value) ?? []).filter(({ alias }) => {
    const own = numberOf(alias)!.series;
    return wanted === "" || own === "" || own.split(/[ -]/).includes(wanted);
  });
  const beside = found.filter(({ file }) => dirname(file) === dirname(from.file));
  return beside.length > 0 ? beside : found;
}

// Turns what records say about each other into links.

import { basename, dirname, join } from "pathe";
import { linksIn, plain } from "../document.ts";
import type { Mention, SourceRecord } from "../source_record.ts";
import { bareWords } from "../vocabulary.ts";

const NUMBERED =
  /(?<![a-z\d/.-])(?:([a-z]{0,3}dr|ad|d|dec|decision|rfc)[\s_#-]{0,2}|[a-z]{1,4}-(?=0))?(\d{1,5})(?![\d/]|-\d|\.\d)/giu;

type Index = Record<"file" | "slug" | "number" | "title", Map<unknown, SourceRecord[]>>;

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

function indexOf(records: SourceRecord[]): Index {
  return {
    file: Map.groupBy(records, ({ file }) => file),
    slug: Map.groupBy(records, ({ file }) => slugOf(file)),
    number: Map.groupBy(records, ({ alias }) => numberOf(alias)?.value),
    title: Map.groupBy(records, ({ title }) => bareWords(title)),
  };
}

export interface TopicLinks<Target> {
  dependsOn: Target[];
  parent?: Target;
  /** Whether all that the record names was found. */
  complete: boolean;
}

/** What each record that becomes a topic depends on, and is a part of. */
export function linkTopics<Found extends SourceRecord>(
  records: Found[],
): Map<Found, TopicLinks<Found>> {
  const index = indexOf(records);
  return new Map(
    records.filter((record) => !isDecided(record)).map((record) => {
      let complete = true;
      const find = (mention: Mention, what: string): Found[] => {
        const targets = resolve(mention, record, index) as Found[];
        if (targets.length > 0) return targets;
        complete = false;
        // Site generators use `parent` for a menu's name.
        if (mention !== record.parent || pointsSomewhere(mention.text)) {
          report(record, mention.line, `${what} is not one record of this folder; not linked`);
        }
        return [];
      };
      const dependsOn = (record.dependsOn ?? []).flatMap((mention) =>
        find(mention, "a dependency")
      );
      const parent = record.parent && find(record.parent, "its parent")[0];
      return [record, { dependsOn, parent, complete }];
    }),
  );
}

/** The successors of each record that has any. What cannot be settled is added to its findings. */
export function linkRecords(records: SourceRecord[]): Map<SourceRecord, SourceRecord[]> {
  const index = indexOf(records);
  for (const record of records) settleClaim(record, index);
  const successors = new Map<SourceRecord, SourceRecord[]>();
  for (const record of records.filter(isEnded)) {
    // The prose may speak of other records' successors, so it yields to a successor that is stated.
    const direct = record.successors.filter(({ casual, text }) => !casual && pointsSomewhere(text));
    const found = (direct.length > 0 ? direct : record.successors)
      .map((mention) => resolve(mention, record, index));
    const named = found.find((targets) => targets.length > 0);
    if (named) successors.set(record, named);
  }
  const stated = new Set(successors.keys());
  for (const record of records) {
    for (const mention of record.predecessors) {
      const targets = resolve(mention, record, index);
      if (targets.length === 0 && !mention.casual && pointsSomewhere(mention.text)) {
        report(
          record,
          mention.line,
          "what it supersedes is not one record of this folder; not linked",
        );
      }
      for (const old of targets.filter((old) => !stated.has(old))) {
        if (isEnded(old) || (old.status === "unknown" && !mention.casual && isDecided(record))) {
          successors.set(old, [...new Set([...successors.get(old) ?? [], record])]);
        } else if (!mention.casual) {
          const message = `says that it supersedes ${old.file}, which says it is ${old.status}`;
          report(record, mention.line, `${message}; not linked`);
        }
      }
    }
  }
  for (const record of records) {
    if (record.status !== "superseded" || successors.has(record)) continue;
    const line = record.successors[0]?.line ?? record.line ?? 1;
    report(
      record,
      line,
      "superseded, but its successor is not one record of this folder; not linked",
    );
  }
  return successors;
}

function settleClaim(record: SourceRecord, index: Index): void {
  const claim = record.claimedSuccessor;
  if (!claim || !isDecided(record)) return;
  if (resolve(claim, record, index).length > 0) {
    record.successors.unshift(claim);
    if (!isEnded(record)) record.status = "superseded";
  } else if (!isEnded(record)) {
    report(record, claim.line, '"superseded by" names no record; the status is kept');
  }
}

/** Whether the record becomes a decision in the ledger. The others become topics. */
export function isDecided({ status }: SourceRecord): boolean {
  return status !== "proposed" && status !== "deferred" && status !== "rejected";
}

function isEnded({ status }: SourceRecord): boolean {
  return status === "superseded" || status === "deprecated";
}

function report(record: SourceRecord, line: number, message: string): void {
  if (record.findings.some((finding) => finding.message === message)) return;
  record.findings.push({ file: record.file, line, message });
}

function pointsSomewhere(text: string): boolean {
  return linksIn(text).length > 0 || /\.md\b/.test(text) || text.search(NUMBERED) >= 0;
}

/** By link, else by path or slug, else by number, else by title. Each must fit one record only. */
function resolve(mention: Mention, from: SourceRecord, index: Index): SourceRecord[] {
  const text = plain(mention.text);
  const names = text.match(/[\p{L}\d./_-]+[\p{L}\d]/gu)?.filter((word) => /[-_./]/.test(word)) ??
    [];
  const numbers = [...text.matchAll(NUMBERED)].filter(([whole, series, digits], at) =>
    series || digits.startsWith("0") ||
    (!mention.casual && at === 0 && /^[\s:#[(]*$/.test(text.slice(0, text.indexOf(whole))))
  );
  const attempts = [
    linksIn(mention.text).map((target) => byPath(target, from, index)),
    names.map((name) => byPath(name, from, index)),
    numbers.map(([, series = "", digits]) => byNumber(series, Number(digits), from, index)),
    [index.title.get(bareWords(text)) ?? index.slug.get(text) ?? []],
  ];
  for (const attempt of attempts) {
    const found = attempt.map((matches) => matches.filter((record) => record !== from))
      .filter((matches) => matches.length === 1).flat();
    if (found.length > 0) return [...new Set(found)];
  }
  return [];
}

function byPath(target: string, from: SourceRecord, index: Index): SourceRecord[] {
  const path = target.replace(/[#?].*/, "");
  // A link from the repository's root, or from a published site, still ends in the record's name.
  return index.file.get(join(dirname(from.file), path)) ?? index.slug.get(slugOf(path)) ?? [];
}

/** The file's name, or its folder's where every record's file is called the same. */
export function slugOf(path: string): string {
  const name = basename(path).replace(/\.(md|mdx|markdown|html)$/i, "");
  return /^(adr|readme|index)$/i.test(name) ? basename(dirname(path)) : name;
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

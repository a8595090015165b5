// Turns what records say about each other into supersession links.

import { basename, dirname, join } from "pathe";
import { linksIn, plain } from "./document.ts";
import type { Mention, SourceRecord } from "./source_record.ts";

const NUMBERED =
  /(?<![a-z\d/.-])(?:([a-z]{0,3}dr|ad|d|dec|decision|rfc)[\s_#-]{0,2}|[a-z]{1,4}-(?=0))?(\d{1,5})(?![\d/]|-\d|\.\d)/giu;

/** "ADR-0007" and "7" are one number. The letters tell the series of a folder that has several. */
export function numberOf(alias: string | undefined): { series: string; value: number } | undefined {
  const match = /^(?:([a-z][a-z -]*?)[\s_#:-]*)?(\d+)$/i.exec(alias ?? "");
  return match ? { series: (match[1] ?? "").toLowerCase(), value: Number(match[2]) } : undefined;
}

/** The successors of each record that has any. What cannot be settled is added to its findings. */
export function linkRecords(records: SourceRecord[]): Map<SourceRecord, SourceRecord[]> {
  const successors = new Map<SourceRecord, SourceRecord[]>();
  for (const record of records.filter(isEnded)) {
    // The prose may speak of other records' successors, so it yields to a successor that is stated.
    const direct = record.successors.filter(({ casual, text }) => !casual && pointsSomewhere(text));
    const found = (direct.length > 0 ? direct : record.successors)
      .map((mention) => resolve(mention, record, records));
    const named = found.find((targets) => targets.length > 0);
    if (named) successors.set(record, named);
  }
  const stated = new Set(successors.keys());
  for (const record of records) {
    for (const mention of record.predecessors) {
      const targets = resolve(mention, record, records);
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
function resolve(mention: Mention, from: SourceRecord, records: SourceRecord[]): SourceRecord[] {
  const others = records.filter((record) => record !== from);
  const text = plain(mention.text);
  const names = text.match(/[\p{L}\d./_-]+[\p{L}\d]/gu)?.filter((word) => /[-_./]/.test(word)) ??
    [];
  const numbers = [...text.matchAll(NUMBERED)].filter(([whole, series, digits], at) =>
    series || digits.startsWith("0") ||
    (!mention.casual && at === 0 && /^[\s:#[(]*$/.test(text.slice(0, text.indexOf(whole))))
  );
  const attempts = [
    linksIn(mention.text).map((target) => byPath(target, from, others)),
    names.map((name) => byPath(name, from, others)),
    numbers.map(([, series, digits]) => byNumber(series ?? "", Number(digits), from, others)),
    [others.filter(({ title }) =>
      title.toLowerCase() === text.toLowerCase().replace(/^\W+|\W+$/g, "")
    )],
  ];
  for (const attempt of attempts) {
    const found = attempt.filter((matches) => matches.length === 1).flat();
    if (found.length > 0) return [...new Set(found)];
  }
  return [];
}

function byPath(target: string, from: SourceRecord, records: SourceRecord[]): SourceRecord[] {
  const path = target.replace(/[#?].*/, "");
  const exact = records.filter(({ file }) => file === join(dirname(from.file), path));
  // A link from the repository's root, or from a published site, still ends in the record's name.
  return exact.length > 0 ? exact : records.filter(({ file }) => slugOf(file) === slugOf(path));
}

/** The file's name, or its folder's where every record's file is called the same. */
export function slugOf(path: string): string {
  const name = basename(path).replace(/\.(md|mdx|markdown|html)$/i, "");
  return /^(adr|readme|index)$/i.test(name) ? basename(dirname(path)) : name;
}

function byNumber(
  series: string,
  value: number,
  from: SourceRecord,
  records: SourceRecord[],
): SourceRecord[] {
  const narrow = (found: SourceRecord[], keep: (record: SourceRecord) => boolean) =>
    found.some(keep) ? found.filter(keep) : found;
  const seriesOf = (record: SourceRecord) => numberOf(record.alias)?.series ?? "";
  const wanted = series.toLowerCase();
  const found = records.filter((record) =>
    numberOf(record.alias)?.value === value &&
    (wanted === "" || wanted === "decision" ||
      ["", wanted].includes(seriesOf(record).replace(/.*\b(\w*dr)\b.*/, "$1")))
  );
  return narrow(found, ({ file }) => dirname(file) === dirname(from.file));
}

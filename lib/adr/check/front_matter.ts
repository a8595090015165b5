// What a long record's front matter must hold.

import { basename } from "pathe";
import { isIsoDate } from "../dates.ts";
import { type Document, isMap, stringsOf, type Yaml } from "../document.ts";
import { CATEGORIES, LONG_RECORD_ID, LONGEST_SLUG } from "../long_record.ts";
import type { Report } from "../source_record.ts";

const STATUSES = ["Proposed", "Accepted", "Deprecated", "Superseded"];

/** The text at a path such as `classification.rigor`. */
export function frontMatterText(document: Document, path: string): string | undefined {
  const value = path.split(".")
    .reduce<Yaml | undefined>(
      (map, key) => isMap(map) ? map[key] : undefined,
      document.frontMatter,
    );
  return stringsOf(value)[0];
}

/** The line of a key, or else the first line. */
export function keyLine({ lines }: Document, key: string): number {
  return lines.findIndex((line) => line.trimStart().startsWith(`${key}:`)) + 1 || 1;
}

export function checkFrontMatter(file: string, document: Document, report: Report): void {
  const text = (key: string) => frontMatterText(document, key) ?? "";
  const id = text("id");
  const category = /^([A-Z]+)-\d{4}$/.exec(id)?.[1].toLowerCase();
  const date = "a date, YYYY-MM-DD";
  const dateOrNull = (key: string) => text(key) === "" || isIsoDate(text(key));
  const rules: [key: string, holds: boolean, demand: string][] = [
    [
      "id",
      LONG_RECORD_ID.exec(id)?.[0] === id,
      "ADR, PDR, TDR, BDR or ODR and four digits, as in ADR-0001",
    ],
    [
      "decision_type",
      CATEGORIES.some((known) => known === text("decision_type") && (category ?? known) === known),
      `one of ${CATEGORIES.join(", ")}, the same as in the id`,
    ],
    ["status", STATUSES.includes(text("status")), `one of ${STATUSES.join(", ")}`],
    ["created", isIsoDate(text("created")), date],
    ["last_updated", isIsoDate(text("last_updated")), date],
    text("status") === "Accepted"
      ? ["decision_date", isIsoDate(text("decision_date")), `${date}, once the record is Accepted`]
      : ["decision_date", dateOrNull("decision_date"), `null or ${date}`],
    ["review_date", dateOrNull("review_date"), `null or ${date}`],
    ["summary", text("summary") !== "", "one sentence"],
    ["owners", text("owners") !== "", "a list of at least one person or team"],
    ["service", text("service") !== "", "the service, system or domain most affected"],
    ["links", isMap(document.frontMatter.links), "a map of lists, such as supersedes: []"],
  ];
  for (const [key, holds, demand] of rules) {
    if (!(key in document.frontMatter)) report(1, `the front matter lacks ${key}: ${demand}`);
    else if (!holds) report(keyLine(document, key), `${key} must be ${demand}`);
  }
  if (LONG_RECORD_ID.exec(id)?.[0] !== id) return;

  const slug = new RegExp(
    `^${id}-(?=.{1,${LONGEST_SLUG}}\\.md$)[\\p{Ll}\\p{Lo}\\p{Lm}\\p{M}\\p{N}-]+\\.md$`,
    "u",
  );
  if (!slug.test(basename(file).normalize("NFC"))) {
    report(
      1,
      `the file name must be ${id}-, then up to ${LONGEST_SLUG} lower-case letters, digits and -, then .md`,
    );
  }
  const title = document.blocks.find(({ kind }) => kind === "heading");
  if (title?.depth !== 1 || !title.text.startsWith(`${id}: `)) {
    report(title?.line ?? 1, `the first heading must be "# ${id}: " and the title`);
  }
}

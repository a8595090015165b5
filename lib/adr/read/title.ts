// Separates a heading into the title, the number before it and the status tag around it.

import { plain } from "../document.ts";
import { exactStatus, namesSuccessor } from "./status.ts";

export interface Heading {
  title: string;
  /** As written, such as "ADR-0007" or "12". */
  number?: string;
  /** Block text of a tag such as "[Superseded by ADR-9]". */
  statusTag?: string;
}

const KIND = String
  .raw`(?:(?:[A-Z]+-)?[A-Z]{1,3}DR|DR|adr|Adr|AD|D|DEC|RF[CD]|[A-Z][EI]P|(?:Architect\w+ )?[Dd]ecision(?: [Rr]ecord)?(?: \(ADR\))?)`;
const SEPARATOR = String.raw`\s*[:：.)|·–—-]+\s*`;
const NUMBER_FORMS = [
  String
    .raw`^(?:\d+\.\d+ )?[[(]?(${KIND}[\s_#:№‐-–-]{0,3}(?:[A-Z][A-Za-z]{1,11}-)?(?:\d{4}-(?:\d\d-){0,2})?\d+(?:\.\d+)?[a-z]?)\b[\])]?(?:${SEPARATOR}|\s+|$)`,
  String.raw`^\d{4}-\d\d-\d\d(?:${SEPARATOR}|\s+)`,
  String.raw`^([A-Z]{1,4}-0\d+)(?:${SEPARATOR}|\s+)`,
  String.raw`^#?(\d+)(?:[.:)]\s+|\s+[:|–—-]+\s+|[：、．]|\.(?=\p{L}{2}))`,
  String.raw`^\[?(0\d+)\]?(?:${SEPARATOR}|\s+)`,
  String.raw`^${KIND}\s*(?:[:：–—]|- |$)\s*`,
].map((form) => new RegExp(form, "u"));

const TAG_FORMS = [
  /^\[(?<tag>[^\]]+)\]:?\s*/,
  /^\((?<tag>[^)]+)\):?\s*/,
  /^(?<tag>[A-Z]{3,})(?::| [–—-])\s+/,
  /\s+[–—-]+\s+(?<tag>[\p{L} -]+)(?:\s\([^)]*\))?$/u,
  /\s[–—-]\s(?<tag>\p{L}[^–—]{0,200})$/u,
  /\s+[[(](?<tag>[^()[\]]+)[\])]$/,
];

/** Whether a heading calls its document a decision record. */
export function declaresRecord(text: string): boolean {
  return new RegExp(`^${KIND}\\s*[:：–—-]`).test(text);
}

export function readHeading(text: string): Heading {
  const heading: Heading = { title: text.replace(/\s*\{#[\w-]+\}$/, "").trim() };
  takeTag(heading);
  for (const form of NUMBER_FORMS) {
    const match = form.exec(plain(heading.title));
    if (!match) continue;
    heading.number ??= match[1];
    const kept = heading.title.startsWith(match[0]) ? heading.title : plain(heading.title);
    heading.title = kept.slice(match[0].length);
  }
  takeTag(heading);
  return { ...heading, title: plain(heading.title).replace(/^\[([^[\]]+)\]$/, "$1") };
}

function takeTag(heading: Heading): void {
  for (const form of TAG_FORMS) {
    const tag = form.exec(heading.title)?.groups?.tag;
    if (tag === undefined) continue;
    if (!exactStatus(tag.replace(/^re-|,? \d{4}-\d\d-\d\d$/gi, "")) && !namesSuccessor(tag)) {
      continue;
    }
    heading.statusTag = tag;
    heading.title = heading.title.replace(form, "");
  }
}

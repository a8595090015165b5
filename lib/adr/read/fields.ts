// Finds a record's named values, wherever its format keeps them.

import { isOnlyDate } from "../dates.ts";
import {
  type Block,
  type Document,
  inlineText,
  isMap,
  linksIn,
  plain,
  type Section,
  sectionsOf,
  stringsOf,
  type YamlMap,
} from "../document.ts";
import {
  bareWords,
  FIELD_NAMES,
  type FieldName,
  isUnfilled,
  saysNothing,
  SECTION_NAMES,
  type SectionName,
} from "../vocabulary.ts";
import { exactStatus, namesSuccessor, opensWithStatus } from "./status.ts";

export interface Field {
  name: FieldName;
  /** Block text. A list or a section gives one line for each entry. */
  value: string;
  line: number;
  /** The field stands in a code block, which may be an example. */
  inCode?: boolean;
}

export interface Outline {
  /** In the order of the file, front matter first. */
  fields: Field[];
  sections: (Section & { name: SectionName })[];
  /** What comes before the first section of the argument. */
  head: Block[];
}

const LONGEST_LIST = 50;
/** More than any value needs. It bounds the time that odd text can take. */
const LONGEST_VALUE = 2_000;
const LABELLED = /^([^:：\n]{1,40})[:：]\s*(.*)$/s;
/** These may well begin with "not" or "none". */
const FREE_TEXT: FieldName[] = [
  "title",
  "status",
  "summary",
  "rule",
  "why",
  "reason",
  "triggers",
  "changelog",
];
const DATES: FieldName[] = ["date", "decidedOn", "createdOn", "updatedOn"];
/** `!!! info "Status"` in MkDocs, and `:::info Status` in Docusaurus. */
const ADMONITION = /^(!!!|\?\?\?\+?|:::)\s*\w+/;

const LANGUAGES = /[/／|]|(?<=[\u3040-\ud7af]) (?=[A-Z])|(?<=[a-z]) (?=[\u3040-\ud7af])/;

const NEXT_LABEL = /(?:\s[·•|—–-]\s|[.;,]\s|\s\s)\s*(?=(\p{L}[\p{L} ]{1,20})[:：])/gu;

export function outlineOf(document: Document, title: Block | undefined): Outline {
  const blocks = document.blocks.flatMap((block, at, all) => promoteLabel(block, all[at - 1]));
  const all = sectionsOf({ ...document, blocks }).filter(({ heading }) => heading !== title);
  const deepest = bodyDepth(all);
  const sections = all.flatMap((section) => {
    const name = sectionName(section.heading.text);
    return name ? [{ ...section, name }] : [];
  });
  const bodyStart = sections.find(({ name }) => name !== "abstract")?.heading.line ?? Infinity;
  const head = blocks.filter((block) => block.line < bodyStart && block !== title);
  const outside = (block: Block) => block.line >= bodyStart;
  const inFrontMatter = frontMatterFields(document.frontMatter, document.lines);
  const isStatedAbove = [
    ...inFrontMatter,
    ...fieldsIn(head),
    ...all.filter(({ heading }) => !outside(heading)).flatMap(sectionField),
  ]
    .some((field) => field.name === "status" && isFilled(field));
  const lone = all.filter(({ heading }) => holdsFields(heading)).length === 1;
  const titled = all.filter((section) => {
    const { heading } = section;
    if (!outside(heading)) return true;
    // Below a stated status, a section of that name is mostly about the design or the work.
    if (isStatedAbove && fieldName(heading.text) === "status") {
      return heading.depth <= deepest &&
        sectionField(section).some(({ value }) => opensWithStatus(value));
    }
    return heading.depth <= deepest || (lone && holdsFields(heading));
  });
  const metadata = titled.filter(({ heading }) => holdsFields(heading)).flatMap((s) => s.blocks);
  const inBody = [
    ...fieldsIn([...head, ...[...metadata, ...footerOf(blocks, document.lines)].filter(outside)]),
    ...titled.flatMap(sectionField),
  ].sort((a, b) => a.line - b.line);
  const fields = [...inFrontMatter, ...inBody];
  if (!fields.some(({ name }) => name === "status")) fields.push(...strayFields(all, deepest));
  const filled = fields.filter(isFilled);
  const inProse = new Set(filled.filter(({ inCode }) => !inCode).map(({ name }) => name));
  return {
    fields: filled.filter(({ name, inCode }) => !inCode || !inProse.has(name)),
    sections,
    head,
  };
}

function fieldsIn(blocks: Block[]): Field[] {
  return blocks.flatMap((block, at) => blockFields(block, blocks.slice(at + 1, at + LONGEST_LIST)));
}

/** The lines that some templates sign off with, below a rule. */
function footerOf(blocks: Block[], lines: string[]): Block[] {
  const rule = lines.findLastIndex((line) => /^(-{3,}|\*{3,}|_{3,})\s*$/.test(line)) + 1;
  const below = blocks.filter(({ line }) => line > rule);
  return rule > 0 && below.every(({ kind }) => kind === "paragraph" || kind === "item")
    ? below
    : [];
}

/** The one group of fields among the record's own sections. A status alone may be an example. */
function strayFields(sections: Section[], deepest: number): Field[] {
  const found = sections.flatMap(({ heading, blocks }) => {
    const end = blocks.findIndex(({ kind }) => kind === "heading");
    return blocks.slice(0, end < 0 ? undefined : end).filter(({ kind }) => kind === "paragraph")
      .map((block) => ({ heading, depth: block.depth, fields: blockFields(block, []) }));
  }).filter(({ fields }) =>
    fields.length > 1 &&
    fields.some(({ name, value }) => name === "status" && opensWithStatus(value))
  );
  if (found.length !== 1) return [];
  const [{ heading, depth, fields }] = found;
  const isOption = sectionName(heading.text) === "options" ||
    /option|alternativ/i.test(heading.text);
  return depth === 0 && heading.depth <= deepest && !isOption ? fields : [];
}

function isFilled({ name, value }: Field): boolean {
  // As a status, "TBD", "?" or a cross is no blank: it may say that nothing is decided.
  const isSign = bareWords(value) === "tbd" || /[?？✗✘\p{Extended_Pictographic}]/u.test(value);
  if (linksIn(value).length > 0 || (name === "status" && isSign)) return true;
  return !(FREE_TEXT.includes(name) ? saysNothing : isUnfilled)(plain(value));
}

/** The `Name: value` pairs of one line, which may hold several. */
export function lineFields(whole: string, line: number): Field[] {
  const text = whole.slice(0, LONGEST_VALUE);
  const starts = [...text.matchAll(NEXT_LABEL)].filter(([, label]) =>
    FIELD_NAMES.has(bareWords(label))
  );
  const cuts = [0, ...starts.map((match) => match.index + match[0].length)];
  return cuts.flatMap((cut, at) => {
    const [, label, value] = LABELLED.exec(text.slice(cut, starts[at]?.index)) ?? [];
    const found = label ? field(label, value, line) : [];
    return found.length > 0 ? found : looseField(text.slice(cut, starts[at]?.index), line);
  });
}

/**
 * "Status - Rejected" or "Date 2021-03-04". With no colon, the value must show that this is a
 * field.
 */
function looseField(text: string, line: number): Field[] {
  const words = text.replace(/^\s*\||\|\s*$/g, "").trim().split(/\s+/);
  return [3, 2, 1].flatMap((length) => {
    const rest = words.slice(length).join(" ");
    const value = rest.replace(/^[-–—=|]+ /, "");
    const isStatus = (): boolean =>
      namesSuccessor(value) || exactStatus(value.split(/[.,;(\d]| (?:on|by) /)[0]) !== undefined;
    return field(words.slice(0, length).join(" "), value, line).filter(({ name }) =>
      name === "status"
        ? value !== rest || isStatus()
        : DATES.includes(name)
        ? isOnlyDate(value)
        : name === "deciders" && value !== rest
    );
  }).slice(-1);
}

function field(label: string, value: string, line: number): Field[] {
  const name = fieldName(label);
  return name ? [{ name, value: value.trim().slice(0, LONGEST_VALUE), line }] : [];
}

/** A label may be given in two languages: "Statut / Status" or "状态 Status". */
export function fieldName(label: string): FieldName | undefined {
  const [name, ...others] = label.split(LANGUAGES).map((part) => FIELD_NAMES.get(labelWords(part)));
  return FIELD_NAMES.get(labelWords(label)) ??
    (others.length === 1 && (name ?? others[0]) === (others[0] ?? name)
      ? name ?? others[0]
      : undefined);
}

/** "2. Decision (draft)" and "supersededBy" as the vocabulary has them. */
function labelWords(label: string): string {
  const words = plain(label.slice(0, 200)).replace(/[(（].*[)）]|:\w+:/g, "").replace(
    /([a-z])([A-Z])/g,
    "$1 $2",
  );
  return bareWords(words).replace(/^(\d+ )+/, "");
}

export function sectionName(heading: string): SectionName | undefined {
  const [first] = heading.split(/[:：/&—–]| and | - /);
  const [, afterDash = ""] = heading.split(/ [-–—] /);
  return [heading, first, afterDash].map((part) => SECTION_NAMES.get(labelWords(part))).find(
    Boolean,
  );
}

/** The level of the record's own sections. Where each option has a "Status", it lies below that. */
function bodyDepth(sections: Section[]): number {
  const named = sections.filter(({ heading }) => sectionName(heading.text));
  return Math.max(2, Math.min(...named.map(({ heading }) => heading.depth)));
}

function holdsFields(heading: Block): boolean {
  const words = labelWords(heading.text);
  return fieldName(heading.text) === "status" ||
    /^(meta ?data|meta|details|info|status history)/.test(words);
}

/** Some files write a section's name on a line of its own, in bold or not, with no `#`. */
function promoteLabel(block: Block, previous: Block | undefined): Block[] {
  if (block.kind !== "paragraph" || block.depth > 0) return [block];
  const [first, ...rest] = block.text.replace(ADMONITION, "").split("\n");
  const words = bareWords(plain(first));
  if (!SECTION_NAMES.has(words) && !FIELD_NAMES.has(words)) return [block];
  // "Decided" and "Proposal" are labels, and statuses too.
  if (exactStatus(words) && (!previous || fieldName(previous.text) === "status")) return [block];
  const heading: Block = { ...block, kind: "heading", depth: 7, text: first };
  if (rest.length === 0) return [heading];
  return [heading, { ...block, text: rest.join("\n"), line: block.line + 1 }];
}

function frontMatterFields(map: YamlMap, lines: string[]): Field[] {
  return Object.entries(map).flatMap(([key, value]) => {
    if (isMap(value)) return frontMatterFields(value, lines);
    const line = lines.findIndex((text) => text.trimStart().startsWith(key)) + 1;
    return field(key, stringsOf(value).map(keepingPaths).join("\n"), line || 1);
  });
}

/** Markdown would read the stars and underscores of a lone path as emphasis. */
function keepingPaths(value: string): string {
  return /\s|\]\(/.test(value) ? inlineText(value) : value;
}

function blockFields(block: Block, rest: Block[]): Field[] {
  if (block.kind === "row") return rowFields(block, rest);
  const lines = block.text.split("\n");
  const found = lines.flatMap((text, at) => lineFields(text, block.line + at));
  for (const one of found.filter(({ name, value }) => !value || isCutShort(name, value))) {
    const below = lines[one.line - block.line + 1] ?? "";
    if (!LABELLED.test(below)) one.value = `${one.value} ${below}`.trim();
  }
  const last = found.at(-1);
  if (last?.value === "") {
    const end = rest.findIndex(({ depth }) => depth <= block.depth);
    last.value = rest.slice(0, end < 0 ? undefined : end).map(({ text }) => text).join("\n");
  }
  return found.map((one) => ({ ...one, inCode: block.kind === "code" }));
}

/** A status whose sentence is wrapped on to the next line. */
function isCutShort(name: FieldName, value: string): boolean {
  return name === "status" &&
    /(,| (by|and|in|on|see|is|not|pending|partly|partially))$/.test(value);
}

/** A table has its names either down the first column or across its header. */
function rowFields(row: Block, rest: Block[]): Field[] {
  const columns = row.header.map((cell) => FIELD_NAMES.get(labelWords(cell)));
  const rows = rest.filter(({ header }) => header === row.header);
  const [next] = rows;
  const [status, date] = [
    columns.indexOf("status"),
    columns.findIndex((name) => name && DATES.includes(name)),
  ];
  const named = columns.filter(Boolean).length;
  const across = named > 1 || (named === 1 && row.header.length !== 2) ||
    (row.cells === row.header && status === 0 && exactStatus(next?.cells[0] ?? "") !== undefined &&
      !FIELD_NAMES.has(labelWords(next.cells[0])));
  if (!across) return field(row.cells[0], row.cells[1] ?? "", row.line);
  if (row.cells !== row.header || !next) return [];
  const listsRecords = columns.includes("number") || columns.includes("title");
  if (rows.length > 1 && status >= 0 && date >= 0 && !listsRecords) {
    // A history. A row with no date is a step that the template foresaw and nobody took.
    const dated = rows.filter(({ cells }) => /\d/.test(cells[date] ?? ""));
    const steps = (dated.length > 0 ? dated : [next]).map(({ cells }) =>
      `${cells[status]} (${cells[date]})`
    );
    return field("status", steps.join("\n"), next.line);
  }
  return row.header.flatMap((label, at) => field(label, next.cells[at] ?? "", next.line));
}

function sectionField({ heading, blocks }: Section): Field[] {
  const end = blocks.findIndex((block) => block.kind === "heading");
  const own = blocks.slice(0, end < 0 ? undefined : end).filter((b) => b.cells !== b.header);
  const line = own[0]?.line ?? heading.line;
  // Code that has fields of its own, below the section's value, is an example.
  const stated = own.filter((block, at) =>
    at === 0 || block.kind !== "code" ||
    !blockFields(block, []).some(({ name }) => name === "status")
  );
  return [
    ...lineFields(heading.text, heading.line),
    ...field(heading.text, stated.map((block) => block.text).join("\n"), line),
  ];
}

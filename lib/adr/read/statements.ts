// Finds all that states a record's status: its fields, its title, a banner, a stray line, its folder.

import { isOnlyDate } from "../dates.ts";
import { type Block, type Document, plain, type Yaml } from "../document.ts";
import { bareWords, EVERYDAY_WORDS, isUnfilled, type Status } from "../vocabulary.ts";
import type { Field, Outline } from "./fields.ts";
import { isPartial, SUPERSEDED_BY } from "./relations.ts";
import { exactStatus, isReference, linesOf, namesSuccessor } from "./status.ts";

type Statement = Pick<Field, "value" | "line">;

interface Pair {
  label: string;
  value?: Yaml;
  line: number;
}

/** A banner stands at the top. Further down, its words are about something else. */
const NOTICE_BLOCKS = 8;

const OF_ITSELF = new RegExp(
  String.raw`(?:^|[.!:]\s|\s[–—-]\s)[^\p{L}\d"“'‘\x60]{0,8}(?:the proposal in )?` +
    String
      .raw`this (adr|rfc|record|decision|proposal|document) (?:is|was|has been) (?:now |since )?` +
    String.raw`((?:[^.!]|[.!](?=\S)){1,400})`,
  "giu",
);
const CONDITIONAL = /\b(if|when|once|unless|until|as soon as|only)\b/i;

/** "ADR-7 replaces this decision", or a line that opens with "No longer in effect". */
const ENDING_NOTICE =
  /\b(super[sc]edes|replaces|obsoletes|reverses) this (adr|rfc|record|decision|one)\b(?!['’])|^\W*(note\W+)?no longer (valid|applie|applicable|in (force|effect|use))/i;

/** Labels that name a status in some templates, and other things in the rest. */
const LOOSE_LABEL =
  /^(decision|decision outcome|outcome|resolution|result|verdict|disposition|stage|stand|phase|maturity)$/;
const STATUS_FOLDER =
  /(?<=^|\/)(accepted|approved|proposed|draft|rejected|withdrawn|deferred|deprecated|obsolete|super[sc]eded)s?\/(?!adr\.)/i;

export function hasEnded(status: Status | undefined): boolean {
  return status === "superseded" || status === "deprecated" || status === "rejected";
}

/** The most direct first. `tag` is the title's. */
export function statusFieldsOf(
  file: string,
  document: Document,
  outline: Outline,
  tag: Statement | undefined,
): Field[] {
  const top = outline.head.slice(0, NOTICE_BLOCKS);
  const whole = ({ text, line }: Block): Statement => ({ value: text, line });
  const fields = outline.fields.filter(({ name }) => name === "status");
  // One step of a field's history is no statement of its own.
  const isStep = (text: string): boolean =>
    fields.some(({ value }) => value.includes("\n") && value.split("\n").includes(text));
  const dated = top.flatMap(linesIn).filter(({ value }) => isDatedStatus(value) && !isStep(value));
  const stated = [
    ...fields,
    ...(tag ? [tag] : []),
    ...outline.fields.filter(({ name, value }) => name === "supersededBy" && isReference(value))
      .map(({ value, line }) => ({ value: `Superseded by ${value}`, line })),
    ...top.filter(({ text }) => linesOf(text).some(namesSuccessor)).map(whole),
    ...top.slice(0, 2).filter(({ kind, text }) =>
      (kind === "paragraph" || kind === "heading") &&
      (exactStatus(text) ? !isStep(text) : isBanner(text))
    ).map(whole),
    ...dated.slice(0, 1).map(({ line }) => ({
      value: dated.map(({ value }) => value).join("\n"),
      line,
    })),
    ...document.blocks.flatMap((block) => endingsIn(block, top.includes(block))),
  ];
  const found = [
    ...(stated.length > 0 ? stated : looseStatus(document, outline)),
    ...top.filter(({ kind }) => kind !== "code").flatMap(linesIn).filter(({ value }) =>
      ENDING_NOTICE.test(value) && !CONDITIONAL.test(value) &&
      !stated.some((statement) => statement.value.includes(value))
    ),
    ...pairsOf(document, top).filter(({ label, value }) => !isStep(`${label}:${value}`)).flatMap(
      flagStatus,
    ),
  ];
  // Moving a file is how some teams end a record, and they leave its text as it was.
  const folder = STATUS_FOLDER.exec(file)?.[1];
  const byFolder = folder && (found.length === 0 || hasEnded(exactStatus(folder)))
    ? [{ value: folder, line: 1 }]
    : [];
  return [...found, ...byFolder].map(({ value, line }) => ({ name: "status", value, line }));
}

/** "Accepted: 2024-05-06", "Rejected on 6 May 2024" or "Approved by the board on 2024-05-06. It…". */
export function isDatedStatus(line: string): boolean {
  const [, word, date] = /^(\p{L}+)(?:(?: by [\p{L} ]{1,40})? on)?[\s:(,–—-]+(.+)$/u
    .exec(plain(line).replace(/(?<=\d{4}|-\d\d)\. .*/, "")) ?? [];
  return word !== undefined && exactStatus(word) !== undefined && isOnlyDate(date);
}

/** "DEPRECATED: use the gateway" or "Superseded (2024-05-06). Kept for…", but not "Rejected: MySQL". */
function isBanner(text: string): boolean {
  const [, word, mark, rest] = /^\P{L}*(\p{L}+)(:|[.!]| [–—-]| \(\d{4})(.*)/u.exec(plain(text)) ??
    [];
  return word !== undefined && hasEnded(exactStatus(word)) &&
    (mark !== ":" || (word === word.toUpperCase() && !isUnfilled(rest)));
}

/** "This ADR was rejected". In the argument, "this decision" may be an option or an older choice. */
function endingsIn({ kind, text, line }: Block, isAtTop: boolean): Statement[] {
  if (kind !== "paragraph") return [];
  return [...text.replaceAll("\n", " ").matchAll(OF_ITSELF)].filter(([, subject, rest]) => {
    const [, successor] = rest.split(SUPERSEDED_BY);
    const [word] = rest.split(/[ ,;:(]/);
    const isOver = hasEnded(exactStatus(word)) ||
      /^no longer (valid|in (force|effect))/i.test(rest);
    return (isAtTop || /^(adr|rfc)$/i.test(subject)) && isOver && !isPartial(rest) &&
      !CONDITIONAL.test(plain(rest)) && !(successor && isUnfilled(plain(successor)));
  }).map(([, , rest]) => ({ value: rest, line }));
}

/** "Stage: Draft" or "Decision: Rejected", in a record that has no status field. */
function looseStatus(document: Document, { head, sections }: Outline): Statement[] {
  const pairs = [
    ...pairsOf(document, head),
    ...sections.map(({ heading, blocks: [first] }) => (
      { label: heading.text, value: first?.text.split(/\. |\n/)[0], line: first?.line }
    )),
  ];
  return pairs.flatMap(({ label, value, line }) =>
    typeof value === "string" && LOOSE_LABEL.test(bareWords(label)) && exactStatus(value)
      ? [{ value, line }]
      : []
  ).slice(0, 1);
}

/** "draft: true", "deprecated: 2023-01-02" or "accepted: false". */
function flagStatus({ label, value, line }: Pair): Statement[] {
  const status = exactStatus(label);
  if (status === undefined || typeof value !== "string") return [];
  const answer = bareWords(value);
  if (status === "accepted") {
    const isDenied = /^(false|no)$/.test(answer) &&
      /^(accepted|approved|active|valid)$/.test(bareWords(label));
    return isDenied ? [{ value: `${label}: ${answer}`, line }] : [];
  }
  const isSet = /^(true|yes)$/.test(answer) ||
    (status === "deprecated" && isOnlyDate(value.trim()));
  return isSet && !EVERYDAY_WORDS.has(bareWords(label)) ? [{ value: label, line }] : [];
}

function pairsOf({ frontMatter, lines }: Document, blocks: Block[]): Pair[] {
  return [
    ...Object.entries(frontMatter).map(([label, value]) => (
      { label, value, line: lines.findIndex((text) => text.startsWith(label)) + 1 || 1 }
    )),
    ...blocks.filter(({ kind }) => kind !== "code").flatMap(linesIn).map(({ value: row, line }) => {
      const [label, value] = row.split(/[:：|]/);
      return { label, value, line };
    }),
  ];
}

export function linesIn({ text, line }: Block): Statement[] {
  return text.split("\n").map((value, at) => ({ value, line: line + at }));
}

// Whether a remark beside "Accepted" takes it back. docs/adrs.md states the rule.

import { withoutDates } from "../dates.ts";
import { plain } from "../document.ts";
import {
  bareWords,
  DOUBTING_WORDS,
  EVERYDAY_WORDS,
  FIELD_NAMES,
  isUnfilled,
  STATUS_WORDS,
} from "../vocabulary.ts";
import { isPartial, RELATION, SUPERSEDES } from "./relations.ts";
import { anyOf, isLeadIn, STATUS_WORD, statusWordsIn } from "./status_words.ts";

const SHORT_CLAUSE = 4;
const CLAUSE_END = /[,;:()（）、，。：；—–·|]| - |[.!](?: |$)|(?<=\?) /;
/** Chinese, Japanese and Korean have about one word in three characters. */
const WORD = /[\u3040-\ud7af]{1,3}|[^ \u3040-\ud7af]+/g;

const DOUBTING_WORD = anyOf([
  ...DOUBTING_WORDS,
  ...[...STATUS_WORDS].filter(([, status]) => status !== "accepted" && status !== "proposed")
    .map(([word]) => word),
]);
/** A cross, a warning sign, a span of years, or a record that replaces this one. */
const DOUBTING_SIGN = new RegExp(
  String.raw`[❌❎✗✘⛔🚫🛑⚠⏸🗑]|\b(19|20)\d\d(-\d\d){0,2} ?[-–—] ?(19|20)\d\d\b|` +
    String.raw`^\W*(adr\W*)?\d{1,4}\W*$|${SUPERSEDES.source} (this|it)\b`,
  "iu",
);
const NAMES_RECORD =
  /^(?:is )?(?:(?:this|the)(?: whole| entire)? (?:adr|decision|record|approach|proposal)|this|it|we|see)\b(?: (?:does|did|will)\b)?/;

const WORK = "(?:implementation|rollout|migration|launch|deployment)";
/** How far the work is says nothing of whether it was agreed. */
const PROGRESS = new RegExp(
  String
    .raw`(?:not|to be|nicht)(?: yet)?(?: fully)? (?:implemented|started|umgesetzt|implementiert)|` +
    `(?:pending|awaiting) ${WORK}|${WORK} (?:is |has )?(?:pending|not(?: yet)? started)|^why not`,
  "g",
);
/** A link's text is another document's title, and may hold any word. */
const LINK = /(?:\b\d+\. [^;\uE000]{0,120}|[^,;()\uE000\uE001]{0,120})\uE000[^\uE001]*\uE001/g;
const LABELLED = /^\W*([^:：|]{1,40})[:：|]\s*(.*)$/su;

/** Whether a line of a status field doubts the acceptance that the field states. */
export function takesBack(line: string): boolean {
  if (isEmptyField(line)) return false;
  const text = plain(line.replace(LINK, " link "));
  return DOUBTING_SIGN.test(text) || clausesOf(text).some(clauseDoubts);
}

/** Whether a line says more than a status, a date, who decided, a field or a relation. */
export function isFreeText(line: string): boolean {
  if (isEmptyField(line) || FIELD_NAMES.has(labelOf(line)) || RELATION.test(line)) return false;
  const remark = clausesOf(plain(line.replace(LINK, " "))).map(bareWords)
    .filter((words) => words.search(PROGRESS) < 0).map((words) => words.replace(/\bby .*/, ""))
    .join(" ");
  // What comes before a status word leads up to it.
  return /\p{L}{5}/u.test(
    remark.slice(Math.max(0, remark.search(STATUS_WORD))).replace(STATUS_WORD, ""),
  );
}

/** Without their dates, and without those that relate the record to another. */
function clausesOf(text: string): string[] {
  return withoutDates(text).split(CLAUSE_END).map((clause) => clause.trim())
    .filter((clause) => !RELATION.test(clause) && clause.search(SUPERSEDES) !== 0);
}

function labelOf(line: string): string {
  return bareWords(plain(LABELLED.exec(line)?.[1] ?? ""));
}

/** "Deprecated: no" says nothing, but "Active: no" does. */
function isEmptyField(line: string): boolean {
  const label = labelOf(line);
  // Whether a successor field names a record is settled with the folder at hand.
  if (FIELD_NAMES.get(label) === "supersededBy") return true;
  const isDenial = STATUS_WORDS.get(label) === "accepted" && label !== "implemented";
  return label !== "" && !isDenial && isUnfilled(plain(LABELLED.exec(line)![2]));
}

function clauseDoubts(clause: string): boolean {
  if (isPartial(clause) && !statusWordsIn(clause).includes("accepted")) return false;
  const words = bareWords(clause).replace(PROGRESS, "").trim();
  const predicate = words.replace(NAMES_RECORD, "");
  const holdsStatus = statusWordsIn(clause.split(" ").slice(0, 2).join(" ")).includes("accepted");
  if (/[?？]/.test(clause) && (holdsStatus || predicate !== words)) return true;
  if (/^(no|false)$/.test(words) || isStillOpen(words)) return true;
  const at = predicate.search(DOUBTING_WORD);
  if (at < 0) return false;
  // A number shows that the clause is about a phase, a section or another record.
  const isShort = words.match(WORD)!.length <= SHORT_CLAUSE && !/\d/.test(words);
  return holdsStatus || isShort || isLeadIn(predicate.slice(0, at));
}

/** "Draft" or "under review" alone. */
function isStillOpen(words: string): boolean {
  return STATUS_WORDS.get(words) === "proposed" && !EVERYDAY_WORDS.has(words) &&
    !/^(propos|draft)ed$/.test(words);
}

// What a record says of its own standing.

import { linksIn, plain } from "../document.ts";
import {
  bareWords,
  EVERYDAY_WORDS,
  isUnfilled,
  saysNothing,
  type Status,
  STATUS_WORDS,
} from "../vocabulary.ts";

export interface StatusReading {
  status: Status;
  problem?: "template" | "unrecognised";
}

// Longest first, so that "not accepted" wins over "accepted". CJK words have no spaces around them.
const WORD = new RegExp(
  [...STATUS_WORDS.keys()].sort((a, b) => b.length - a.length)
    .map((word) => /^[\u3040-\ud7af]/.test(word) ? word : `(?<![^ ])${word}(?![^ ])`).join("|"),
  "g",
);
const NEGATION = /\b(not|never|nicht|non|pas|no|to be)( yet| encore| longer| mehr)?( been)? $/;
const NO_LONGER =
  /^(\w+ ){0,2}(no longer|nicht mehr|ya no|n est plus)\b|^plus (valable|valide|en)\b/;
const NOT_YET = /\b(not yet|noch nicht|pas encore|aun no|todavia no|to be)\b/;
/** "Not implemented" says how far the work is, and not whether it was agreed. */
const PROGRESS = /\b(implement|umgesetzt|done|complete|shipped|applied|amend)/;
const UNSETTLED = /\b(decid|final|confirmed|entschieden)/;
const PARTLY = /\b(part(ial)?ly|in part|parts?|teilweise|partiellement|parcialmente)\b/;

/** Phrases before a reference to the successor, and to the predecessor. */
export const SUPERSEDED_BY =
  /\b(?:super[sc]ee?ded|replaced|obsoleted|deprecated|reversed|ersetzt|abgelöst|remplacée?|reemplazad[oa]|sustituid[oa]|superad[oa]|substitu[ií]d[oa])[\s:,(-]+(?:(?:on |am |le |el )?[\d-]{10}\)?,? )?(?:by|with|in favou?r of|durch|von|par|por|pel[oa])\b/i;
export const SUPERSEDES =
  /(?<![\p{L}])(?:super[sc]ee?des|replaces|obsoletes|reverses|ersetzt(?! durch| von)|remplace(?! par)|reemplaza|sustituye|substitui)(?![\p{L}])/iu;

export function isPartial(text: string): boolean {
  return PARTLY.test(bareWords(plain(text)));
}

/** The status when the whole text is a status word, as in a tag on a title. */
export function exactStatus(text: string): Status | undefined {
  return STATUS_WORDS.get(bareWords(text));
}

/** Whether a text opens with a status, as a field does and a page about statuses does not. */
export function opensWithStatus(text: string): boolean {
  return statusesIn(text.split(/\s+/).slice(0, 3).join(" ")).length > 0;
}

/**
 * Reads a status field. Its first status word counts ("Proposed, partly implemented"), unless a
 * later step of a history begins with another, or it goes on to name a successor.
 */
export function readStatus(value: string): StatusReading {
  const all = linesOf(value).flatMap((line) => line.split(/→|->|=>/)).filter((step) =>
    !/^\s*\[ \]/.test(step)
  );
  const filled = all.filter((step) => !isAside(step));
  const steps = (filled.some(opensWithStatus) ? filled : all).map(plain);
  if (isTemplate(steps)) return { status: "unknown", problem: "template" };
  const stated = steps.flatMap((step) => statusesIn(step).slice(0, 1));
  if (stated.length === 0) return { status: "unknown", problem: "unrecognised" };
  const history = steps.slice(1).flatMap((step) => historyStep(step) ?? []);
  const status = [stated[0], ...history].reduce((a, b) => stage(b) >= stage(a) ? b : a);
  const replaced = filled.flatMap((step) => step.split(/[.;] /)).some(namesSuccessor);
  return { status: replaced && status === "accepted" ? "superseded" : status };
}

/** Lines, with a sentence that is wrapped after "superseded by" on one. */
export function linesOf(text: string): string[] {
  return text.replace(new RegExp(`(${SUPERSEDED_BY.source})\n`, "gi"), "$1 ").split("\n");
}

/** A line beside the status that does not change it: "Superseded by: N/A", "Deprecated: no". */
function isAside(step: string): boolean {
  const [, successor] = step.split(SUPERSEDED_BY);
  if (successor !== undefined) {
    return !opensWithStatus(step.split(SUPERSEDED_BY)[0]) && !isNamed(successor);
  }
  const [, label, value] = /^([^:：|]+)[:：|]\s*(\S.*)$/.exec(step) ?? [];
  return label !== undefined && (saysNothing(value) || SUPERSEDES.test(label.trim().split(" ")[0]));
}

/** A link, a number, a file's name or a quoted title. */
export function isReference(text: string): boolean {
  return linksIn(text).length > 0 ||
    (!isUnfilled(plain(text)) && /\d|\.md\b|^\W*(\p{L}+[-_/])+\p{L}+\W*$|["“«].+["”»]/u.test(text));
}

/** What follows "superseded by". A sentence may describe the successor, but a field must point at it. */
function isNamed(rest: string): boolean {
  return isReference(rest) || (!/^\s*[:：|]/.test(rest) && !isUnfilled(plain(rest)));
}

function statusesIn(text: string): Status[] {
  // German "Ersetzt" and French "Remplace" alone are statuses; before a reference they are verbs.
  const words = bareWords(exactStatus(text) ? text : text.split(SUPERSEDES)[0]);
  const matches = [...words.matchAll(WORD)];
  const stated = matches
    .filter((match) => !NEGATION.test(words.slice(0, match.index)))
    .filter((match) =>
      !EVERYDAY_WORDS.has(match[0]) || /^(x |[\d ]*|under |in )$/.test(words.slice(0, match.index))
    )
    .flatMap((match) => STATUS_WORDS.get(match[0]) ?? []);
  return stated.length > 0 ? stated : negatedStatus(words, matches[0]);
}

/** "No longer valid", "not yet approved" and "not approved". */
function negatedStatus(words: string, match: RegExpExecArray | undefined): Status[] {
  if (NO_LONGER.test(words)) return ["deprecated"];
  if (!match || STATUS_WORDS.get(match[0]) !== "accepted" || PROGRESS.test(match[0])) return [];
  const before = words.slice(0, match.index);
  if (!NEGATION.test(before) || before.split(" ").length > 5) return [];
  if (NOT_YET.test(before) || UNSETTLED.test(match[0])) return ["proposed"];
  return EVERYDAY_WORDS.has(match[0]) ? [] : ["rejected"];
}

/** A line that is a status and at most a date or a remark: "2024-03-01: Accepted (see notes)". */
function historyStep(step: string): Status | undefined {
  const words = step.replace(/^[^\p{L}]+(x\] )?/iu, "").split(
    /[.,:;(|\d]| (?:on|by|in|as) | [-–—] /,
  );
  return exactStatus(words[0]);
}

/** Histories are written in both directions, but a decision only moves forward. */
function stage(status: Status): number {
  return ["proposed", "deferred", "accepted", "rejected", "deprecated", "superseded"]
    .indexOf(status);
}

/** "Superseded by …" of the whole record, as opposed to "the port list is superseded by …". */
export function namesSuccessor(clause: string): boolean {
  const at = clause.search(SUPERSEDED_BY);
  if (at < 0 || isPartial(clause) || !isNamed(clause.split(SUPERSEDED_BY)[1])) return false;
  const before = bareWords(plain(clause.slice(0, at))).replace(WORD, "").replace(/\d/g, "");
  return before.split(" ").every((word) => LEAD_IN.has(word));
}

const LEAD_IN = new Set(
  ` this adr decision record document is was has been now later then but and note status warning
  important`.split(/\s+/),
);

/** The template's list of choices, left as it was. */
function isTemplate(steps: string[]): boolean {
  const choices = steps[0]?.split(/[|/,]| or /).flatMap((part) => statusesIn(part).slice(0, 1));
  const alone = steps.flatMap((step) => exactStatus(step) ?? []);
  return new Set(choices).size >= (steps[0]?.includes("|") ? 2 : 3) || new Set(alone).size > 3;
}

// What a record says of its own standing.

import { isOnlyDate } from "../dates.ts";
import { linksIn, plain } from "../document.ts";
import { bareWords, isUnfilled, saysNothing, type Status, STATUS_WORDS } from "../vocabulary.ts";
import { currentStep, type HistoryStep } from "./history.ts";
import { isPartial, RELATION, SUPERSEDED_BY, SUPERSEDES } from "./relations.ts";
import { isFreeText, takesBack } from "./remarks.ts";
import { isLeadIn, STATUS_WORD, statusWordsIn } from "./status_words.ts";

export interface StatusReading {
  status: Status;
  problem?: "template" | "unrecognised" | "qualified" | "unordered";
  /** The status is accepted, and stands beside free text that shows no doubt. */
  hasFreeRemark?: boolean;
}

/** An arrow in brackets, as in "Draft (=> Accepted)", is a plan and no step of a history. */
const STEP = /(?<!\([^)]{0,20})(?:→|->|=>)/;

/** The middle of a sentence, which may happen to start its line with a status word. */
const WRAPPED_PROSE = /^\p{Ll}+(?: [\p{L},]+){7}/u;

const UNTICKED = /^\s*(\[ \]|[☐⬜])/;

/** The status when the whole text is a status word, as in a tag on a title. */
export function exactStatus(text: string): Status | undefined {
  return /[?？]/.test(text) ? undefined : STATUS_WORDS.get(bareWords(text));
}

/** Whether a text opens with a status, as a field does and a page about statuses does not. */
export function opensWithStatus(text: string): boolean {
  return statusesIn(text.split(/\s+/).slice(0, 3).join(" ")).length > 0;
}

/**
 * Reads a status field. Its first status word counts ("Proposed, partly implemented"), unless a
 * later step of a history begins with another, or it goes on to name a successor. "Accepted" stands
 * only if the rest of the field casts no doubt on it.
 */
export function readStatus(value: string): StatusReading {
  const written = linesOf(value).flatMap((line) => line.split(STEP));
  const all = written.filter((step) => !UNTICKED.test(step));
  const filled = all.filter((step) => !isAside(step));
  const steps = (filled.some(opensWithStatus) ? filled : all).map(plain);
  const noneTicked = all.length < written.length && !all.some(opensWithStatus);
  if (noneTicked || isTemplate(steps)) return { status: "unknown", problem: "template" };
  const stepOf = (text: string, status?: Status): HistoryStep[] => status ? [{ text, status }] : [];
  const history = steps.slice(1).flatMap((step) => stepOf(step, historyStep(step)));
  // After a word that is not known, the prose below it is no evidence.
  const isUnknownWord = /^[^:：\d]{2,25}$/.test(steps[0] ?? "") &&
    statusesIn(steps[0]).length === 0;
  const stated = isUnknownWord && !steps.some(namesSuccessor)
    ? history
    : steps.filter((step, at) => !RELATION.test(step) || (at === 0 && /^\W*amended/i.test(step)))
      .flatMap((step) => stepOf(step, statusesIn(step)[0]));
  if (stated.length === 0) {
    const isSilent = (step: string): boolean =>
      isOnlyDate(step) || RELATION.test(step) || step.search(SUPERSEDES) === 0;
    return { status: "unknown", problem: steps.every(isSilent) ? undefined : "unrecognised" };
  }
  const taken = [stated[0], ...history];
  const status = currentStep(taken)?.status;
  const replaced = filled.flatMap((step) => step.split(/[.;] /)).some(namesSuccessor);
  const isOpen = status === "accepted" || status === "proposed";
  if (status === undefined) return { status: "unknown", problem: "unordered" };
  if (replaced && isOpen) return { status: "superseded" };
  if (status !== "accepted") return { status };
  const overtaken = taken.filter((step) => step.status !== "accepted").map(({ text }) => text);
  const standing = all.filter((step) => !overtaken.includes(plain(step)));
  if (standing.some(takesBack)) return { status: "unknown", problem: "qualified" };
  return { status, hasFreeRemark: standing.some(isFreeText) };
}

const WRAPPED = new RegExp(
  String.raw`(?<=${SUPERSEDED_BY.source}| (?:is|are|was|were|been|be|not|partly|partially))\n|` +
    String.raw`\n(?=(?:is|are|was|were|has been|have been) )`,
  "gi",
);

/** Lines, with a sentence that is wrapped around "is superseded by" on one. */
export function linesOf(text: string): string[] {
  return text.replace(WRAPPED, " ").split("\n");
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
    (!isUnfilled(plain(text)) &&
      /\d|\.(md|adoc|rst)\b|^\W*(\p{L}+[-_/])+\p{L}+\W*$|["“«].+["”»]/u.test(text));
}

/** What follows "superseded by". A sentence may describe the successor, but a field must point at it. */
function isNamed(rest: string): boolean {
  return isReference(rest) || (!/^\s*[:：|]/.test(rest) && !isUnfilled(plain(rest)));
}

function statusesIn(text: string): Status[] {
  // German "Ersetzt" and French "Remplace" alone are statuses; before a reference they are verbs.
  return statusWordsIn(exactStatus(text) ? text : text.split(SUPERSEDES)[0]);
}

/** A line that is a status and at most a date or a remark: "2024-03-01: Accepted (see notes)". */
function historyStep(step: string): Status | undefined {
  if (WRAPPED_PROSE.test(step)) return undefined;
  const words = step.replace(/^[^\p{L}]+(x\] )?/iu, "").split(
    /[.,:;(|\d]| (?:on|by|in|as) | [-–—] /,
  );
  // "Approved by: the lead" is a field of its own.
  return /^[^:：\d]+ by[:：]/i.test(step) ? undefined : exactStatus(words[0]);
}

/** "Superseded by …" of the whole record, as opposed to "the port list is superseded by …". */
export function namesSuccessor(clause: string): boolean {
  const at = clause.search(SUPERSEDED_BY);
  if (at < 0 || isPartial(clause) || !isNamed(clause.split(SUPERSEDED_BY)[1])) return false;
  return isLeadIn(bareWords(plain(clause.slice(0, at))).replace(STATUS_WORD, ""));
}

/** What a status goes on to say, as in "Rejected: the fumes harm seedlings". */
export function remarkOf(value: string): string | undefined {
  const [first, ...rest] = value.split("\n").map(plain);
  const remark = first.replace(
    /^.{0,40}?(?:[.,:;。：（(]| [-–—] | (?=because|due to|in favou?r)|$)/u,
    "",
  );
  const text = [remark.replace(/^([^(]*)\)\.?$/, "$1"), ...rest]
    .filter((line) => !isOnlyDate(line) && !historyStep(line) && !/^(date|deciders?)\W/i.test(line))
    .join(" ").trim();
  return /\p{L}{2}/u.test(text) ? text : undefined;
}

/** The template's list of choices, left as it was. */
function isTemplate(steps: string[]): boolean {
  const [opening] = steps[0]?.split(/[|/,]|\. /) ?? [];
  if (opening && namesSuccessor(opening) && isReference(opening)) return false;
  const parts =
    steps[0]?.replace(/ \([^()\d]*\)/g, "").split(/[|/,／、]| (?:or|oder|ou|o|или) |または|或/i) ??
      [];
  const choices = new Set(parts.flatMap((part) => statusesIn(part).slice(0, 1)));
  const alone = new Set(steps.flatMap((step) => exactStatus(step) ?? []));
  if (choices.size > 2 || alone.size > 3 || (alone.has("accepted") && alone.has("rejected"))) {
    return true;
  }
  if (choices.size < 2 || parts.some((part) => namesSuccessor(part) && isReference(part))) {
    return false;
  }
  // Two words that both end a record agree, and two with a comma are a history.
  const isOpen = choices.has("accepted") || choices.has("proposed");
  const isBare = parts.every((part) => !/\d/.test(part) && part.trim().split(" ").length < 4);
  return steps[0].includes("|") || (isOpen && isBare && !/[,、]/.test(steps[0]));
}

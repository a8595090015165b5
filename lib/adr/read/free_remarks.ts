// Free text after a plain English "Accepted". Most of it is about the work, so a doubting word counts
// only where it is said of the decision: in the status's own clause, in a short one, or by name.

import { plain } from "../document.ts";
import { bareWords } from "../vocabulary.ts";
import { isPartial, SUPERSEDES } from "./relations.ts";
import { DOUBTING_MARK, leavesAccepted, RESERVATION } from "./remarks.ts";
import { statusWordsIn } from "./status_words.ts";

const PLAIN_ACCEPTANCE = /^[\W\d]*(accepted|approved|adopted|implemented)\b/i;
const SENTENCE_END = /[.!] (?=\p{Lu})/u;
const CLAUSE_END = /[,;:()—–]| - /;
const SHORT_CLAUSE = 4;

const HEDGE = /\b(false|in (principle|theory)|conditional\w*|provisional\w*|tentativ\w*)\b/;
const OPENS_AGAINST = /^(but|however|then|later|until|unless|if|subject to|no longer|never|we)\b/;
const NAMES_DECISION = /\b(this|it|(the|whole|entire) (adr|decision|record|approach|proposal))\b/;
/** As in "mothballed" and "the rollout was halted". */
const ENDS_IN_PARTICIPLE = /(^|\b(was|been|is|now) )[a-z]+ed$/;
const ONLY_A_REFERENCE = /^(adr )?\d+$/;

export function allowsFreeRemarks(firstLine: string): boolean {
  return PLAIN_ACCEPTANCE.test(firstLine);
}

function clauseDoubts(clause: string): boolean {
  if (leavesAccepted(clause)) return false;
  const words = bareWords(clause);
  const isShort = words.split(" ").length <= SHORT_CLAUSE;
  if (OPENS_AGAINST.test(words) || (isShort && ENDS_IN_PARTICIPLE.test(words))) return true;
  if (!isShort && !PLAIN_ACCEPTANCE.test(clause) && !NAMES_DECISION.test(words)) return false;
  const hasOtherStatus = !isPartial(clause) &&
    statusWordsIn(clause).some((status) => status !== "accepted");
  return hasOtherStatus || HEDGE.test(words) ||
    RESERVATION.test(words.replace(NAMES_DECISION, "")) ||
    (SUPERSEDES.test(clause) && /\b(this|it)( \w+)?$/.test(words));
}

/** Whether a line of no known form may take the acceptance back. */
export function mayUndo(line: string): boolean {
  const text = plain(line);
  if (DOUBTING_MARK.test(text) || ONLY_A_REFERENCE.test(bareWords(text))) return true;
  return text.split(SENTENCE_END).flatMap((sentence) => sentence.split(CLAUSE_END))
    .some((clause) => clauseDoubts(clause.trim()));
}

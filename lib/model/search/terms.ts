// What a query asks for, and how well a text answers one of its words.
import { literalPattern } from "../../base/text.ts";
import { fold, LETTERS, stem, termsOf } from "./similarity.ts";

export interface Term {
  /** The word without its ending; or, in a script without spaces, a pair of characters. */
  stem: string;
  /** What every match starts with. */
  start: string;
  /** Whether it has to stand at the start of a word. */
  isWord: boolean;
  /** Whether each word met so far is a form of it. The same few come up thousands of times. */
  forms: Map<string, boolean>;
}

/** Words that only phrase a question, and say nothing of its subject. */
const ASKING = termsOf(
  "already am anything anywhere ask choice choose chose chosen could current currently decide " +
    "decision did ever find got had happened here i know me my need out pick regarding relate " +
    "rule say should show something still tell thing those us who whom whose why would yet you",
);

const WORD = new RegExp(`[${LETTERS}]+`, "y");
const LETTER = new RegExp(`[${LETTERS}]`);
/** A shorter start, such as "log" of "login", is too often another word's. */
const SHORTEST_START = 4;

const IDS = /\b(?:d-\d{4}-\d\d-\d\d-[0-9a-f]{3,32}|(?:t-)?[0-9a-f]{8,32})\b/g;

/** What could be an ID, or the start of one. */
export function idsIn(query: string): string[] {
  return query.toLowerCase().match(IDS) ?? [];
}

function literal(text: string): Term {
  return { stem: text, start: text, isWord: false, forms: new Map() };
}

function termOf(text: string): Term {
  // So that "migration" finds "migrate".
  const start = text.replace(/(?<=.{5})(?:ion|ment)$/, "");
  return { stem: text, start, isWord: LETTER.test(text[0]), forms: new Map() };
}

/** The words that carry the query. One that has none such, like "why not" or "=>", is one term. */
export function queryTerms(query: string): Term[] {
  const folded = fold(query).trim();
  const ids = idsIn(folded).map(literal);
  const words = [...termsOf(folded.replace(IDS, " "))];
  const telling = [...ids, ...words.filter((word) => !ASKING.has(word)).map(termOf)];
  if (telling.length > 0) return telling;
  return words.length > 0 ? words.map(termOf) : folded ? [literal(folded)] : [];
}

/** A quick test of a text as it is. Only one that passes is worth folding. */
export function prefilter(terms: readonly Term[]): RegExp {
  const starts = terms.map(({ start }) => literalPattern(start));
  return new RegExp([...starts, "[\u0080-\uffff]"].join("|"), "i");
}

/** Also at the capital inside a name such as "UserCache". */
function startsWord(text: string, folded: string, at: number): boolean {
  if (at === 0 || !LETTER.test(folded[at - 1])) return true;
  return text.length === folded.length && /^[a-z][A-Z]/.test(text.slice(at - 1, at + 1));
}

/** 1 for a form of the word, a half for a longer word that starts with it, and otherwise 0. */
function strengthAt(term: Term, text: string, folded: string, at: number): number {
  if (!term.isWord) return 1;
  if (!startsWord(text, folded, at)) return 0;
  WORD.lastIndex = at;
  const word = WORD.exec(folded)![0];
  if (!term.forms.has(word)) term.forms.set(word, stem(word) === term.stem);
  return term.forms.get(word) ? 1 : term.start.length >= SHORTEST_START ? 0.5 : 0;
}

/** The best match of a term in a text: how strong it is, and where it is in `folded`. */
export function bestMatch(
  term: Term,
  text: string,
  folded: string,
): { strength: number; at: number } | undefined {
  let best: { strength: number; at: number } | undefined;
  for (let at = -1; best?.strength !== 1 && (at = folded.indexOf(term.start, at + 1)) >= 0;) {
    const strength = strengthAt(term, text, folded, at);
    if (strength > (best?.strength ?? 0)) best = { strength, at };
  }
  return best;
}

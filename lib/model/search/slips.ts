// Guesses what was meant by a word that no entry has, from the words that they do have.
import { compareText } from "../../base/text.ts";
import { fold, LETTERS, stem } from "./similarity.ts";
import { isWithin } from "./spelling.ts";
import type { Term } from "./terms.ts";
import { searchable, type Visit } from "./weights.ts";

/** One slip turns most short words into other real ones. */
const LETTERS_FOR = { oneSlip: 5, twoSlips: 9 };

/** A number or a version that is one digit off is another one. */
function mayBeSlip({ text, stems }: Term): boolean {
  return stems.length > 0 && text.length > 1 && !/\d/.test(text);
}

function sorted(word: string): string {
  return [...word].sort().join("");
}

/** Lower is likelier, and undefined is too far. */
function distance(typed: string, word: string, isAlone: boolean): number | undefined {
  // Among other words, a short one is more often whole: "big" is not the start of "bigint".
  if (isAlone && word.startsWith(typed)) return 4;
  if (typed.length < LETTERS_FOR.oneSlip) {
    return isWithin(1, typed, word) && sorted(typed) === sorted(word) ? 1 : undefined;
  }
  if (isWithin(1, typed, word)) return 1;
  const root = stem(typed);
  if (root.length >= LETTERS_FOR.oneSlip && isWithin(1, root, stem(word))) return 2;
  return typed.length >= LETTERS_FOR.twoSlips && isWithin(2, typed, word) ? 3 : undefined;
}

/**
 * For each term that no entry has, by `counts`, the nearest word that one does have, and of equals
 * the commonest. The first letter must be right, or "preact" would find "react".
 */
export function guessWords(
  terms: readonly Term[],
  counts: readonly number[],
  eachText: (visit: Visit) => void,
): Map<string, string> {
  const typed = terms.filter((term, at) => counts[at] === 0 && mayBeSlip(term)).map(({ text }) =>
    text
  );
  if (typed.length === 0) return new Map();
  const initials = typed.map((word) => word[0]).join("");
  const words = new RegExp(`(?<![${LETTERS}])[${initials}][${LETTERS}]+`, "g");
  const uses = new Map<string, number>();
  eachText((field, text) =>
    fold(searchable(field, text)).match(words)?.forEach((word) =>
      uses.set(word, (uses.get(word) ?? 0) + 1)
    )
  );
  return new Map(typed.flatMap((slip) => {
    const [best] = [...uses].flatMap(([word, count]) => {
      const away = word[0] === slip[0] && distance(slip, word, terms.length === 1);
      return away ? { word, count, away } : [];
    }).sort((a, b) => a.away - b.away || b.count - a.count || compareText(a.word, b.word));
    return best ? [[slip, best.word]] : [];
  }));
}

// The words around a match, to show why an entry was found.
import { shorten } from "../../base/text.ts";
import type { Matcher } from "./matcher.ts";
import { fold } from "./similarity.ts";
import { FIELD_WEIGHTS, type FieldName, searchable, type Visit } from "./weights.ts";

const EXCERPT = { before: 40, length: 160 };

export interface Passage {
  /** The text that matches best, and the words around the match. */
  field: FieldName;
  excerpt: string;
}

/** Folding may change a text's length, so a place in the folded text has to be traced back. */
export function unfoldedIndex(text: string, foldedIndex: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fold(text.slice(0, middle)).length < foldedIndex) low = middle + 1;
    else high = middle;
  }
  return low;
}

function excerptAt(text: string, foldedIndex: number): string {
  const at = unfoldedIndex(text, foldedIndex);
  const cut = at > EXCERPT.before && text.length > EXCERPT.length;
  const from = cut ? `…${text.slice(at - EXCERPT.before).replace(/^\S{0,20}\s/, "")}` : text;
  return shorten(from.replace(/\s+/g, " ").trim(), EXCERPT.length).toWellFormed();
}

/** From the text that has the most of the words, at the first of its closest matches. */
export function bestPassage(eachText: (visit: Visit) => void, matcher: Matcher): Passage {
  let best = { worth: 0, field: "title" as FieldName, text: "", at: 0 };
  eachText((field, whole) => {
    const text = searchable(field, whole);
    const terms = new Set<number>();
    let closest = { strength: 0, at: 0 };
    matcher.eachMatch(text, (term, strength, at) => {
      terms.add(term);
      if (strength > closest.strength) closest = { strength, at };
    });
    const worth = terms.size && terms.size * FIELD_WEIGHTS.id + FIELD_WEIGHTS[field];
    if (worth > best.worth) best = { worth, field, text, at: closest.at };
  });
  return { field: best.field, excerpt: excerptAt(best.text, best.at) };
}

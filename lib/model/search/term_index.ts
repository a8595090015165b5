// An index from each term to the texts that have it, to find the few that are close to another.
import { addTo } from "../../base/groups.ts";
import { closeness, SAME_SUBJECT, subjectTerms } from "./similarity.ts";

/** Where a text is kept. No two start at the same place. */
type Span = [start: number, end: number];

/** For each text with the term, three numbers: its span, and how many terms it has. */
export type Postings = number[];

export function indexTerms(entries: readonly [text: string, Span][]): Map<string, Postings> {
  const index = new Map<string, Postings>();
  for (const [text, span] of entries) {
    const terms = subjectTerms(text);
    for (const term of terms) {
      for (const number of [...span, terms.size]) addTo(index, term, number);
    }
  }
  return index;
}

/** The texts about the same thing as one with `termCount` terms, given the postings of those terms. */
export function closeSpans(termCount: number, lists: readonly Postings[]): Span[] {
  const sharedByStart = new Map<number, number>();
  const close = new Map<number, number>();
  for (const list of lists) {
    for (let at = 0; at < list.length; at += 3) {
      const shared = (sharedByStart.get(list[at]) ?? 0) + 1;
      sharedByStart.set(list[at], shared);
      if (closeness(shared, termCount, list[at + 2]) >= SAME_SUBJECT) {
        close.set(list[at], list[at + 1]);
      }
    }
  }
  return [...close];
}

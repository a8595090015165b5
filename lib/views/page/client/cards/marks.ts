// Highlights the words of a search in what a card shows.
import { unfoldedIndex } from "../../../../model/search/excerpt.ts";
import { matcherFor } from "../../../../model/search/matcher.ts";
import { parseQuery } from "../../../../model/search/terms.ts";
import { h } from "../dom.ts";

/** Where a text has the words, from first to last, with no overlap. */
export type Spans = (text: string) => [start: number, end: number][];

const WORD = /\p{L}[\p{Ll}\p{M}]+|[\p{L}\p{M}\p{N}]+/uy;

export function spansOf(query: string): Spans {
  const { terms } = parseQuery(query);
  const matcher = matcherFor(terms);
  return (text) => {
    const spans: ReturnType<Spans> = [];
    matcher.eachMatch(text, (term, _strength, at) => {
      const start = WORD.lastIndex = unfoldedIndex(text, at);
      const word = terms[term].stems.length > 0 && WORD.exec(text)?.[0];
      const end = word ? start + word.length : unfoldedIndex(text, at + terms[term].text.length);
      const last = spans.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else spans.push([start, end]);
    });
    return spans;
  };
}

/** Takes away earlier marks. The page's own labels get none. */
export function markMatches(root: HTMLElement, spans: Spans | undefined): void {
  const old = root.querySelectorAll("mark");
  for (const mark of old) mark.replaceWith(...mark.childNodes);
  if (old.length > 0) root.normalize();
  if (!spans) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts) {
    if (text.parentElement!.closest(".badge, .meta, .code, dt, button, :not(.prose) > h4")) {
      continue;
    }
    for (const [start, end] of spans(text.data).reverse()) {
      const match = text.splitText(start);
      match.splitText(end - start);
      const mark = h("mark", "");
      match.replaceWith(mark);
      mark.append(match);
    }
  }
}

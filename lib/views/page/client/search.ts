// Finds items by any of their words, whatever the case and accents.
import { fold } from "../../../model/search/similarity.ts";
import type { Item } from "../data.ts";

const WARM_UP_CHUNK = 100;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

const texts = new Map<Item, string>();

function withoutMarkup(html = ""): string {
  return html.replace(/<[^>]*>/g, "").replace(/&(amp|lt|gt|quot);/g, (_, name) => ENTITIES[name]);
}

function textOf(item: Item): string {
  if (!texts.has(item)) {
    const { facts = [], reach = [], timeline = [] } = item;
    const parts = [
      [item.id, item.summary, item.rule, item.why, item.agent, item.run, item.type],
      [item.states, item.branches, item.triggers, item.advisor?.note],
      [item.commitmentHtml, item.briefingHtml].map((html) => withoutMarkup(html)),
      [...facts, ...reach].map(([, values]) => values),
      timeline.map(({ text, source }) => [text, source]),
    ];
    texts.set(item, fold(parts.flat(2).join("\n")));
  }
  return texts.get(item)!;
}

export function matching(items: Item[], query: string): Item[] {
  const words = fold(query).split(/\s+/).filter(Boolean).map((word) => word.replace(/^#/, ""));
  return items.filter((item) => words.every((word) => textOf(item).includes(word)));
}

/** Prepares the texts between other work, so that the first search does not have to. */
export function warmUp(items: Item[], from = 0): void {
  if (from >= items.length) return;
  setTimeout(() => {
    items.slice(from, from + WARM_UP_CHUNK).forEach(textOf);
    warmUp(items, from + WARM_UP_CHUNK);
  });
}

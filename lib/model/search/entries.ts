// The same search over plain data, for the review page, which has no snapshot.
import { rank, type Reader, type SearchResult } from "./rank.ts";
import type { FieldName } from "./weights.ts";

/** All that the ranking needs of a decision or topic. `searchEntryOf` makes one. */
export interface SearchEntry {
  id: string;
  ts: string;
  standing: number;
  texts: { [Field in FieldName]?: string[] };
}

const ENTRIES: Reader<SearchEntry> = {
  visit({ texts }, visit): void {
    for (const field of Object.keys(texts) as FieldName[]) {
      texts[field]?.forEach((text) => visit(field, text));
    }
  },
  standing: ({ standing }) => standing,
  createdAt: ({ ts }) => ts,
};

export function searchEntries<Entry extends SearchEntry>(
  entries: readonly Entry[],
  query: string,
  limit = Infinity,
): SearchResult<Entry> {
  return rank<Entry>(entries, ENTRIES, query, limit);
}

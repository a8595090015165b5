// The links from paths to decisions, sorted by path and cut into pages, so that a reader parses
// only the pages for its own files.
import { compareText } from "../../base/text.ts";
import type { Link } from "../../model/agent_view/background.ts";
import type { NamedPath } from "../../model/paths/governing.ts";
import type { Range } from "../files.ts";

const PAGE_SIZE = 32;

/** The first and the last `under` of each page, and where it is. */
export type LinkPages = [first: string, last: string, at: Range][];

export function writeLinkPages(links: readonly Link[], add: (text: string) => Range): LinkPages {
  const sorted = links.toSorted((a, b) => compareText(a.under, b.under));
  return Array.from({ length: Math.ceil(sorted.length / PAGE_SIZE) }, (_, number) => {
    const page = sorted.slice(number * PAGE_SIZE, (number + 1) * PAGE_SIZE);
    return [page[0].under, page.at(-1)!.under, add(JSON.stringify(page))];
  });
}

/** Stretches of `under`: the path and each folder above it, and all that is in a folder. */
function stretchesOf({ path, isFolder }: NamedPath): [from: string, to: string][] {
  const names = path.split("/");
  const above = ["", ...names.map((_, depth) => names.slice(0, depth + 1).join("/"))];
  const stretches = above.map((under): [string, string] => [under, under]);
  // "0" is the character after "/".
  if (isFolder) stretches.push(path === "" ? ["", "\uffff"] : [`${path}/`, `${path}0`]);
  return stretches;
}

export function pagesFor(pages: LinkPages, targets: readonly NamedPath[]): Range[] {
  const stretches = targets.flatMap(stretchesOf);
  return pages.filter(([first, last]) =>
    stretches.some(([from, to]) => from <= last && first <= to)
  )
    .map((page) => page[2]);
}

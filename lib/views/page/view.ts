// Which of `generate`'s flags a page was made with, as its head states them.
import { type Markup, markup } from "./html.ts";

const FLAGS = ["all", "worktrees", "branches"] as const;

export type PageView = { [Flag in typeof FLAGS[number]]?: boolean };

export function viewFlags(view: PageView): string[] {
  return FLAGS.filter((flag) => view[flag]);
}

export function viewElement(view: PageView): Markup {
  return markup`<meta name="decisionctl-view" content="${viewFlags(view).join(" ")}">`;
}

/** `undefined` if the text is not the start of a page that states one. */
export function viewOfPage(head: string): PageView | undefined {
  const flags = /<meta name="decisionctl-view" content="([a-z ]*)">/.exec(head)?.[1].split(" ");
  return flags && Object.fromEntries(FLAGS.map((flag) => [flag, flags.includes(flag)]));
}

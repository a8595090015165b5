// Which pages an export has, what they are called, and how they are linked.

import { shortId } from "../../model/references.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import {
  allSubjects,
  attributesOfSubject,
  dayOf,
  isDecision,
  type Subject,
  titleOf,
} from "../../model/subjects.ts";
import { compareText, slugify } from "../../model/text.ts";
import { markdownText } from "../../views/escape.ts";
import { LONGEST_SLUG } from "../long_record.ts";
import { adrStatus } from "../standing.ts";

export const EXPORT_NOTICE =
  "<!-- generated; do not edit. `decisionctl adr export` rewrites this file. -->";

export interface Page {
  subject: Subject;
  name: string;
  after: Page[];
  before: Page[];
}

/** Names are not numbered in sequence: a merge would renumber them, and break links to them. */
export function linkedPages(snapshot: Snapshot): Page[] {
  const pages = allSubjects(snapshot).filter(adrStatus).map(
    (subject): Page => {
      const words = [slugify(titleOf(subject), LONGEST_SLUG), shortId(subject.id)].filter(Boolean);
      return {
        subject,
        name: `${dayOf(subject) ?? "undated"}-${words.join("-")}.md`,
        after: [],
        before: [],
      };
    },
  ).sort((a, b) => compareText(a.name, b.name));
  const byId = new Map(pages.map((page) => [page.subject.id, page]));
  const bySource = new Map(
    pages.map((page) => [attributesOfSubject(page.subject).imported_from?.file, page]),
  );
  for (const page of pages) {
    if (!isDecision(page.subject)) continue;
    const { supersededBy, attributes } = page.subject;
    // An import keeps in `links` the successors that cannot supersede, such as a proposal.
    const loose = attributes.stated_status && attributes.stated_status !== "accepted"
      ? attributes.links ?? []
      : [];
    const after = [
      ...supersededBy.map(({ id }) => byId.get(id)),
      ...loose.map((key) => bySource.get(key)),
    ];
    page.after = [...new Set(after)].filter((next) => next !== undefined);
    for (const next of page.after) next.before.push(page);
  }
  return pages;
}

export function link({ subject, name }: Page): string {
  return `[${markdownText(titleOf(subject)).replaceAll("]", "\\]")}](${name})`;
}

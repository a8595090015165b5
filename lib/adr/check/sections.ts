// A long record's sections, their order, and what is left unwritten in them.

import { type Block, type Document, plain, type Section, sectionsOf } from "../document.ts";
import {
  GAP,
  isRequired,
  type Rigor,
  type SectionKey,
  type SectionRule,
  SECTIONS,
} from "../long_record.ts";
import type { Report } from "../source_record.ts";
import { bareWords } from "../vocabulary.ts";

export type Sections = Partial<Record<SectionKey, Section>>;

const HTML_TAGS =
  "a|b|br|code|details|div|em|hr|i|img|kbd|li|ol|p|pre|span|strong|sub|summary|sup|" +
  "table|tbody|td|th|thead|tr|ul";
/** `<the owner>` and `<...>`, but not `List<T>`, `<br>` or `a < b > c`. */
const ANGLED = new RegExp(
  `(?<!\\w)<(?!(?:${HTML_TAGS})(?:\\s*/?>| [\\w-]+=)|https?:)[\\p{L}.…][^<>\\n]*(?<! )>|\\{\\{.+\\}\\}`,
  "u",
);

/** Without "(Optional)" and the like, and with "and" for "&". */
function comparable(heading: string): string {
  return bareWords(plain(heading).replace(/\(.*\)/, "").replace(/ and /g, " "));
}

export function checkSections(document: Document, rigor: Rigor, report: Report): Sections {
  const found: Sections = {};
  let latest = -1;
  for (const section of sectionsOf(document).filter(({ heading }) => heading.depth === 2)) {
    const { line, text } = section.heading;
    const at = SECTIONS.findIndex(([, rule]) => comparable(rule.heading) === comparable(text));
    if (at < 0) {
      report(line, "not a section of a long record; nest it under one, or remove it");
      continue;
    }
    const [key, { heading, from, allowedFrom = from, subsections = [] }] = SECTIONS[at];
    if (found[key]) report(line, `"${heading}" appears twice`);
    else if (at < latest) {
      report(line, `"${heading}" must come before "${SECTIONS[latest][1].heading}"`);
    }
    if (allowedFrom! > rigor) {
      report(line, `"${heading}" belongs to ${allowedFrom}, not to ${rigor}`);
    }
    if (section.blocks.every(({ kind }) => kind === "heading" || kind === "html")) {
      report(line, `"${heading}" is empty`);
    }
    for (const wanted of subsections.filter((name) => !subsection(section, name))) {
      report(line, `"${heading}" lacks "### ${wanted}"`);
    }
    found[key] ??= section;
    latest = Math.max(latest, at);
  }
  SECTIONS.forEach(([key, rule], at) => {
    if (found[key] || !isRequired(rule, rigor)) return;
    const next = SECTIONS.slice(at).map(([later]) => found[later]).find(Boolean);
    report(next?.heading.line ?? document.lines.length, `${rigor} needs "## ${rule.heading}" here`);
  });
  return found;
}

export function subsection({ blocks }: Section, name: string): Section | undefined {
  return sectionsOf({ blocks, lines: [] }).find(({ heading }) =>
    comparable(heading.text) === comparable(name)
  );
}

/**
 * A sentence that starts with "TODO:" is an honest note of what cannot be known yet, such as a
 * retrospective. The sections that every rigor has are the decision itself, and must be known.
 */
export function checkPlaceholders(document: Document, sections: Sections, report: Report): void {
  const homes = new Map<Block, SectionRule>(
    SECTIONS.flatMap(([key, rule]) => (sections[key]?.blocks ?? []).map((block) => [block, rule])),
  );
  const check = (text: string, line: number, home?: SectionRule) => {
    const where = home ? ` in "${home.heading}"` : "";
    const [angled] = ANGLED.exec(text) ?? [];
    const mayWait = home !== undefined && home.from !== "R1" && /\bTODO: \S+ \S+/.test(text);
    if (text.includes(GAP)) report(line, `a gap is still open${where}`);
    else if (angled && !document.lines[line - 1]?.includes(`\\${angled[0]}`)) {
      report(line, `a template placeholder is left${where}`);
    } else if (/\b(TODO|TBD|FIXME)\b/.test(text) && !mayWait) {
      report(line, `a TODO is left${where}, where the record must say something`);
    }
  };
  const bodyStart = document.blocks[0]?.line ?? document.lines.length;
  document.lines.slice(0, bodyStart - 1).forEach((text, at) => {
    // YAML has no escape for "<", so there a placeholder is a whole value, not a word inside one.
    if (!/^\s*#/.test(text)) check(text.replace(/(?<=\w )</g, ""), at + 1);
  });
  for (const block of document.blocks) {
    block.prose.replace(/<!--.*?-->/gs, (comment) => comment.replace(/[^\n]/g, "")).split("\n")
      .forEach((text, at) => check(text, block.line + at, homes.get(block)));
  }
}

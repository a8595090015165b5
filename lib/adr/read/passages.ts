// Takes a record's argument from its own sections: what was decided, why, and what lost.

import { type Block, type Document, plain, type Section } from "../document.ts";
import type { SourceRecord } from "../source_record.ts";
import { bareWords, saysNothing, type SectionName } from "../vocabulary.ts";
import { type Outline, sectionName } from "./fields.ts";

type Argument = Pick<SourceRecord, "passages" | "why" | "alternatives" | "triggers">;

const BECAUSE = /\b(because|weil|parce que|porque)\b/;
export const CHOSEN_MARK =
  /[([—–-]\s*(chosen|selected|recommended|accepted|gewählt|retenue|elegida)\b/i;

export function readArgument(document: Document, outline: Outline): Argument {
  const find = (name: SectionName) =>
    outline.sections.filter((section) => section.name === name && section.blocks.length > 0)
      .sort((a, b) => a.heading.depth - b.heading.depth)[0] as Section | undefined;
  // Short records have "Decision: …" paragraphs in place of sections, or only a paragraph or two.
  const labelled = (name: SectionName) =>
    document.blocks.filter(({ kind }) => kind === "paragraph" || kind === "item").flatMap(
      ({ text }) => {
        const [, label, rest] = /^([^:：\n]{2,30})[:：]\s*(.+)$/s.exec(text) ?? [];
        return label && sectionName(label) === name ? [plain(rest)] : [];
      },
    )[0];
  const source = (name: SectionName) => markdownOf(find(name), document) ?? labelled(name);
  const prose = (name: SectionName) => firstProse(find(name)) ?? labelled(name);
  const summary = outline.fields.find(({ name }) => name === "summary")?.value;
  const opening = document.blocks.find(({ kind, text }) =>
    kind === "paragraph" && text.length > 40 && !/^[^:：]{1,25}[:：]/.test(text)
  )?.text;
  const decision = prose("decision");
  return {
    passages: {
      decision: source("decision") ?? (summary ? plain(summary) : source("abstract")) ??
        (outline.sections.length === 0 && opening ? plain(opening) : undefined),
      context: source("context") ?? source("drivers"),
      rationale: source("rationale"),
      // MADR has them under the decision, which then holds them already.
      consequences: find("decision")?.blocks.includes(find("consequences")?.heading!)
        ? undefined
        : source("consequences"),
    },
    why: prose("rationale") ??
      (BECAUSE.test(decision ?? "") ? decision : prose("context") ?? prose("drivers")),
    alternatives: losingOptions(find("options"), find("decision")),
    triggers: entriesOf(find("triggers")?.blocks ?? []).filter((text) => !/^none\b/i.test(text)),
  };
}

/** The section's source, with its headings made bold lines so that it can sit under any other. */
export function markdownOf(section: Section | undefined, document: Document): string | undefined {
  if (!section) return undefined;
  const lines = document.lines.slice(0, section.end);
  for (const { kind, line, text } of section.blocks) {
    if (kind !== "heading") continue;
    lines[line - 1] = `**${plain(text)}**\n`;
    if (/^(=+|-+)\s*$/.test(lines[line] ?? "")) lines[line] = "";
  }
  return lines.slice(section.blocks[0].line - 1).join("\n").replace(/\n{3,}/g, "\n\n")
    .replace(/\n\n-{3,}\s*$/, "").trim();
}

/** The first paragraph, with the list that it introduces. */
function firstProse(section: Section | undefined): string | undefined {
  const blocks = section?.blocks ?? [];
  const start = blocks.findIndex(({ kind }) => kind === "paragraph" || kind === "item");
  if (start < 0) return undefined;
  let end = start + 1;
  if (blocks[start].kind === "item" || /([:：]|\bbecause)$/.test(blocks[start].text)) {
    while (blocks[end]?.kind === "item") end++;
  }
  const texts = blocks.slice(start, end).map(({ text }) => plain(text));
  const text = texts.reduce((all, next) =>
    `${all}${/([.:：!?]|\bbecause)$/.test(all) ? "" : ";"} ${next}`
  );
  return saysNothing(text) ? undefined : text;
}

/** The items of a list, or else the paragraphs. */
function entriesOf(blocks: Block[]): string[] {
  const items = blocks.filter(({ kind, depth }) => kind === "item" && depth === 1);
  return (items.length > 0 ? items : blocks.filter(({ kind }) => kind === "paragraph"))
    .map(({ text }) => plain(text)).filter((text) => !saysNothing(text));
}

/** A list of options includes the winner, so it is used only when the winner can be told. */
function losingOptions(options: Section | undefined, decision: Section | undefined): string[] {
  if (!options) return [];
  const headings = options.blocks.filter(({ kind, depth }) =>
    kind === "heading" && depth === options.heading.depth + 1
  );
  const names = headings.length > 0
    ? headings.map(({ text }) => plain(text))
    : entriesOf(options.blocks.filter(({ kind }) => kind === "item"));
  const numbered = names.filter((name) => /^(option|alternative) \w{1,2}\b/i.test(name));
  const candidates = numbered.length > 1 ? numbered : names;
  const chosen = bareWords(/["“„«](.+?)["”“»]/.exec(firstProse(decision) ?? "")?.[1] ?? "");
  const losers = candidates.filter((name) =>
    !CHOSEN_MARK.test(name) && !(chosen !== "" && ` ${bareWords(name)} `.includes(` ${chosen} `))
  );
  const listsOnlyLosers = /alternativ/i.test(options.heading.text) && numbered.length === 0 &&
    decision !== undefined && options.heading.line > decision.heading.line;
  return losers.length === candidates.length - 1 || listsOnlyLosers ? losers : [];
}

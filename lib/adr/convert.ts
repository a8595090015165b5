// What a source record becomes in the ledger. All text passes the secret screen and fits its field.

import type { AttributeChanges } from "../../schema/attributes.ts";
import { LIMITS } from "../../schema/constants.ts";
import type { TopicChanges } from "../../schema/topic.ts";
import { fingerprint } from "../base/hash.ts";
import { shorten } from "../base/text.ts";
import { findSecret, redactSecrets } from "../model/secrets/mod.ts";
import { markdownText } from "../views/shared/escape.ts";
import { plain } from "./document.ts";
import { CATEGORIES } from "./long_record.ts";
import type { SourceRecord } from "./source_record.ts";

/** Keeps a record far below the limit for one line. */
const LONGEST_LIST = 20;
const PASSAGE = 4_500;

/** A record with its place in the repository. */
export interface Source extends SourceRecord {
  /** The file, from the repository's top. */
  path: string;
  /** The same, with the entry's number where the file holds several. It names the source for good. */
  key: string;
  /** Keys of successors that a link in the ledger cannot express. */
  looseSuccessors: string[];
}

export function fit(text: string, limit: number): string {
  const fitted = shorten(redactSecrets(text), limit);
  // Cutting `password=${NAME}` short leaves what looks like a password.
  return findSecret(fitted) ? fit(text, limit - 10) : fitted;
}

function line(text: string | undefined, limit: number): string | undefined {
  return text?.trim() ? fit(text.replace(/\s+/g, " ").trim(), limit) : undefined;
}

function lines(texts: string[], limit: number): string[] | undefined {
  const kept = texts.slice(0, LONGEST_LIST).flatMap((text) => line(text, limit) ?? []);
  return kept.length > 0 ? kept : undefined;
}

function defined<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Fields;
}

export function originOf(source: Source): { file: string; hash: string } {
  // The hash covers the date, which --date-order can change while the text stays the same.
  return { file: source.key, hash: fingerprint(`${source.date}\n${source.text.trim()}`) };
}

export function recordFieldsOf(source: Source) {
  return defined({
    type: "choice" as const,
    tier: 2 as const,
    reversible: true,
    summary: line(source.title, LIMITS.summary)!,
    why: line(source.why, LIMITS.why),
    alternatives: lines(source.alternatives, LIMITS.constraint),
    constraint: line(source.rule, LIMITS.constraint),
    briefing: briefingOf(source),
  });
}

/** Never `rigor`: R2 and R3 would put a settled decision in the review queue. */
export function importedAttributes(source: Source): Omit<AttributeChanges, "also_supersedes"> {
  const { status } = source;
  return defined({
    detail: defined({ file: source.path, line: source.line }),
    alias: line(source.alias, LIMITS.constraint),
    owner: line(source.owner, LIMITS.constraint),
    decided_by: line(source.deciders.join(", "), LIMITS.why),
    decided_on: source.date,
    review_on: source.reviewOn,
    triggers: lines(source.triggers, LIMITS.why),
    affects: lines(source.affects, LIMITS.constraint),
    tags: lines(source.tags, LIMITS.constraint),
    links: lines(source.looseSuccessors, LIMITS.why),
    category: CATEGORIES.find((category) => category === source.category?.toLowerCase()),
    stated_status: status === "accepted" || status === "deprecated" || status === "superseded"
      ? status
      : "unknown" as const,
    imported_from: originOf(source),
  });
}

export function topicFieldsOf(source: Source): TopicChanges {
  const { status, statusText, passages } = source;
  const isOpen = status !== "rejected" && status !== "deferred";
  const reason = source.statusReason ?? (passages.rationale && source.why);
  const undecided = /^draft/i.test(statusText) ? "draft" : "proposed";
  const context = source.rule
    ? source.text
    : [passages.context, passages.decision].flatMap((text) => text ? passage(text) : []).join(
      "\n\n",
    );
  return defined({
    title: line(source.title, LIMITS.summary),
    status: status === "rejected" ? "ruled_out" : status === "deferred" ? "deferred" : undecided,
    // A topic's reason says why it is parked or ruled out, which its context does not.
    reason: isOpen ? undefined : line(reason, LIMITS.why),
    until: isOpen ? undefined : line(source.triggers.join("; "), LIMITS.why),
    context: context ? fit(context, LIMITS.briefing) : undefined,
    alias: line(source.alias, LIMITS.constraint),
    tags: lines(source.tags, LIMITS.constraint),
    stated_on: source.date,
    imported_from: originOf(source),
  });
}

function briefingOf({ passages, why, title, path, statusText, dependsOn }: Source): string {
  const reasons = [passages.rationale, passages.context].flatMap((text) =>
    text ? passage(text) : []
  );
  const stated = statusText
    ? `Its status there: ${markdownText(shorten(statusText, 200))}`
    : "It states no status.";
  const parts = [
    "## What's decided",
    passages.decision ? passage(passages.decision) : markdownText(shorten(title, PASSAGE)),
    "## Why",
    ...reasons.length > 0
      ? reasons
      : [why ? markdownText(shorten(why, PASSAGE)) : "The source has no section on its reasons."],
    ...passages.consequences ? ["## Consequences", passage(passages.consequences)] : [],
    ...dependsOn?.length
      ? [
        "## Depends on",
        markdownText(shorten(dependsOn.map(({ text }) => plain(text)).join("; "), 500)),
      ]
      : [],
    "## Source",
    `Imported from ${markdownText(path)}. ${stated}`,
  ];
  return fit(parts.join("\n\n"), LIMITS.briefing);
}

/** Cuts a long passage between paragraphs, and outside a code fence, which would swallow the rest. */
function passage(text: string): string {
  const fenced = (part: string) => (part.match(/^\s*(```|~~~)/gm) ?? []).length % 2 === 1;
  if (text.length <= PASSAGE && !fenced(text)) return text;
  let kept = shorten(text, PASSAGE);
  if (kept.includes("\n\n")) kept = kept.slice(0, kept.lastIndexOf("\n\n"));
  while (fenced(kept)) kept = kept.slice(0, Math.max(0, kept.lastIndexOf("\n")));
  return `${kept.trimEnd()}\n\n(The source continues.)`;
}

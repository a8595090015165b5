// Finds where a record speaks of the ones before and after it, the most direct statement first.

import { type Document, plain } from "../document.ts";
import type { Mention, SourceRecord } from "../source_record.ts";
import { type FieldName, isUnfilled } from "../vocabulary.ts";
import type { Field, Outline } from "./fields.ts";
import { isPartial, RELATION, SUPERSEDED_BY, SUPERSEDES } from "./relations.ts";
import { isReference, linesOf, readStatus } from "./status.ts";
import { statusWordsIn } from "./status_words.ts";

const SENTENCE_END = /(?<=[^\s\d]{3}[.;]|\d{3}\.) (?=\p{Lu})|; |\n(?=\p{Lu}\p{Ll})/u;

/** Phrases that offer a record as reading matter. A title may hold "context" alone. */
const BACKGROUND =
  /\b(?:(?:for|as) (?:\w+ ){0,2}(?:background|context|history|reference)\b|(?:background|context|history|related|hintergrund|context[eo]) ?:|(?:related to|see also|originally|previously|builds on)\b)|(?:背景|関連|相关)[:：]/i;
const POINTER = /^\W*(please |now )?(see|refer|use|by|siehe|voir|ver|véase|см)(?!\p{L})/iu;

export function mentionsOf(
  document: Document,
  outline: Outline,
  statusFields: Field[],
): Pick<SourceRecord, "successors" | "predecessors" | "claimedSuccessor" | "dependsOn" | "parent"> {
  const mention = ({ value, line }: Field): Mention => ({ text: value, line });
  const named = (wanted: FieldName): Mention[] =>
    outline.fields.filter(({ name }) => name === wanted).map(mention);
  const statuses = statusFields.map(mention);
  const prose = document.blocks.filter(({ kind }) => kind !== "code")
    .map(({ text, line }): Mention => ({ text, line, casual: true }));
  const claim = outline.fields.find(({ name, value }) =>
    name === "supersededBy" && !isReference(value)
  );
  return {
    claimedSuccessor: claim && mention(claim),
    dependsOn: named("dependsOn").flatMap(({ text, line }) =>
      text.split(/\n|[,;] /).map((text) => ({ text, line }))
    ),
    parent: named("parent")[0],
    successors: [
      ...statuses.flatMap(successorPhrases),
      ...statuses.flatMap(impliedSuccessors),
      ...prose.flatMap(successorPhrases),
    ],
    predecessors: [
      ...named("supersedes").map((one) => ({ ...one, casual: isPartial(one.text) })),
      ...[...statuses, ...prose].flatMap(predecessorPhrases),
    ],
  };
}

/** "Superseded (see ADR-9)", and languages that put the reference before the verb. */
function impliedSuccessors({ text, line }: Mention): Mention[] {
  const { status } = readStatus(text);
  const isReplaced = status === "deprecated" && statusWordsIn(plain(text)).includes("superseded");
  if (status !== "superseded" && !isReplaced) return [];
  const [first, ...rest] = text.split(SUPERSEDES)[0].split(SENTENCE_END);
  // A sentence that leads up to a link has a preposition, which a link alone seldom has.
  const isReferenceAlone = (sentence: string): boolean =>
    /^\W*\p{L}{0,4}[ -]?\d/u.test(sentence) ||
    (/\uE001\W*$/.test(sentence) && !/ (in|of|from|to|on|at|per|as|by|is|was) /.test(sentence));
  return [
    first,
    ...rest.filter((sentence) =>
      POINTER.test(sentence) || isReferenceAlone(sentence) || readStatus(sentence).status === status
    ),
  ].filter((sentence) => !RELATION.test(sentence))
    .map((sentence) => ({ text: withoutBackground(sentence), line, implied: true }));
}

function withoutBackground(sentence: string): string {
  const parts = sentence.split(/(?= \(|, (?:but )?see | [—–] )/);
  // "For context, see ADR-2" goes on after its comma.
  const start = parts.findIndex((part) => BACKGROUND.test(part));
  return start < 0 ? sentence : parts.slice(0, start).join("");
}

function successorPhrases(mention: Mention): Mention[] {
  return linesOf(mention.text).join("\n").split(SENTENCE_END).flatMap((sentence) => {
    const [, rest] = sentence.split(SUPERSEDED_BY);
    // What follows a dash or a bracket is a remark, and may name any record.
    const [named] = rest?.split(SUPERSEDES)[0].split(/(?<=[\d\uE001]) [(—–]/) ?? [];
    return named ? [{ ...mention, text: withoutBackground(named.replace(/^[-_]/, "")) }] : [];
  });
}

function predecessorPhrases(mention: Mention): Mention[] {
  return mention.text.split(SENTENCE_END).flatMap((sentence) => {
    const [, rest] = sentence.split(SUPERSEDES);
    if (rest === undefined || isPartial(sentence) || isUnfilled(rest)) return [];
    // "Supersedes the retry rule of ADR-4" is about a part of it.
    const whole = !/^\W*(the|its|section|point)s? /i.test(plain(rest));
    return [{ ...mention, text: rest.split(SUPERSEDED_BY)[0], casual: mention.casual || !whole }];
  });
}

// Finds where a record speaks of the ones before and after it, the most direct statement first.

import { type Document, plain } from "../document.ts";
import type { Mention, SourceRecord } from "../source_record.ts";
import { type FieldName, isUnfilled } from "../vocabulary.ts";
import type { Field, Outline } from "./fields.ts";
import { isPartial, isReference, readStatus, SUPERSEDED_BY, SUPERSEDES } from "./status.ts";

const SENTENCE_END = /(?<=[^\s\d]{3}[.;]|\d{3}\.) (?=\p{Lu})|; |\n(?=\p{Lu}\p{Ll})/u;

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
      // "Superseded (see ADR-9)", and languages that put the reference before the verb.
      ...statuses.filter(({ text }) => readStatus(text).status === "superseded")
        .map(({ text, line }) => ({ text: text.split(SUPERSEDES)[0], line })),
      ...prose.flatMap(successorPhrases),
    ],
    predecessors: [
      ...named("supersedes"),
      ...[...statuses, ...prose].flatMap(predecessorPhrases),
    ],
  };
}

function successorPhrases(mention: Mention): Mention[] {
  return mention.text.split(SENTENCE_END).flatMap((sentence) => {
    const [, rest] = sentence.split(SUPERSEDED_BY);
    // What follows a dash or a bracket is a remark, and may name any record.
    const [named] = rest?.split(SUPERSEDES)[0].split(/(?<=[\d\uE001]) [(—–]/) ?? [];
    return named ? [{ ...mention, text: named }] : [];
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

// The phrases with which one record speaks of another.

import { plain } from "../document.ts";
import { bareWords } from "../vocabulary.ts";

const PARTLY =
  /\b(part(ial)?ly|partial|in part|parts?|teilweise|partiellement|parcialmente|parzialmente)\b|частично|一部|部分|일부/;

/** A line that relates the record to another, and so says nothing of its own status. */
export const RELATION =
  /^\W*(amend(s|ed by)|extend(s|ed by)|refine[sd]|clarifie[sd]|relate[sd]|builds on|depends on|see also|complements|follows)\b/i;

const REPLACED =
  `super[sc]e{1,2}d(?:ed)? replaced obsoleted? deprecated reversed overridden overruled
  supplanted subsumed succeeded absorbed retired revoked invalidated ersetzt abgelöst überholt
  remplacée? supplantée? reemplazad[oa] sustituid[oa] superad[oa] supersedid[oa] substitu[ií]d[oa]
  sostituit[oa] superat[oa] vervangen zastąpion[yae] ersatt erstattet`.split(/\s+/).join("|");
const BY = "by|with|in favou?r of|through|via|durch|von|par|por|pel[oa]|da|dall|door|przez|av";
const WHEN = String
  .raw`(?:(?:on |as of |am |le |el |em )?[\d-]{10}\)?,? |entirely |fully |in full |in part )?`;

/** Phrases before a reference to the successor, and to the predecessor. */
export const SUPERSEDED_BY = new RegExp(
  String
    .raw`(?<![a-z])(?:(?:${REPLACED})[\s:,(_-]*${WHEN}(?:${BY})|(?:merged|folded|absorbed) into)\b`,
  "i",
);
export const SUPERSEDES =
  /(?<![\p{L}])(?:super[sc]ee?de?s|replaces|obsoletes|reverses|ersetzt(?! durch| von)|remplace(?! par)|reemplaza|sustituye|substitui|sostituisce|vervangt|zastępuje|заменяет)(?![\p{L}])/iu;

export function isPartial(text: string): boolean {
  return PARTLY.test(bareWords(plain(text)));
}

// What may stand beside "Accepted". No list holds every way to take that word back, so this lists the
// harmless forms instead: a date, who decided and where, how far the work is, a relation, a field.

import { plain } from "../document.ts";
import { bareWords, FIELD_NAMES, isUnfilled, MONTHS, STATUS_WORDS } from "../vocabulary.ts";
import { RELATION, SUPERSEDED_BY, SUPERSEDES } from "./relations.ts";
import { STATUS_WORD, statusWordsIn, UNSPACED } from "./status_words.ts";

/** Words that cannot undo an acceptance, in any order. */
const NEUTRAL_WORDS: ReadonlySet<string> = new Set([
  ...`x yes a an the this it we is has have been and now currently status as of on in at since from during
  fully formally officially unanimously retroactively retrospectively already partially partly mostly
  largely discussed reviewed updated revised verified tested merged deployed released delivered starts
  team board owner lead maintainer maintainers architect committee council architecture design
  meeting workshop session week sprint phase milestone version rev revision release pr issue ticket
  commit implementation rollout migration launch production utc st nd rd th
  am im seit vom der dem den das und ist wurde diese entscheidung teilweise
  le la en depuis et cette est ete partiellement el de del desde y em e esta este fue foi ha sido
  parcialmente il op dnia r решение частично г от 年 月 日 년 월 일 条件あり`.split(/\s+/),
  ...MONTHS.flatMap((names) => [...names, names[0].slice(0, 3)]),
]);

const WORK = "(?:implementation|rollout|migration|launch|deployment)";

/** As `bareWords`. Each holds a word that is harmless only there. */
const NEUTRAL_PHRASE = new RegExp(
  String.raw`(?<![^ ])(?:${
    [
      "(?:(?:this|the) (?:adr|decision|record|proposal)|it)(?: was)?(?! \\d)",
      "(?:not(?: yet)?(?: fully)?|to be|being|(?:noch )?nicht) (?:implemented|started|umgesetzt|implementiert)(?: yet)?",
      `(?:pending|awaiting) ${WORK}`,
      `${WORK} (?:is |has )?(?:pending(?: approval)?|planned|started|ongoing|underway|in progress|not(?: yet)? started)`,
      "(?:proposed|drafted|created)(?: on| in)? \\d+",
      "(?:after|following|at)(?: \\S+){0,2} (?:review|discussion|vote)",
      "open meeting",
      "with(?: minor)? (?:amendments|changes|modifications)",
      "for (?:more )?(?:implementation|details|background|context)",
      "(?:see|per|via|in|siehe|voir)(?: adr| rfc| pr| issue)? \\d+",
    ].join("|")
  })(?![^ ])`,
  "g",
);

const NAME = String.raw`[^\s,;:()|—–]+`;
const CAPITALISED = String.raw`[@\p{Lu}][^\s,;:()|—–]*(?: \p{Lu}[^\s,;:()|—–]*)?`;
const REST = String.raw`(?:[^;()]|\([^()]*\))*`;

/** Forms with a slot for free text, which names a person, a place in the work or another record. */
const OPEN_FORMS: RegExp[] = [
  // After a number, the verb's subject is another record: "ADR-7 replaces this".
  String.raw`(?<![\d\uE001] )(?:${SUPERSEDES.source})(?! (?:this|it)\b)${REST}`,
  String.raw`\b${RELATION.source.replace("^\\W*", "")}${REST}`,
  String.raw`\b(?:part(?:ial)?ly |teilweise )${SUPERSEDED_BY.source}${REST}`,
  String.raw`\bsuper[sc]eded in part by${REST}`,
  String
    .raw`^(?:the|its) (?!(?:\w+ )?(?:adr|decision|record|proposal|document|approach|design|solution|whole|entire|above)\b)[\w ]{1,60} (?:is|are|was|were) ${SUPERSEDED_BY.source}${REST}`,
  String.raw`\b(?:implemented|shipped|delivered) (?:in|on|via|with)(?: ${NAME}){1,4}`,
  String.raw`^[\w ]{0,40}\bdetails (?:still )?(?:need|remain) to be \w+`,
  String.raw`^why(?: not)?(?= [\w ]+\?$)[\w ]+\?`,
].map((form) => new RegExp(form, "giu"));

/** Apart from the others, because a list of names goes by capitals. */
const DECIDERS = new RegExp(
  String
    .raw`\b(?:[Bb]y|BY|durch|von|par|por|door|przez)\b:?(?: ${NAME}){1,4}(?:(?:,|,? and| &) ${CAPITALISED})*`,
  "gu",
);

/** A link's text is another document's title, and may hold any word. */
const LINK_TEXT = /(?:\b\d+\. [^;\uE000]{0,120}|[^,;()\uE000\uE001]{0,120})\uE000[^\uE001]*\uE001/g;
const POINTER = new RegExp(String.raw`\b(?:see|siehe|voir) ${LINK_TEXT.source}`, "gi");

/** In a slot, these show that the text is more than a name. */
export const RESERVATION =
  /\b(not|no|never|nobody|none|but|however|then|later|until|before|if|unless|once|only|instead|mistake|accident|this (adr|decision|record)|nicht|aber|bis|pas|mais|puis|pero|nao)\b/;
/** A question, a cross, a warning sign, or a span of years. */
export const DOUBTING_MARK =
  /[?？❌❎✗✘⛔🚫🛑⚠⏸🗑]|\b(19|20)\d\d(-\d\d){0,2} ?[-–—] ?(19|20)\d\d\b/u;

const LABELLED = /^\W*([^:：|]{1,40})[:：|]\s*(.*)$/su;
const OTHER_LABEL =
  /^(authors?|autor|auteur|reviewers?|reviewed by|proposed by|consulted|informed|stakeholders|ticket|issue|pr|technical story|(\w+ )?version|(last )?reviewed|related( \w+)?|references?)$/;
const SENTENCE_END = /(?<=[^\s\d]{3}|\d{4}|-\d\d|[)\uE001])\. (?=\p{Lu})| · /u;
/** A word in a script that the vocabulary lacks, with its translation: "Εγκρίθηκε (Accepted)". */
const GLOSSED = /^[^\p{sc=Latin}\s]+ (?=\(\p{L}+\)$)/u;

/** Whether a line of a status field is an acceptance, or a remark that leaves one standing. */
export function leavesAccepted(line: string): boolean {
  return isHarmlessField(line) ||
    line.replace(GLOSSED, (word) => raisesDoubt(word) ? word : "").split(SENTENCE_END)
      .every(isHarmlessSentence);
}

function isHarmlessField(line: string): boolean {
  const [, label, value] = LABELLED.exec(line) ?? [];
  if (label === undefined) return false;
  const words = bareWords(plain(label));
  const name = FIELD_NAMES.get(words);
  // Whether a successor field names a record is settled with the folder at hand.
  if (name === "supersededBy") return true;
  if (STATUS_WORDS.has(words)) {
    const isDenial = STATUS_WORDS.get(words) === "accepted" && words !== "implemented";
    return !isDenial && value !== "" && isUnfilled(plain(value));
  }
  if (name === "status" || (name === undefined && !OTHER_LABEL.test(words))) return false;
  return isUnfilled(plain(value)) || !raisesDoubt(value);
}

function isHarmlessSentence(sentence: string): boolean {
  if (isHarmlessField(sentence)) return true;
  const rest = [...OPEN_FORMS, DECIDERS].reduce(
    (text, form) => text.replace(form, (found) => raisesDoubt(found) ? found : ";"),
    sentence,
  ).replace(POINTER, ";").replace(/https?:\/\/\S+|@[\w-]+|\b[A-Z]{2,10}(?<!ADR)-\d+/g, "0");
  return !DOUBTING_MARK.test(plain(rest)) &&
    plain(rest).split(/[,;()（）、，]/).every(hasOnlyNeutralWords);
}

function raisesDoubt(slot: string): boolean {
  // What "which" goes on to say is about the other record.
  const text = plain(slot.replace(LINK_TEXT, " ").replace(/,? which .*|^why not/i, ""))
    .replace(SUPERSEDED_BY, "").replace(SUPERSEDES, "");
  const words = bareWords(text);
  return RESERVATION.test(words) || /\b(pending|awaiting)\b/.test(words) ||
    statusWordsIn(text).some((status) => status !== "accepted" && status !== "proposed");
}

function hasOnlyNeutralWords(clause: string): boolean {
  const words = bareWords(clause).replace(NEUTRAL_PHRASE, " ").replace(
    /\d+(?=[年月日년월일])./g,
    " ",
  );
  const isAccepting = (word: string): boolean => STATUS_WORDS.get(word) === "accepted";
  // Chinese, Japanese and Korean join their endings to the word, so it is read whole.
  const isJoined = (word: string): boolean => UNSPACED.test(word);
  return words.replace(STATUS_WORD, (word) => isAccepting(word) && !isJoined(word) ? "" : word)
    .split(" ").every((word) =>
      word === "" || NEUTRAL_WORDS.has(word) || /^[a-z]{0,2}\d[a-z\d]*$/.test(word) ||
      (isJoined(word) && isPlainAcceptance(word))
    );
}

function isPlainAcceptance(word: string): boolean {
  const statuses = statusWordsIn(word);
  return statuses.length > 0 && statuses.every((status) => status === "accepted") &&
    !/暫定|条件/.test(word);
}

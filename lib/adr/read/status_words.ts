// Finds the status words of a text. One that accepts counts only where nothing around it can undo it.

import { bareWords, EVERYDAY_WORDS, type Status, STATUS_WORDS } from "../vocabulary.ts";

const UNSPACED = /^[\u3040-\ud7af]/;

/** Longest first, so that "not accepted yet" wins over "accepted". CJK words have no spaces around them. */
export function anyOf(words: string[]): RegExp {
  return new RegExp(
    words.toSorted((a, b) => b.length - a.length)
      .map((word) => UNSPACED.test(word) ? word : `(?<![^ ])${word}(?![^ ])`).join("|"),
    "g",
  );
}

export const STATUS_WORD = anyOf([...STATUS_WORDS.keys()]);

const NEGATION =
  /(?:^| )(not|never|nicht|non|pas|no|nao|niet|не|nie|inte|ej|ikke|ei|neni|belum|tidak|chua|khong|to be|[a-z]+n t)( (yet|encore|ancora|longer|mehr|been|be|fully|formally|foi|fue|ha sido))* $/;
const NO_LONGER =
  /^(\S+ ){0,4}(no longer|nicht mehr|ya no|n est plus|nao e mais|non piu|niet meer|больше не)( |$)|^plus (valable|valide|en)\b/;
const NOT_YET =
  /(?:^| )(yet|noch|encore|aun|todavia|ainda|ancora|nog|еще|пока|jeszcze|annu|belum|chua|to be)( |$)/;
/** "Not implemented" says how far the work is, and not whether it was agreed. */
const PROGRESS = /^(implement|umgesetzt|done|complete|shipped|applied|amend|реализ|已实|実装)/;
const UNSETTLED = /\b(decid|final|confirmed|entschieden)/;
const CONDITION = /^ (if|once|unless|only if|when|wenn|falls|sobald|si|se)( |$)/;

/** What may stand before a status in its clause: "This ADR has been formally accepted". */
const LEAD_IN = new Set(
  ` x this the it we team adr decision record document proposal is was has have been now later then
  but and note status warning important caution update updated currently fully formally officially
  partially partly mostly largely conditionally provisionally tentatively retroactively
  retrospectively unanimously already re under in as of on since entirely completely originally
  initially ursprunglich
  diese entscheidung ist wurde teilweise cette est a ete partiellement esta este fue foi ha sido
  parcialmente решение частично`.split(/\s+/),
);

/** Chinese, Japanese and Korean join these to the word. `_` stands for the word itself. */
const AFFIXES: [RegExp, Status | undefined][] = [
  [/(未|待|仮|暂不|미)(被|经)?_|_ ?(待|前|予定|依頼|申請|保留|대기|전|예정|요청|보류)/, "proposed"],
  [
    /(不|非|否|불)(予|被)?_|_ ?を?(しない|しません|せず|され[ずな]|見送|不可|거부|거절|불가|안|[되하]지)/,
    "rejected",
  ],
  [/不再_|_ ?を?(取り?消|撤回|취소|철회)/, "deprecated"],
  [
    /(^|[^\u3040-\ud7af])(已经?被?|正式|一部|部分|暫定|有条件|条件付き?)?_(済み?|され(まし)?た|しました|する|完了|[并且].*|됨|완료)?([^\u3040-\ud7af]|$)/,
    "accepted",
  ],
];

export function isLeadIn(words: string): boolean {
  return words.replace(/\d/g, "").split(" ").every((word) => LEAD_IN.has(word));
}

/** In the order of the text. */
export function statusWordsIn(text: string): Status[] {
  const clauses = text.split(/[.,;:()（）、。，：|/—–]| - | (?:and|&) /i).map(bareWords).filter(
    Boolean,
  );
  const readings = clauses.flatMap((clause, at) =>
    [...clause.matchAll(STATUS_WORD)].map((match) => ({
      word: match[0],
      before: clause.slice(0, match.index),
      after: clause.slice(match.index + match[0].length),
      opens: clauses.slice(0, at).every(isLeadIn),
    }))
  );
  const stated = readings.flatMap((reading) => affirmed(reading) ?? []);
  const [first] = readings;
  if (first?.opens && NEGATION.test(first.before)) stated.unshift(...negated(first));
  if (NO_LONGER.test(bareWords(text)) && (!first || !affirmed(first))) return ["deprecated"];
  return /^[^.;(]{0,30}[?？]/.test(text)
    ? stated.filter((status) => status !== "accepted")
    : stated;
}

interface Reading {
  word: string;
  /** The rest of its clause. */
  before: string;
  after: string;
  /** Whether that clause is the first that says anything. */
  opens: boolean;
}

function affirmed({ word, before, after, opens }: Reading): Status | undefined {
  const status = STATUS_WORDS.get(word);
  if (EVERYDAY_WORDS.has(word) && !(opens && /^(x |[\d ]*|under |in )$/.test(before))) return;
  if (UNSPACED.test(word)) {
    if (status !== "accepted") return /[未不미]被?$/.test(before) ? undefined : status;
    const joined = AFFIXES.find(([form]) => form.test(`${before}_${after}`))?.[1];
    return joined === "accepted" || !PROGRESS.test(word) ? joined : undefined;
  }
  if (NEGATION.test(before)) return undefined;
  if (status !== "accepted") return status;
  const isUndone = CONDITION.test(after) ||
    /^ (not|nicht|no|pas|degil)( yet)?$|^ not to /.test(after);
  return isLeadIn(before) && !isUndone && (opens || !PROGRESS.test(word)) ? status : undefined;
}

/** "Not yet approved" and "not approved". */
function negated({ word, before, after }: Reading): Status[] {
  if (STATUS_WORDS.get(word) !== "accepted" || PROGRESS.test(word)) return [];
  if (before.split(" ").length > 7) return [];
  if (NOT_YET.test(before + after) || UNSETTLED.test(word)) return ["proposed"];
  return EVERYDAY_WORDS.has(word) ? [] : ["rejected"];
}

// Other ways to write a word: across the Atlantic, and by a slip of the fingers.

/** British and American, where each may stand. A wrong guess, such as "errour", matches nothing. */
const SPELLINGS: [before: string, british: string, american: string, after: string][] = [
  ["...", "is", "iz", "e|ing|a[tb]"],
  ["...", "ys", "yz", "e|ing"],
  ["...", "our", "or", "(?:s|ed|ing|al|able|ites?|hoods?)?$"],
  ["..[tb]", "re", "er", "s?$"],
  ["..[tb]", "r", "er", "ed$|ing$"],
  ["...en", "c", "s", "e[sd]?$|ing$"],
  ["...log", "ue", "", "s?$"],
  ["...log", "u", "", "ed$|ing$"],
  ["dg", "e", "", "ment"],
  ["^(?:enro|fulfi|insta)", "l", "ll", "ment"],
  ["^art", "e", "i", "fact"],
  ["^gr", "e", "a", "y"],
  ["^che", "que", "ck", "s?$"],
];

/** The word, and its British or American forms. A number may have leading zeros, as in "ADR-0029". */
export function spellingsOf(word: string): string[] {
  if (/^\d{1,4}$/.test(word)) {
    return [1, 2, 3, 4].map((width) => String(Number(word)).padStart(width, "0"));
  }
  const spellings = new Set([word]);
  for (const [before, british, american, after] of SPELLINGS) {
    for (const [from, to] of [[british, american], [american, british]]) {
      // Compiling a pattern costs more than all the rest.
      if (!word.includes(from)) continue;
      spellings.add(word.replace(new RegExp(`(?<=${before})${from}(?=${after})`), to));
    }
  }
  return [...spellings];
}

/** Whether at most `slips` letters added, dropped, changed or swapped turn `a` into `b`. */
export function isWithin(slips: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const skipping = (ofA: number, ofB: number): boolean =>
    isWithin(slips - 1, a.slice(at + ofA), b.slice(at + ofB));
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return skipping(1, 1) || skipping(1, 0) || skipping(0, 1) || (isSwap && skipping(2, 2));
}

// Small text helpers that do not depend on the locale.

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function plural(count: number, noun: string, many = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : many}`;
}

/** Cuts to `limit` code points, the last of which is then an ellipsis. */
export function shorten(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const points = [...text];
  return points.length <= limit ? text : `${points.slice(0, limit - 1).join("").trimEnd()}…`;
}

/** A stored name, such as `ruled_out`, as a sentence has it. */
export function asWords(name: string): string {
  return name.replaceAll("_", " ");
}

/** The source of a regular expression that matches exactly this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Lowercase words of any script, joined by hyphens. Latin letters lose their accents. */
export function fileSlug(text: string, limit: number): string {
  const words = text.normalize("NFKD").toLowerCase().replace(/(?<=[a-z])\p{M}+/gu, "")
    .normalize("NFC").match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return (words ?? []).join("-").slice(0, limit).replace(/-?\p{Surrogate}?$/u, "");
}

/** Lowercase ASCII words joined by hyphens. Empty if the text has none. */
export function slugify(text: string, limit: number): string {
  const words = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z0-9]+/g);
  return (words ?? []).join("-").slice(0, limit).replace(/-$/, "");
}

/** About four ASCII characters make a token; in other scripts, about one. */
export function estimateTokens(text: string): number {
  const wide = text.replace(/[^\u0250-\uffff]+/g, "").length;
  return Math.ceil((text.length - wide) / 4) + wide;
}

export function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    let diagonal = row[0]++;
    for (let j = 1; j <= b.length; j++) {
      const replaced = diagonal + (a[i - 1] === b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = Math.min(replaced, row[j] + 1, row[j - 1] + 1);
    }
  }
  return row[b.length];
}

/** The known word that `typed` is most likely a slip for. */
export function closestWord(typed: string, known: readonly string[]): string | undefined {
  const word = typed.slice(0, 40).toLowerCase();
  const [best] = known.map((name) => ({ name, distance: editDistance(word, name) }))
    .sort((a, b) => a.distance - b.distance);
  return best && best.distance <= Math.min(2, word.length / 2) ? best.name : undefined;
}

/** A time as the ledger stores it: UTC, in whole seconds. */
export function formatTime(time: Date | number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

/** The day of a time in UTC, as YYYY-MM-DD. */
export function formatDay(time: Date | number): string {
  return formatTime(time).slice(0, 10);
}

export const DAY_MS = 86_400_000;

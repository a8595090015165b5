// Many texts' words as one string, in which a plain search finds the few texts that are close to
// another. Each line is " term term \tcount\tlabel".
import { closeness, SAME_SUBJECT, subjectTerms } from "./similarity.ts";

/** A label holds no tab and no line break. */
export function indexTerms(entries: readonly [text: string, label: string][]): string {
  return entries.map(([text, label]) => {
    const terms = [...subjectTerms(text)];
    return ` ${terms.join(" ")} \t${terms.length}\t${label}\n`;
  }).join("");
}

/** The labels of the texts that are about the same thing as `text`. */
export function closeLabels(text: string, index: string): string[] {
  const terms = subjectTerms(text);
  const sharedByLine = new Map<number, number>();
  for (const term of terms) {
    const word = ` ${term} `;
    for (let at = index.indexOf(word); at >= 0; at = index.indexOf(word, at)) {
      at = index.indexOf("\t", at);
      sharedByLine.set(at, (sharedByLine.get(at) ?? 0) + 1);
    }
  }
  const labels: string[] = [];
  sharedByLine.forEach((shared, at) => {
    // Most would fall short even if they had no other word.
    if (closeness(shared, terms.size, shared) < SAME_SUBJECT) return;
    const [count, label] = index.slice(at + 1, index.indexOf("\n", at)).split("\t");
    if (closeness(shared, terms.size, Number(count)) >= SAME_SUBJECT) labels.push(label);
  });
  return labels;
}

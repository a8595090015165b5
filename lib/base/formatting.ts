/** Without what a formatter of Markdown or code may change: spacing, escapes, and the choice of marks. */
function unformatted(text: string): string {
  return text.replace(/[\s\\;,]|-{3,}/g, "").replace(/[*_+]/g, "-").replaceAll("'", '"');
}

export function differsOnlyInFormat(a: string, b: string): boolean {
  return a === b || unformatted(a) === unformatted(b);
}

/** The patterns of a sensitive_paths.txt: one to a line, with `#` comments. */
export function parseSensitivePaths(text: string): string[] {
  return text.split(/[\r\n]/).map((line) => line.replace(/(?:^|\s)#.*/s, "").trim()).filter(Boolean)
    // A name pasted from macOS has its accents apart, and git's has them joined.
    .flatMap((line) => [...new Set([line, line.normalize()])]);
}

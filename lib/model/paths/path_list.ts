/** The patterns of a sensitive_paths.txt: one to a line, with `#` comments. */
export function parseSensitivePaths(text: string): string[] {
  return text.split("\n").map((line) => line.replace(/(?:^|\s)#.*/s, "").trim()).filter(Boolean);
}

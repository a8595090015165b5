// The Markdown that both translations write.

export function link(text: string, target: string): string {
  const label = (text.trim() || target).replace(/[[\]]/g, "");
  return `[${label}](${
    target.trim().replace(/[ ()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
  })`;
}

/** A table in exactly `height` lines. A list of fields has no header, so its first row stands in. */
export function table(rows: string[][], height: number): string[] {
  const lines = rows.map((cells) =>
    `| ${cells.map((cell) => cell.trim().replaceAll("|", "\\|")).join(" | ")} |`
  );
  if (rows.length > 0) lines.splice(1, 0, `|${"-|".repeat(rows[0].length)}`);
  return Array.from({ length: height }, (_, at) => lines[at] ?? "");
}

/** The first line from `start` on that passes `test`, or the end. */
export function nextLine(lines: string[], start: number, test: (line: string) => boolean): number {
  let at = start;
  while (at < lines.length && !test(lines[at])) at++;
  return at;
}

/** A Markdown table. Its cells must already be Markdown. */
export function markdownTable(header: string[], rows: (string | number)[][]): string {
  return [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join(
    "\n",
  );
}

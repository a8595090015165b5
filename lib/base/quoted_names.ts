const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** Git writes an unusual name as a C string, with its bytes in octal. */
export function unquote(name: string): string {
  if (!name.startsWith('"') || !name.endsWith('"')) return name;
  return name.slice(1, -1).replace(
    /(?:\\[0-3][0-7]{2}){1,4096}|\\(.)/gs,
    (run, letter?: string) => {
      if (letter) return letter in ESCAPES ? String.fromCharCode(ESCAPES[letter]) : letter;
      const bytes = run.slice(1).split("\\").map((octal) => parseInt(octal, 8));
      return new TextDecoder("utf-8", { ignoreBOM: true }).decode(new Uint8Array(bytes));
    },
  );
}

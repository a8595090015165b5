// Terminal colours. Give them text that has been through `inline` or `printable`.

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type Style = Record<keyof typeof CODES, (text: string) => string>;

export function terminalStyle(color: boolean): Style {
  return Object.fromEntries(
    Object.entries(CODES).map(([name, code]) => [
      name,
      (text: string) => color ? `\x1b[${code}m${text}\x1b[0m` : text,
    ]),
  ) as Style;
}

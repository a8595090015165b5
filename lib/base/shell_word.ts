/** One word for a POSIX shell, in a command that is shown to be copied. */
export function shellWord(text: string): string {
  // A backslash goes outside the quotes too: fish reads one inside as escaping the closing quote.
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replace(/['\\]/g, "'\\$&'")}'`;
}

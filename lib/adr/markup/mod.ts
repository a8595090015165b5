// AsciiDoc and reStructuredText are read as Markdown, line for line, so that a report names the
// file's own line. Only what carries a record's fields, sections and links is translated.

import { fromAsciiDoc } from "./asciidoc.ts";
import { fromRestructuredText } from "./restructured_text.ts";

export type Translation = (lines: string[]) => string[];

/** Undefined for Markdown. */
export function translationOf(file: string): Translation | undefined {
  if (/\.(adoc|asciidoc)$/i.test(file)) return fromAsciiDoc;
  return /\.rst$/i.test(file) ? fromRestructuredText : undefined;
}

import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { refusal } from "./errors.ts";

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** JSON with comments and trailing commas. A file with nothing but comments gives `undefined`. */
export function parseJsonc(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length === 0) return value;
  const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
  throw refusal(
    `${file}:${lineAt(text, errors[0].offset)}: not valid JSON: ${cause}`,
    "Correct that line. Comments and trailing commas are allowed.",
  );
}

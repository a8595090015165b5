import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { refusal } from "./errors.ts";

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

function causeOf({ error }: ParseError): string {
  return printParseErrorCode(error).replace(/\B[A-Z]/g, " $&").toLowerCase();
}

/** Where and why a text is not strict JSON. Unlike `JSON.parse`, it quotes none of the text. */
export function jsonFault(text: string): string {
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  if (errors.length === 0) return "a character that JSON does not allow";
  const { offset } = errors[0];
  const column = offset - text.slice(0, offset).lastIndexOf("\n");
  return `${causeOf(errors[0])} at line ${lineAt(text, offset)}, column ${column}`;
}

/** JSON with comments and trailing commas. A file with nothing but comments gives `undefined`. */
export function parseJsonc(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length === 0) return value;
  throw refusal(
    `${file}:${lineAt(text, errors[0].offset)}: not valid JSON: ${causeOf(errors[0])}`,
    "Correct that line. Comments and trailing commas are allowed.",
  );
}

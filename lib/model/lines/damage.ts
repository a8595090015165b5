// What `repair` may do with a line. The gate asks the same questions, so it trusts no audit event.
import { fingerprint } from "../../base/hash.ts";
import { isObject, parseJson } from "../../base/json.ts";
import type { FileKind } from "../layout.ts";
import { redactLine } from "../secrets/redaction.ts";
import { checkLine, laterFormat } from "./mod.ts";

/** Not a JSON object: a torn write, a conflict marker, or two lines glued together. */
export function isDamaged(line: string): boolean {
  return !isObject(parseJson(line));
}

/** Whether the line counts for nothing, and neither `redact` nor an upgrade would change that. */
export function isBeyondUse(kind: FileKind, line: string): boolean {
  const redacted = redactLine(kind, line);
  return !("value" in checkLine(kind, redacted)) && !laterFormat(kind, parseJson(redacted));
}

/** How a repair's audit event names a line that went. */
export function damageFingerprint(kind: FileKind, line: string): string {
  return fingerprint(redactLine(kind, line));
}

// Which decisions a line is about. A decision's state comes from the lines that mention it, and from
// those that mention a decision named there, and so on. No other line can change it.
import { DECISION_ID } from "../../schema/constants.ts";
import type { FileKind } from "./layout.ts";
import type { LineTypes } from "./lines/mod.ts";

type Value = LineTypes[FileKind];

export function mentionsIn(value: Value): string[] {
  // Whole strings only, so an ID in a sentence is no mention.
  if ("kind" in value) return JSON.stringify(value).split('"').filter(isDecisionId);
  return "supersedes" in value && value.supersedes ? [value.id, value.supersedes] : [value.id];
}

function isDecisionId(text: string): boolean {
  return text.startsWith("D-") && DECISION_ID.test(text);
}

/** Whether it is about something other than one decision, as a topic or a redaction is. */
export function isGeneral(value: Value): boolean {
  return "kind" in value && !("on" in value && isDecisionId(value.on));
}

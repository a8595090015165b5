// Weighs all that a record says of its status, and reports what leaves it in doubt.

import { type Document, parseDocument, plain } from "../document.ts";
import type { Report, SourceRecord } from "../source_record.ts";
import { type Field, outlineOf } from "./fields.ts";
import { isPartial } from "./relations.ts";
import { hasEnded, isDatedStatus, statusFieldsOf } from "./statements.ts";
import { readStatus, remarkOf, type StatusReading } from "./status.ts";

type Verdict = Pick<SourceRecord, "status" | "statusText" | "statusReason" | "unclear">;
type Reading = StatusReading & { field: Field };

const PROBLEMS = {
  template: "the status is still the template's list of choices",
  unrecognised: "the status is not a known status word",
  qualified:
    'the status is "accepted" with a condition, or a remark that may undo it (move the remark if it does not)',
  unordered: "the status is a history that does not show which step holds now",
  struck: "the status is struck out, and no other is given",
  disputed: "the status is accepted in one place, and still open in this one",
};

const STRIKE_MARK = /~~|<\/?(?:s|del|strike)>/gi;

export function statusOf(fields: Field[], document: Document, report: Report): Verdict {
  const unclear = (problem: keyof typeof PROBLEMS, line: number, statusText = ""): Verdict => {
    report(line, `${PROBLEMS[problem]}; imported as an open topic`);
    return { status: "unknown", statusText, unclear: true };
  };
  const readings = fields.map((field): Reading => ({ ...readStatus(field.value), field }));
  const known = readings.filter(({ status }) => status !== "unknown");
  // Teams often add "Superseded by" to a record and leave its old "Accepted" standing.
  const ended = known.find(({ status }) => status === "superseded") ??
    known.find(({ status }) => hasEnded(status));
  const chosen = ended && !hasEnded(known[0].status) ? ended : known.at(0);
  if (chosen === undefined || chosen.status === "accepted") {
    const doubt = readings.find((reading) =>
      chosen ? disputesAcceptance(reading) : reading.problem
    );
    if (doubt) {
      const isStated = chosen || (doubt.problem !== "template" && doubt.problem !== "unrecognised");
      const text = isStated ? plain((chosen ?? doubt).field.value) : "";
      return unclear(doubt.problem ?? "disputed", doubt.field.line, text);
    }
  }
  if (chosen === undefined) {
    const struck = struckStatus(document);
    return struck
      ? unclear("struck", struck.line, plain(struck.value))
      : { status: "unknown", statusText: "", unclear: false };
  }
  const rival = known.find(({ status, field }) =>
    status !== chosen.status && chosen.status !== "superseded" && status !== "superseded" &&
    !isDatedHistory(field)
  );
  if (rival) report(rival.field.line, `also says ${rival.status}; imported as ${chosen.status}`);
  if (chosen.status === "superseded" && isPartial(chosen.field.value)) {
    report(chosen.field.line, "only partly superseded; imported as superseded");
  }
  const remarked = chosen.status === "accepted" && known.find(({ hasFreeRemark }) => hasFreeRemark);
  if (remarked) {
    report(remarked.field.line, "imported as accepted; check that its remark does not undo that");
  }
  const { status, field: { value } } = chosen;
  return { status, statusText: plain(value), statusReason: remarkOf(value) };
}

/** A template's leftover list says nothing, and "Proposed: 2021-03-04" only how the record began. */
function disputesAcceptance({ status, problem, field }: Reading): boolean {
  if (status === "proposed") return !isDatedHistory(field);
  return status === "deferred" || (problem !== undefined && problem !== "template");
}

function isDatedHistory({ value }: Field): boolean {
  return value.split("\n").every(isDatedStatus);
}

/** The status that the record would have if nothing in it were struck out. */
function struckStatus({ lines }: Document): Field | undefined {
  const text = lines.join("\n");
  const restored = text.replace(STRIKE_MARK, (mark, at: number) => isFence(text, at) ? mark : "");
  if (restored === text) return undefined;
  const document = parseDocument(restored);
  return statusFieldsOf("", document, outlineOf(document, undefined), undefined)
    .find(({ value }) => readStatus(value).status !== "unknown" || readStatus(value).problem);
}

/** Three tildes or more open a code block, or underline a heading. */
function isFence(text: string, at: number): boolean {
  return text.slice(Math.max(0, at - 1), at + 3).includes("~~~");
}

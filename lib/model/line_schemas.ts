// Holds a line against the schema of its kind.
import * as z from "zod/mini";
import { eventSchema, rulingSchema } from "../../schema/events.ts";
import { hasNeededConstraint, recordFieldsSchema, recordSchema } from "../../schema/record.ts";
import { ackSchema, advisorReviewSchema, briefingSchema } from "../../schema/sidecars.ts";
import { compiledCheck } from "./compiled_check.ts";
import type { FileKind } from "./layout.ts";
import { violationsOf } from "./violations.ts";

/** Functions, so that a command builds only the schemas of the lines that it meets. */
const SCHEMAS: Record<FileKind, () => z.ZodMiniType> = {
  segment: () => recordSchema,
  acks: () => ackSchema,
  briefings: () => briefingSchema,
  advisor_reviews: () => advisorReviewSchema,
  events: () => eventSchema,
  rulings: () => rulingSchema,
};

/** Compiling a schema costs about as much as checking this many lines without. */
const WORTH_COMPILING = 200;

const checked = new Map<FileKind, number>();
const compiled = new Map<FileKind, (value: unknown) => boolean>();

function compile(kind: FileKind): (value: unknown) => boolean {
  // The compiler cannot express a refinement that also runs beside other faults.
  const schema = kind === "segment"
    ? recordFieldsSchema.check(z.refine(hasNeededConstraint))
    : SCHEMAS[kind]();
  return compiledCheck(schema);
}

export function lineViolations(kind: FileKind, value: unknown): string[] {
  if (compiled.get(kind)?.(value)) return [];
  const count = (checked.get(kind) ?? 0) + 1;
  checked.set(kind, count);
  if (count === WORTH_COMPILING) compiled.set(kind, compile(kind));
  return violationsOf(SCHEMAS[kind](), value);
}

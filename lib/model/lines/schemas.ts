// Holds a line against the schema of its kind.
import type * as z from "zod/mini";
import { eventSchema, rulingSchema } from "../../../schema/events.ts";
import { isAck } from "../../../schema/quick/ack.generated.js";
import { isAckRuling } from "../../../schema/quick/ack_ruling.generated.js";
import { isAdvisorReview } from "../../../schema/quick/advisor_review.generated.js";
import { isAttributes } from "../../../schema/quick/attributes.generated.js";
import { isBriefing } from "../../../schema/quick/briefing.generated.js";
import { isCopiedEvent } from "../../../schema/quick/copied_event.generated.js";
import { isRecord } from "../../../schema/quick/record.generated.js";
import { isRecordedEvent } from "../../../schema/quick/recorded_event.generated.js";
import { recordSchema } from "../../../schema/record.ts";
import { ackSchema, advisorReviewSchema, briefingSchema } from "../../../schema/sidecars.ts";
import type { FileKind } from "../layout.ts";
import { violationsOf } from "./violations.ts";

/**
 * A quick check that accepts the usual good line, and the schema that judges any other. Both are
 * behind functions, so that a command loads only what its lines need.
 */
const CHECKS: Record<FileKind, [(value: unknown) => boolean, () => z.ZodMiniType]> = {
  segment: [(value) => isRecord(value), () => recordSchema],
  acks: [(value) => isAck(value), () => ackSchema],
  briefings: [(value) => isBriefing(value), () => briefingSchema],
  advisor_reviews: [(value) => isAdvisorReview(value), () => advisorReviewSchema],
  events: [
    (value) =>
      isRecordedEvent(value)
        ? isAttributes((value as { attributes: unknown }).attributes)
        : isCopiedEvent(value),
    () => eventSchema,
  ],
  rulings: [(value) => isAckRuling(value), () => rulingSchema],
};

export function lineViolations(kind: FileKind, value: unknown): string[] {
  const check = CHECKS[kind];
  return check[0](value) ? [] : violationsOf(check[1](), value);
}

// The JSON Schemas that other programs can check our files with. `deno task regenerate` writes them.
import * as z from "zod/mini";
import { batchSchema } from "./batch.ts";
import { configSchema } from "./config.ts";
import { eventSchema, rulingSchema } from "./events.ts";
import { recordSchema } from "./record.ts";
import { ackSchema, advisorReviewSchema, briefingSchema } from "./sidecars.ts";

export const SCHEMAS = {
  record: recordSchema,
  ack: ackSchema,
  briefing: briefingSchema,
  advisor_review: advisorReviewSchema,
  event: eventSchema,
  ruling: rulingSchema,
  config: configSchema,
  batch: batchSchema,
};

/** The text of each, by its file's name. */
export function jsonSchemas(): Map<string, string> {
  return new Map(
    Object.entries(SCHEMAS).map(([name, schema]) => {
      const document = {
        title: `decisionctl ${name.replace("_", " ")}`,
        $comment: "generated; do not edit. The source is the zod definition in schema/.",
        ...z.toJSONSchema(schema),
      };
      return [`${name}.schema.json`, `${JSON.stringify(document, null, 2)}\n`];
    }),
  );
}

// The trace that `repair` and `redact` leave, as the only commands that change stored lines.
import * as z from "zod/mini";
import { envelope, prose } from "./fields.ts";

export const auditEventSchema = z.strictObject({
  ...envelope,
  kind: z.enum(["repair", "redact"]),
  file: prose(),
});

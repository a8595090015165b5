import type { Batch } from "../../../schema/batch.ts";
import { applyBatch } from "../../ledger/verdicts.ts";
import type { Call } from "../call.ts";
import { parseJsonInput } from "../payload_input.ts";
import { reportVerdicts } from "../verdict_report.ts";

export async function run(call: Call): Promise<void> {
  const text = await call.inputText(call.required("batch"));
  const batch = parseJsonInput(text, "the batch", "Copy or download it from the tray again.");
  reportVerdicts(call, await applyBatch(call.ledger(), batch as Batch, call.option("by")));
}

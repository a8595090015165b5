import { amend } from "../../ledger/verdicts.ts";
import type { Call } from "../call.ts";
import { readPayload } from "../payload_input.ts";
import { reportVerdicts } from "../verdict_report.ts";

export async function run(call: Call): Promise<void> {
  const id = call.arg(0, "ID");
  const reason = await call.textOrStdin(call.required("reason"));
  const changes = await readPayload(call);
  reportVerdicts(call, await amend(call.ledger(), id, changes, { reason, by: call.option("by") }));
}

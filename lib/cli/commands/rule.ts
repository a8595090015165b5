// ack, reject, reopen, keep and retire: the command's name is the verdict.
import type { BatchEntry } from "../../../schema/batch.ts";
import { rule } from "../../ledger/verdicts.ts";
import { reportVerdicts } from "../verdict_report.ts";
import type { Call } from "../call.ts";

export async function run(call: Call): Promise<void> {
  const verdict = call.command.name as BatchEntry["verdict"];
  const id = call.arg(0, "ID");
  const note = await call.textOrStdin(
    verdict === "ack" ? call.args.slice(1).join(" ") : call.required("reason"),
  );
  reportVerdicts(call, await rule(call.ledger(), { id, verdict, note }, call.option("by")));
}

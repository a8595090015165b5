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
  const entry = { id, verdict, note };
  if (call.has("worktrees")) {
    const { ruleInWorktrees } = await import("../worktrees.ts");
    return reportVerdicts(call, await ruleInWorktrees(call, entry));
  }
  reportVerdicts(call, await rule(call.ledger(), entry, call.option("by")));
}

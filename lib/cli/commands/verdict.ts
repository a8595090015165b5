// One command for each verdict: the command's name is the verdict.
import { giveVerdict } from "../../ledger/verdicts.ts";
import type { VerdictName } from "../../model/verdicts.ts";
import type { Call } from "../call.ts";
import { reportVerdicts } from "../verdict_report.ts";

const AN_ID = /^(?:D-\d{4}-\d\d-\d\d-[0-9a-f]+|(?=.*[a-f])[0-9a-f]{8,32}|\d{8})$/;

export async function run(call: Call): Promise<void> {
  const verdict = call.command.name as VerdictName;
  const id = call.arg(0, "ID");
  const words = call.args.slice(1);
  if (words.length > 0 && words.every((word) => AN_ID.test(word))) {
    throw call.misuse("the note is only an ID: ack takes one decision, and `review` takes many");
  }
  const note = await call.textOrStdin(
    verdict === "ack" ? words.join(" ") : call.required("reason"),
  );
  const entry = { id, verdict, note };
  if (call.has("worktrees")) {
    const { ruleInWorktrees } = await import("../worktrees.ts");
    return reportVerdicts(call, await ruleInWorktrees(call, entry));
  }
  reportVerdicts(call, await giveVerdict(call.ledger(), entry, call.option("by")));
}

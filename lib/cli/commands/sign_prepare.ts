import type { SigningBatch } from "../../../schema/signature.ts";
import { prepareStatement } from "../../ledger/signing/prepare.ts";
import { readForVerdicts } from "../../ledger/signing/read.ts";
import type { Call } from "../call.ts";
import { parseJsonInput } from "../payload_input.ts";
import { acrossWorktrees } from "../worktrees.ts";

export async function run(call: Call): Promise<void> {
  const text = await call.inputText(call.required("batch"));
  const batch = parseJsonInput(text, "the batch", "Copy or download it again.") as SigningBatch;
  const snapshot = await readForVerdicts(call.ledger(), acrossWorktrees(call, "read"));
  const statement = prepareStatement(call.ledger(), snapshot, batch, call.option("by"));
  call.out.print(statement);
  // It is on its way to the key, and the person must still see what they sign.
  const { stdout, stderr } = call.surroundings;
  if (stderr.isTerminal && !stdout.isTerminal) call.out.advise(`${statement}\n`);
}

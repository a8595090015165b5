import type { SigningBatch } from "../../../schema/signature.ts";
import { prepareStatement } from "../../ledger/signing/prepare.ts";
import { readForVerdicts } from "../../ledger/signing/read.ts";
import { readBatch } from "../batch_input.ts";
import type { Call } from "../call.ts";
import { acrossWorktrees } from "../worktrees.ts";

export async function run(call: Call): Promise<void> {
  const batch = await readBatch<SigningBatch>(call);
  const snapshot = await readForVerdicts(call.ledger(), acrossWorktrees(call, "read"));
  const statement = prepareStatement(call.ledger(), snapshot, batch, call.option("by"));
  call.out.print(statement);
  // It is on its way to the key, and the person must still see what they sign.
  const { stdout, stderr } = call.surroundings;
  if (stderr.isTerminal && !stdout.isTerminal) call.out.advise(`${statement}\n`);
}

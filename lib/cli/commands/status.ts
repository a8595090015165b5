import { pendingCandidates } from "../../ledger/candidates/pending.ts";
import { ledgerStatus, renderStatus } from "../../views/terminal/status.ts";
import type { Call } from "../call.ts";
import { lookUp, today } from "../lookup.ts";

export async function run(call: Call): Promise<number> {
  const { snapshot, branches, code } = await lookUp(call);
  const candidates = pendingCandidates(call.ledger(), snapshot).length;
  const status = ledgerStatus(snapshot, {
    today: today(call),
    candidates,
    branches,
  });
  if (call.has("json")) call.out.json(status);
  else call.out.printStyled(renderStatus(status, call.out.style));
  return code;
}

import { pendingCandidates } from "../../ledger/candidates_pending.ts";
import { readSnapshot } from "../../store/reader.ts";
import { renderStatus, statusOf } from "../../views/lookup/status.ts";
import type { Call } from "../call.ts";
import { noteDamage, today } from "../lookup.ts";

export function run(call: Call): number {
  const snapshot = readSnapshot(call.ledger());
  const code = noteDamage(call, snapshot.problems);
  const candidates = pendingCandidates(call.ledger(), snapshot).length;
  const status = statusOf(snapshot, { today: today(call), candidates });
  if (call.has("json")) call.out.json(status);
  else call.out.printStyled(renderStatus(status, call.out.style));
  return code;
}

import { pendingCandidates } from "../../ledger/candidates/pending.ts";
import { readCachedSnapshot } from "../../store/cached_reader.ts";
import { ledgerStatus, renderStatus } from "../../views/lookup/status.ts";
import type { Call } from "../call.ts";
import { noteDamage, today } from "../lookup.ts";

export async function run(call: Call): Promise<number> {
  const survey = call.has("worktrees")
    ? (await import("../worktrees.ts")).openWorktrees(call, "read")
    : undefined;
  const snapshot = survey?.snapshot ?? readCachedSnapshot(call.ledger());
  const code = noteDamage(call, (survey?.own ?? snapshot).problems);
  const candidates = pendingCandidates(call.ledger(), snapshot).length;
  const status = ledgerStatus(snapshot, {
    today: today(call),
    candidates,
    branches: survey?.branches,
  });
  if (call.has("json")) call.out.json(status);
  else call.out.printStyled(renderStatus(status, call.out.style));
  return code;
}

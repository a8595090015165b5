import { pendingCandidates } from "../../ledger/candidates/pending.ts";
import { idleRules } from "../../ledger/scopes.ts";
import { strandedRules } from "../../ledger/stranded.ts";
import { isStandingRule } from "../../model/decision.ts";
import { standingRules } from "../../model/selections.ts";
import { readCachedSnapshot } from "../../store/cache/snapshot.ts";
import { ledgerStatus, renderStatus } from "../../views/terminal/status.ts";
import type { Call } from "../call.ts";
import { lookUp, today } from "../lookup.ts";

export function run(call: Call): number {
  const { snapshot, branches, code } = lookUp(call);
  const candidates = pendingCandidates(call.ledger(), snapshot).length;
  // A rule from another worktree may be about files that only its branch has.
  const own = branches ? readCachedSnapshot(call.ledger()) : snapshot;
  const idle = idleRules(call.ledger(), standingRules(own).filter(({ elsewhere }) => !elsewhere));
  const status = ledgerStatus(snapshot, {
    today: today(call),
    candidates,
    branches,
    stranded: strandedRules(call.ledger(), snapshot),
    idleRules: idle.map(({ id }) => snapshot.decisions.get(id)!).filter(isStandingRule),
  });
  if (call.has("json")) call.out.json(status);
  else call.out.printStyled(renderStatus(status, call.out.style));
  return code;
}

import type { Snapshot } from "../../model/snapshot.ts";
import { withDelivered } from "../../store/delivered.ts";
import type { Ledger } from "../../store/ledger.ts";
import { readSoundSnapshot } from "../../store/reader.ts";
import { verifying } from "../../store/trust.ts";
import type { ReadAcross } from "../worktrees.ts";

/** The state that `sign apply` will hold a statement against. It takes no lock. */
export function readForVerdicts(ledger: Ledger, across?: ReadAcross): Promise<Snapshot> {
  return verifying(() => {
    const own = readSoundSnapshot(ledger);
    return across?.(own).snapshot ?? withDelivered(ledger, own);
  });
}

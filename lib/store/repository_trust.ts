// Who may sign for all of a repository's worktrees. A branch may lack the list, or have an old one.
import { join, relative } from "../base/path.ts";
import { POLICY } from "../model/layout.ts";
import type { Trust } from "../model/signing/trust.ts";
import { deriveSnapshot, type Snapshot } from "../model/snapshot.ts";
import { checkoutOf, isMainCheckout, listCheckouts, mayListWorktrees } from "./git/worktrees.ts";
import type { Place } from "./ledger.ts";
import { readTrust } from "./trust.ts";

function mainTrust(place: Place): Trust | undefined {
  const { files } = place.host;
  const own = checkoutOf(place);
  if (!own || isMainCheckout(own) || !mayListWorktrees(files, own)) return undefined;
  const main = listCheckouts(files, own).find(isMainCheckout);
  const root = main && join(main.top, relative(own.top, place.root));
  return root && files.allowed("read", join(root, POLICY))
    ? readTrust({ ...place, root })
    : undefined;
}

/** The main checkout's list, if it has one that is in reach, and otherwise `own`. */
export function repositoryTrust(place: Place, own: Trust | undefined): Trust | undefined {
  return mainTrust(place) ?? own;
}

/** The same lines under that list. Verdicts are given on this state, and delivered from it. */
export function underRepositoryTrust(place: Place, snapshot: Snapshot): Snapshot {
  const trust = repositoryTrust(place, snapshot.trust);
  return trust?.text === snapshot.trust?.text ? snapshot : deriveSnapshot(snapshot.files, trust);
}

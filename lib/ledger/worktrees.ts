// Reads the ledgers of a repository's worktrees together. It takes no lock but its own checkout's.
import { refusal } from "../base/errors.ts";
import { basename, join, relative } from "../base/path.ts";
import {
  type BranchLedger,
  clashingId,
  combine,
  type Combined,
  type SkippedWorktree,
} from "../model/combine.ts";
import { LEDGER } from "../model/layout.ts";
import { errorsIn, formatProblem } from "../model/lines/mod.ts";
import { redactSecrets } from "../model/secrets/mod.ts";
import type { Snapshot } from "../model/snapshot.ts";
import {
  branchOf,
  type Checkout,
  checkoutOf,
  isMainCheckout,
  listCheckouts,
} from "../store/git/worktrees.ts";
import { hasLedger, type Ledger } from "../store/ledger.ts";
import { sharingReader } from "../store/reader.ts";
import type { CommandLine } from "../views/page/mod.ts";
import type { DigestOptions } from "./digest.ts";

export interface Worktree {
  /** Its branch or, where HEAD is detached, its folder's name. */
  branch: string;
  isMain: boolean;
  top: string;
  /** For the worktree that the command runs in, the very ledger that was given. */
  ledger: Ledger;
}

export interface Survey extends Combined {
  /** The ledger that the command runs in, and its own state. */
  here: Ledger;
  own: Snapshot;
  /** Those that were read, the main checkout first. */
  worktrees: (Worktree & BranchLedger)[];
  skipped: SkippedWorktree[];
  /** The same worktrees, as they are now. */
  again(): Survey;
}

export function requireCheckout(here: Ledger): Checkout {
  const checkout = checkoutOf(here);
  if (checkout) return checkout;
  throw refusal(
    `${here.root} is not in a git checkout, so it has no worktrees`,
    "Leave out --worktrees, or start at the repository's top.",
  );
}

/** The order is the same from each of them, and so is what they combine to. */
export function findWorktrees(here: Ledger): Worktree[] {
  const { files } = here.host;
  const own = requireCheckout(here);
  const checkouts = listCheckouts(files, own);
  return (checkouts.includes(own) ? checkouts : [...checkouts, own]).map((checkout) => {
    const { top } = checkout;
    const branch = redactSecrets(branchOf(files, checkout) ?? basename(top));
    const ledger = checkout === own ? here : {
      ...here,
      root: join(top, relative(own.top, here.root)),
      notify: (message: string) => here.notify(`${branch}: ${message}`),
    };
    return { branch, isMain: isMainCheckout(checkout), top, ledger };
  });
}

type Reader = ReturnType<typeof sharingReader>;

/** Its state, or the reason to leave it out. */
function readWorktree(
  { top, ledger }: Worktree,
  accepted: Snapshot[],
  readSnapshot: Reader,
): Snapshot | string {
  try {
    if (!ledger.host.files.stat(join(top, ".git"))) {
      return "it is gone or has moved; run `git worktree prune` or `git worktree repair`";
    }
    if (!hasLedger(ledger)) return `it has no ${LEDGER} folder`;
    const snapshot = readSnapshot(ledger);
    const [error] = errorsIn(snapshot.problems);
    if (error) return `${formatProblem(error)}; run \`decisionctl validate\` there`;
    const clash = accepted.map((other) => clashingId(snapshot, other)).find(Boolean);
    return clash ? `${clash} is a different record there than in another worktree` : snapshot;
  } catch (error) {
    return (error as Error).message;
  }
}

export function surveyWorktrees(
  here: Ledger,
  found = findWorktrees(here),
  readSnapshot = sharingReader(),
): Survey {
  const own = readSnapshot(here);
  const worktrees: Survey["worktrees"] = [];
  const skipped: Survey["skipped"] = [];
  for (const worktree of found) {
    const accepted = [...new Set([own, ...worktrees.map(({ snapshot }) => snapshot)])];
    const read = worktree.ledger === here ? own : readWorktree(worktree, accepted, readSnapshot);
    if (typeof read !== "string") worktrees.push({ ...worktree, snapshot: read });
    else skipped.push({ branch: worktree.branch, path: worktree.top, reason: read });
  }
  const again = (): Survey => surveyWorktrees(here, found, readSnapshot);
  return { ...combine(worktrees), here, own, worktrees, skipped, again };
}

/** What makes a digest's page cover every worktree. Its other files stay this checkout's own. */
export function acrossWorktrees(
  survey: Survey,
  commandLine?: CommandLine,
): DigestOptions["across"] {
  return (own) => ({
    ...combine(
      survey.worktrees.map((worktree) =>
        worktree.ledger === survey.here ? { ...worktree, snapshot: own } : worktree
      ),
    ),
    read: survey.worktrees.map(({ branch }) => branch),
    skipped: survey.skipped,
    commandLine,
  });
}

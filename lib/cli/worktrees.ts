// What --worktrees means to each command that takes it.
import type { Batch, BatchEntry } from "../../schema/batch.ts";
import type { DigestOptions } from "../ledger/digest.ts";
import type { Outcome } from "../ledger/verdicts.ts";
import {
  applyBatchAcross,
  PartlyDelivered,
  ruleAcross,
  type WorktreeVerdictOptions,
} from "../ledger/worktree_verdicts.ts";
import {
  acrossWorktrees,
  findWorktrees,
  requireCheckout,
  type Survey,
  surveyWorktrees,
} from "../ledger/worktrees.ts";
import { RULINGS } from "../model/layout.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { gitLists, otherWorktrees } from "../store/grant.ts";
import { requireSound } from "../store/reader.ts";
import type { CommandLine } from "../views/page/mod.ts";
import type { Call } from "./call.ts";
import { describeFailure } from "./failure.ts";
import { walkQueue } from "./interactive/review_walk.ts";
import { commonFolder, fewestFolders, fromFolder, reach } from "./reach.ts";

export interface OpenedWorktrees extends Survey {
  /** How the page writes its commands, where the usual ones would lack the permission. */
  commandLine?: CommandLine;
}

const PURPOSE = "the other worktrees' ledgers and git's list of them";

/** Gets the permissions, reads every worktree, and says which were left out. */
export function openWorktrees(call: Call, access: "read" | "write"): OpenedWorktrees {
  const here = call.ledger();
  const checkout = requireCheckout(here);
  const { top, commonDir } = checkout;
  const withWrite = (paths: string[]): string[] => access === "write" ? paths : [];
  // The list of worktrees is itself out of reach. The folder around both usually holds them all.
  const isListed = gitLists(checkout).every((path) => here.host.files.allowed("read", path));
  const around = isListed ? [] : fewestFolders([top, commonDir]);
  const askedFirst = reach(call, { read: around, write: withWrite(around), purpose: PURPOSE });

  const found = findWorktrees(here);
  const { read, write } = otherWorktrees(here, checkout);
  const asked = reach(call, { read, write: withWrite(write), purpose: PURPOSE });
  const survey = surveyWorktrees(here, found);
  for (const { branch, path, reason } of survey.skipped) {
    call.out.advise(`warning: skipped the worktree ${branch} (${path}): ${reason}`);
  }
  // A pasted batch takes up standard input, so Deno could not ask again.
  const above = commonFolder([commonDir, ...found.map((worktree) => worktree.top)]);
  const startedAbove = call.surroundings.cwd === above && above !== here.root;
  if (!askedFirst && !asked && !startedAbove) return survey;
  return { ...survey, commandLine: (words) => fromFolder(above, here.root, words) };
}

export function pageOverWorktrees(call: Call): DigestOptions["across"] {
  const opened = openWorktrees(call, "read");
  return acrossWorktrees(opened, opened.commandLine);
}

function noteDelivery(call: Call, reached: string[]): void {
  if (reached.length === 0) return;
  call.out.advise(
    `note: the verdicts are new files in ${RULINGS} of ${reached.join(", ")}; ` +
      "commit them there before merging",
  );
}

function optionsOf(call: Call, { commandLine }: OpenedWorktrees): WorktreeVerdictOptions {
  return { by: call.option("by"), commandLine };
}

export async function batchInWorktrees(call: Call, batch: Batch): Promise<Outcome> {
  const opened = openWorktrees(call, "write");
  const outcome = await applyBatchAcross(opened, batch, optionsOf(call, opened));
  noteDelivery(call, outcome.reached);
  return outcome;
}

export async function ruleInWorktrees(call: Call, entry: BatchEntry): Promise<Outcome> {
  const opened = openWorktrees(call, "write");
  const outcome = await ruleAcross(opened, entry, optionsOf(call, opened));
  noteDelivery(call, outcome.reached);
  return outcome;
}

export async function walkWorktrees(call: Call): Promise<void> {
  const opened = openWorktrees(call, "write");
  requireSound(opened.own.problems);
  const reached = new Set<string>();
  let survey: Survey = opened;
  // Agents carry on while a person reads, so a verdict is held against the ledgers as they now are.
  const refresh = (): Survey => survey = opened.again();
  await walkQueue(call, {
    read: () => refresh().snapshot,
    labelsOf: (id) => survey.branches.get(id),
    async apply(batch): Promise<Snapshot> {
      try {
        const outcome = await applyBatchAcross(refresh(), batch, optionsOf(call, opened));
        for (const branch of outcome.reached) reached.add(branch);
        survey = outcome.survey;
      } catch (error) {
        if (!(error instanceof PartlyDelivered)) throw error;
        call.out.advise(describeFailure(error).text);
        refresh();
      }
      return survey.snapshot;
    },
  });
  noteDelivery(call, [...reached]);
}

// The gate with no pipe: it reads the change from git's files, and judges by the merged ledger.
import { unfinishedUndos } from "../code/mod.ts";
import { placeOf, readInherited } from "../../store/inherited.ts";
import { encodeText } from "../../base/encoding.ts";
import { attempt, type LedgerError, refusal } from "../../base/errors.ts";
import { shellWord } from "../../base/shell_word.ts";
import { DIFF_COMMAND } from "../../checks/diff/mod.ts";
import type { Failure, GateOptions, GateReport } from "../../checks/gate/report.ts";
import { LEDGER } from "../../model/layout.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import { withRenames } from "../../store/git/changes/renames.ts";
import { unifiedDiff } from "../../store/git/changes/unified.ts";
import { resolveCommit } from "../../store/git/history/revisions.ts";
import {
  findTrunk,
  forkPoint,
  mergedTips,
  nextParents,
  type Tip,
} from "../../store/git/history/trunk.ts";
import { isGoverning } from "../../store/git/ledgers/at_commit.ts";
import { proposalOf, stagedPlace } from "../../store/git/ledgers/proposal.ts";
import { openRepository, type Repository } from "../../store/git/objects/repository.ts";
import { GitUnreadable } from "../../store/git/objects/unreadable.ts";
import { checkoutOf } from "../../store/git/worktrees.ts";
import { hasLedger, pathIn, type Place } from "../../store/ledger.ts";
import { listSegments } from "../../store/reader.ts";
import { checkDiff, type Judgement } from "./check.ts";

export interface BranchOptions extends GateOptions {
  /** The revision to merge into, in place of the trunk. */
  base?: string;
  /** Takes the index in place of the working tree. */
  staged?: boolean;
}

/** Empty before the first commit, when every file is new. */
function tipsOf(repository: Repository, base: string | undefined): Tip[] {
  if (base !== undefined) {
    const commit = resolveCommit(repository, base);
    if (commit) return [{ name: base, commit }];
    const fetched = `origin/${base}`;
    throw refusal(
      `--base names no commit in this clone: ${redactSecrets(base)}`,
      resolveCommit(repository, fetched)
        ? `The fetched branch is named ${redactSecrets(fetched)}.`
        : "Give a branch, a tag or a commit's ID, and fetch it first if need be.",
    );
  }
  if (nextParents(repository).length === 0) return [];
  const trunk = findTrunk(repository);
  if (trunk) return mergedTips(repository, trunk);
  throw refusal(
    "found no trunk: this clone knows no default branch of its remote, and no main, master or trunk",
    "Fetch the branch that you merge into, or name it with --base REF.",
  );
}

/** Git's index does not hold the files of a submodule or a package, so those are read from the disk. */
function stagedWithSources(repository: Repository, alsoReal: string[] = []): Place {
  const staged = stagedPlace(repository, alsoReal);
  const outside = readInherited(staged).sources.filter((source) =>
    !hasLedger(placeOf(staged, source))
  );
  return outside.length > 0 ? stagedPlace(repository, [...alsoReal, ...outside]) : staged;
}

function hasUnstagedRecords(place: Place, staged: Place): boolean {
  const sizeIn = (one: Place, path: string) => one.host.files.stat(pathIn(one, path))?.size;
  return listSegments(place).some((path) => sizeIn(place, path) !== sizeIn(staged, path));
}

/** A rule binds once it is recorded, staged or not. Nothing unstaged can lift a failure. */
function withBreachesOf(unstaged: GateReport, report: GateReport): GateReport {
  const keyOf = ({ check, id, file, line }: Failure): string => `${check} ${id} ${line} ${file}`;
  const known = new Set(report.failures.map(keyOf));
  const failures = report.failures.concat(
    unstaged.failures.filter((one) => one.check === "forbidden" && !known.has(keyOf(one))),
  );
  return { ...report, passed: failures.length === 0, failures };
}

async function judge(
  repository: Repository,
  tips: readonly Tip[],
  options: BranchOptions,
): Promise<Judgement> {
  const { place } = repository;
  const names = tips.map(({ name }) => redactSecrets(name));
  const commits = [...new Set(tips.map(({ commit }) => commit))];
  const base = tips.length > 0 ? forkPoint(repository, commits) : undefined;
  if (tips.length > 0 && !base) {
    throw refusal(
      `this branch shares no history with ${names[0]}`,
      "Name another base with --base REF, or check every file with --all.",
    );
  }
  const { changes, merged } = proposalOf(repository, { tips: commits, base }, !!options.staged);
  const diff = encodeText(unifiedDiff(withRenames(changes), { isText: isGoverning }));
  const gateOptions = { ...options, allowEmpty: true };
  const checkout = options.staged ? stagedWithSources(repository) : place;
  const judgement = await checkDiff(merged(checkout), diff, gateOptions);
  let { report } = judgement;
  if (options.staged && hasUnstagedRecords(place, checkout)) {
    const unstaged = merged(stagedWithSources(repository, [LEDGER]));
    report = withBreachesOf((await checkDiff(unstaged, diff, gateOptions)).report, report);
  }
  const added = report.decisions.flatMap(({ id }) => judgement.snapshot.decisions.get(id) ?? []);
  const unfinished = unfinishedUndos(place, added);
  return {
    ...judgement,
    report: {
      ...report,
      base: base ? { names, commit: base } : undefined,
      unfinished_undos: unfinished.length > 0 ? unfinished : undefined,
    },
  };
}

function withPipe(error: GitUnreadable, place: Place, trunk: string, staged = false): LedgerError {
  const isAtTop = (attempt(() => checkoutOf(place))?.top ?? place.root) === place.root;
  const git = isAtTop ? DIFF_COMMAND : DIFF_COMMAND.replace("--no-relative", "--relative");
  const range = `${staged ? "--cached " : ""}--merge-base ${shellWord(redactSecrets(trunk))}`;
  return refusal(
    error.message,
    `Nothing was checked. ${error.hint} To check what git tracks, by this checkout's ledger: ` +
      `${git} ${range} | decisionctl check --diff -`,
  );
}

/** Holds all work since the merge base with the trunk against the ledger that the merge would have. */
export async function checkBranch(place: Place, options: BranchOptions = {}): Promise<Judgement> {
  if (!options.staged && !place.host.files.allowed("read", place.root)) {
    throw refusal(
      "the permissions hide a part of the repository, so its changes cannot all be found",
      `Run it in ${place.root}.`,
    );
  }
  let tips: Tip[] = [];
  try {
    const repository = openRepository(place);
    tips = tipsOf(repository, options.base);
    return await judge(repository, tips, options);
  } catch (error) {
    if (!(error instanceof GitUnreadable)) throw error;
    throw withPipe(error, place, options.base ?? tips[0]?.name ?? "main", options.staged);
  }
}

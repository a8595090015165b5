// The code behind decisions, for `show`, the cards and the page.
import { formatTime, shorten } from "../../base/text.ts";
import {
  cluesOf,
  type CodeClues,
  type CodeStep,
  type DecisionCode,
  mayHaveCode,
  rejectedPredecessors,
  type Remnant,
} from "../../model/code/mod.ts";
import { type Decision, isLive } from "../../model/decision.ts";
import { redactSecrets } from "../../model/secrets/mod.ts";
import type { Linked } from "../../store/git/code/choose.ts";
import { type Work, WorkFinder } from "../../store/git/code/mod.ts";
import { GitUnreadable } from "../../store/git/objects/unreadable.ts";
import type { Place } from "../../store/ledger.ts";
import {
  type Allowance,
  byFile,
  describeFile,
  MAX_FILES,
  netChanges,
  withRenamesIfReadable,
} from "./files.ts";
import { remnantOf, uncounted } from "./remnants.ts";

const MIB = 2 ** 20;
const SHARERS_NAMED = 10;

/** For one decision. */
const ALLOWANCES = {
  counts: { bytesRead: 8 * MIB, lines: 0, linesOfOneFile: 0, characters: 0 },
  terminal: { bytesRead: 8 * MIB, lines: 5000, linesOfOneFile: 2000, characters: MIB },
  page: { bytesRead: 2 * MIB, lines: 1500, linesOfOneFile: 500, characters: MIB / 8 },
} satisfies Record<string, Allowance>;

/** For a whole page. Past the first two, its cards list files and show no lines. */
const PAGE = { bytesRead: 16 * MIB, characters: 2 * MIB, decisions: 200 };

const NO_CODE: DecisionCode = { commits: [], files: [], more_files: 0, other_commits: 0 };

function screened(text: string): string {
  return shorten(redactSecrets(text).split("\n", 1)[0].trim(), 200);
}

function stepOf({ step, link }: Linked, id: string): CodeStep {
  const shared_with = step.records.filter((other) => other !== id).slice(0, SHARERS_NAMED).map(
    screened,
  );
  return { link, files: step.code.length, decisions: step.records.length, shared_with };
}

function describe(work: Work, { id, globs }: CodeClues, left: Allowance): DecisionCode {
  const { holder, steps, otherCommits, isHidden } = work;
  const files = byFile(withRenamesIfReadable(netChanges(steps)), globs);
  const uncommitted = steps.find(({ step }) => !step.commit);
  const hidden = isHidden && redactSecrets(holder.checkout!.place.root);
  return {
    branch: screened(holder.name),
    commits: steps.flatMap((linked) => {
      const { commit } = linked.step;
      if (!commit) return [];
      const [subject, author] = [commit.message, commit.author].map(screened);
      return {
        id: commit.id,
        subject,
        author,
        ts: formatTime(commit.written),
        ...stepOf(linked, id),
      };
    }),
    uncommitted: uncommitted && stepOf(uncommitted, id),
    files: files.slice(0, MAX_FILES).map((changes) => describeFile(changes, globs, left)),
    more_files: Math.max(0, files.length - MAX_FILES),
    other_commits: otherCommits,
    unreadable: hidden
      ? `the permissions hide any uncommitted changes. Run decisionctl in ${hidden} to see them.`
      : undefined,
  };
}

/** Reads each part of git once, so make a new reader to see later changes. */
class CodeReader {
  #finder?: WorkFinder;

  constructor(private readonly place: Place) {}

  /** `undefined` outside a git repository, and for a decision that has no code by its nature. */
  read(decision: Decision, left: Allowance): DecisionCode | undefined {
    const clues = cluesOf(decision);
    if (!clues) return undefined;
    try {
      const work = (this.#finder ??= new WorkFinder(this.place)).find(clues);
      if (!work) {
        return { ...NO_CODE, unreadable: "no worktree or branch in reach has its record." };
      }
      const rejected = rejectedPredecessors(decision).map((old) =>
        this.#remnant(old, decision, work)
      );
      const also_on = this.#finder.holders.divergingFrom(work.holder, clues).map(screened);
      return {
        ...describe(work, clues, left),
        ...also_on.length > 0 && { also_on },
        ...rejected.length > 0 && { rejected },
      };
    } catch (error) {
      if (!(error instanceof GitUnreadable)) throw error;
      if (error.reason === "no_repository") return undefined;
      return { ...NO_CODE, unreadable: redactSecrets(`${error.message}. ${error.hint}`) };
    }
  }

  #remnant(rejected: Decision, decision: Decision, work: Work): Remnant {
    const finder = this.#finder!;
    try {
      const old = finder.find(cluesOf(rejected)!);
      if (!old) return uncounted(rejected, "no worktree or branch in reach has its record");
      if (old.steps.length === 0 || work.isHidden) {
        return uncounted(rejected, "the permissions hide the worktree's files");
      }
      return remnantOf(finder.repository, { decision: rejected, work: old }, { decision, work });
    } catch (error) {
      if (!(error instanceof GitUnreadable)) throw error;
      return uncounted(rejected, redactSecrets(error.message));
    }
  }
}

/** With "counts" it has no `diff`. */
export function codeOf(
  place: Place,
  decision: Decision,
  detail: "counts" | "terminal",
): DecisionCode | undefined {
  return new CodeReader(place).read(decision, { ...ALLOWANCES[detail] });
}

/** Of the undos among these decisions, each that leaves some of the rejected change in place. */
export function unfinishedUndos(
  place: Place,
  decisions: readonly Decision[],
): { id: string; left: Remnant }[] {
  const reader = new CodeReader(place);
  return decisions.filter((one) => isLive(one) && rejectedPredecessors(one).length > 0)
    .flatMap((undo) =>
      (reader.read(undo, { ...ALLOWANCES.counts })?.rejected ?? [])
        .filter(({ still_there, still_missing }) => still_there + still_missing > 0)
        .map((left) => ({ id: undo.id, left }))
    );
}

/** The page's budget of diff lines goes to the decisions in the order given. */
export function codeForPage(
  place: Place,
  decisions: readonly Decision[],
): Map<Decision, DecisionCode> {
  const reader = new CodeReader(place);
  const found = new Map<Decision, DecisionCode>();
  const page = { ...PAGE };
  for (const decision of decisions.filter(mayHaveCode).slice(0, PAGE.decisions)) {
    const bytesRead = Math.min(ALLOWANCES.page.bytesRead, page.bytesRead);
    const characters = Math.min(ALLOWANCES.page.characters, page.characters);
    const left = { ...ALLOWANCES.page, bytesRead, characters };
    const code = reader.read(decision, left);
    if (code) found.set(decision, code);
    page.bytesRead -= bytesRead - left.bytesRead;
    page.characters -= characters - left.characters;
  }
  return found;
}

// The review at a terminal: one card at a time, and one key for a verdict. Keys only change a draft,
// which one confirmation turns into one batch.
import type { Batch } from "../../../schema/batch.ts";
import { LedgerError } from "../../base/errors.ts";
import { plural } from "../../base/text.ts";
import { benchOf } from "../../ledger/signing/reviewers.ts";
import { NeedsSignature } from "../../ledger/signing/needs_signature.ts";
import type { Outcome } from "../../ledger/verdicts/mod.ts";
import { type Decision, isOpen } from "../../model/decision.ts";
import { queueFor } from "../../model/signing/reviewers/queues.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import type { Branches } from "../../views/shared/reach.ts";
import { progressDivider } from "../../views/terminal/choices.ts";
import { sittingLines } from "../../views/terminal/sitting.ts";
import type { Call } from "../call.ts";
import { chosenReviewer } from "../input/reviewer_queue.ts";
import { describeFailure } from "../reports/failure.ts";
import { type Keyboard, withKeyboard } from "./keys.ts";
import { CardKeys, type Move } from "./review_card.ts";
import { Draft } from "./review_draft.ts";
import { Questions } from "./review_questions.ts";

/** Where the queue comes from and the verdicts go: one ledger, or several worktrees. */
export interface ReviewSource {
  /** Whose verdicts they are, if a name is known. */
  by: string | undefined;
  /** The state whose queue is walked. It is read again before each confirmation. */
  read(): Promise<Snapshot>;
  /** Applies all of a batch or refuses it. */
  apply(batch: Batch): Promise<Outcome>;
  /** Where each decision is, if the state is that of several worktrees. */
  branches(): Branches | undefined;
  /** Says that the queue is empty, and what waits elsewhere. */
  reportEmpty(reviewer: string | undefined): Promise<void>;
}

class Walk {
  /** Set once the draft is recorded. */
  outcome?: Outcome;
  /** The IDs of the cards, in the order shown. */
  readonly #ids = new Set<string>();
  #queue: Decision[] = [];

  constructor(
    private readonly call: Call,
    private readonly source: ReviewSource,
    private readonly draft: Draft,
    /** Whose queue it is, if not everyone's. */
    private readonly reviewer: string | undefined,
  ) {
    this.#seeQueue();
  }

  get isEmpty(): boolean {
    return this.#ids.size + this.draft.staged().length === 0;
  }

  async run(keyboard: Keyboard): Promise<void> {
    const { call: { out }, draft } = this;
    const questions = new Questions(this.call, keyboard);
    const cards = new CardKeys(this.call, draft, keyboard, questions);
    if (draft.staged().length > 0) {
      out.print(`This goes on with a draft of ${plural(draft.staged().length, "verdict")}.`);
    }
    for (let at = -1, move: Move | undefined = "next"; !keyboard.hasQuit;) {
      const to: number = move ? this.#target(at, move) : -1;
      if (to >= 0) {
        at = to;
        const progress = {
          position: at + 1,
          total: this.#ids.size,
          reviewed: draft.staged().length,
        };
        out.printStyled(`\n${progressDivider(progress, out.screen)}`);
        const decision = draft.snapshot.decisions.get([...this.#ids][at])!;
        move = await cards.visit(decision, this.#queue, this.source.branches());
        continue;
      }
      if (move) out.print("\nThat is the end of the list.");
      move = draft.staged().length > 0 ? await this.#confirm(questions, cards) : undefined;
      if (!move) return;
    }
  }

  /** For a review that ends with nothing recorded. */
  summary(): string {
    const { draft } = this;
    const counts = [[draft.staged().length, "verdict"], [draft.noteCount, "note"]] as const;
    const held = counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun))
      .join(" and ");
    const fate = draft.isKept
      ? ` Your draft has ${held}, and \`decisionctl review\` goes on with it.`
      : ` Your draft of ${held} could not be saved.`;
    return `Nothing was recorded; ${this.#queue.length} still open.${held && fate}`;
  }

  /** The place of the card to show, or -1 past the end. */
  #target(at: number, move: Move): number {
    const { draft } = this;
    const ids = [...this.#ids];
    if (typeof move === "object") return ids.includes(move.to) ? ids.indexOf(move.to) : at;
    if (move === "again") return Math.min(at < 0 ? Infinity : at, ids.length - 1);
    if (move === "back") return Math.max(0, at - 1);
    if (move === "forward") return at + 1 < ids.length ? at + 1 : -1;
    // A verdict on one may have settled another, such as its rival.
    return ids.findIndex((id, index) =>
      index > at && isOpen(draft.snapshot.decisions.get(id)!) && !draft.settles(id)
    );
  }

  /** What has joined the queue meanwhile goes to the end. */
  #seeQueue(): void {
    const { snapshot } = this.draft;
    this.#queue = queueFor(snapshot, benchOf(this.call.ledger(), snapshot), this.reviewer);
    for (const { id } of [...this.#queue, ...this.draft.staged()]) this.#ids.add(id);
    for (const id of this.#ids) if (!snapshot.decisions.has(id)) this.#ids.delete(id);
  }

  /** Resolves to nothing once the review is over. */
  async #confirm(questions: Questions, cards: CardKeys): Promise<Move | undefined> {
    const { call: { out }, draft } = this;
    for (;;) {
      draft.load(await this.source.read(), draft.stored());
      this.#seeQueue();
      if (draft.staged().length === 0) return "again";
      out.printStyled(["", ...sittingLines(draft, out.screen)].join("\n"));
      const left = this.#queue.filter(({ id }) => !draft.settles(id)).length;
      if (left > 0) out.print(`With no verdict: ${left}`);
      const ending = await questions.ending(draft.outlook.verdicts.length > 0);
      if (ending === "quit") return undefined;
      if (ending === "undo") return cards.undo();
      if (ending === "discard") return cards.discard();
      const changed = draft.staged().find(({ fate }) => fate.is === "changed");
      if (ending === "back") return changed ? { to: changed.id } : "again";
      if (await this.#record()) return undefined;
    }
  }

  async #record(): Promise<boolean> {
    const { draft } = this;
    draft.handOver();
    try {
      this.outcome = await this.source.apply({ v: 1, verdicts: draft.outlook.verdicts });
    } catch (error) {
      if (!(error instanceof LedgerError) || error instanceof NeedsSignature) throw error;
      this.call.out.advise(describeFailure(error).text);
      return false;
    }
    draft.finish(this.outcome.snapshot);
    return true;
  }
}

/** Resolves to what was recorded, if anything was. No lock is held while it waits for a key. */
export async function walkQueue(call: Call, source: ReviewSource): Promise<Outcome | void> {
  const snapshot = await source.read();
  const reviewer = chosenReviewer(call, snapshot);
  const walk = new Walk(call, source, new Draft(call, snapshot, source.by), reviewer);
  if (walk.isEmpty) return await source.reportEmpty(reviewer);
  await withKeyboard(call.surroundings, (keyboard) => walk.run(keyboard));
  // The terminal may have been closed.
  if (!walk.outcome && call.surroundings.stdout.isTerminal) call.out.print(`\n${walk.summary()}`);
  return walk.outcome;
}

// The sitting of a review at a terminal. It is saved after each step, so no way of leaving loses one.
import { isSystemError, LedgerError } from "../../base/errors.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { Sitting } from "../../model/verdicts/sitting/mod.ts";
import { readReviewDraft, REVIEW_DRAFT, saveReviewDraft } from "../../store/local/review_draft.ts";
import type { Call } from "../call.ts";

export class Draft extends Sitting {
  /** False once it could not be saved. */
  isKept = true;
  /** By the decision's ID: the notes that have no verdict yet. */
  readonly #notes: Map<string, string>;

  constructor(private readonly call: Call, snapshot: Snapshot, by = "") {
    super(() => call.surroundings.host.now().getTime(), () => this.#save());
    const kept = readReviewDraft(call.ledger());
    if (!kept) call.out.advise(`warning: ${REVIEW_DRAFT} is damaged, so this starts a new draft`);
    this.by = by;
    this.#notes = new Map(Object.entries(kept?.notes ?? {}));
    this.load(snapshot, kept?.entries ?? []);
  }

  get noteCount(): number {
    return this.#notes.size;
  }

  noteOn(id: string): string | undefined {
    return this.#notes.get(id);
  }

  /** An empty note is none. */
  setNote(id: string, note: string): void {
    if (note) this.#notes.set(id, note);
    else if (!this.#notes.delete(id)) return;
    this.#save();
  }

  /** Once the ledger has the ready verdicts. Only those that can be given again stay. */
  finish(snapshot: Snapshot): void {
    const changed = this.stored().filter(({ id }) => this.get(id)!.fate.is === "changed");
    for (const id of this.#notes.keys()) {
      if (!snapshot.decisions.get(id)?.queue.length) this.#notes.delete(id);
    }
    this.load(snapshot, changed);
    this.#save();
  }

  #save(): void {
    const notes = Object.fromEntries(this.#notes);
    try {
      saveReviewDraft(this.call.ledger(), { v: 1, entries: this.stored(), notes });
      this.isKept = true;
    } catch (error) {
      if (!(error instanceof LedgerError) && !isSystemError(error)) throw error;
      if (this.isKept) {
        this.call.out.advise(
          `warning: closing the terminal would lose your draft: ${error.message}`,
        );
      }
      this.isKept = false;
    }
  }
}

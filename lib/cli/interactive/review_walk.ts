// The review at a terminal: one card at a time, and one key for a verdict.
import type { Batch } from "../../../schema/batch.ts";
import { LIMITS } from "../../../schema/constants.ts";
import { text } from "../../../schema/fields.ts";
import { LedgerError } from "../../base/errors.ts";
import { coverageFor } from "../../ledger/coverage.ts";
import { plural } from "../../base/text.ts";
import { NeedsSignature } from "../../ledger/signing/needs_signature.ts";
import { type Decision, isOpen } from "../../model/decision.ts";
import { checked } from "../../model/lines/violations.ts";
import { neighbourFinder } from "../../model/neighbours.ts";
import { shortId } from "../../model/references.ts";
import { reviewFingerprint } from "../../model/review_fingerprint.ts";
import { reviewQueue } from "../../model/selections.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { type VerdictName, VERDICTS } from "../../model/verdicts.ts";
import type { Branches } from "../../views/shared/reach.ts";
import { cardOf } from "../../views/terminal/card.ts";
import {
  type Choice,
  choicesFor,
  keyLegend,
  progressDivider,
} from "../../views/terminal/choices.ts";
import { renderSheet } from "../../views/terminal/sheet.ts";
import { sheetOf } from "../../views/terminal/show.ts";
import type { Call } from "../call.ts";
import { describeFailure } from "../failure.ts";
import { nextStep, ruleChangeLines } from "../verdict_report.ts";
import { type KeyAction, keyLoop } from "./key_loop.ts";
import { type Keyboard, withKeyboard } from "./keys.ts";

/** Where the queue comes from and the verdicts go: one ledger, or several worktrees. */
export interface ReviewSource {
  /** The state whose queue is walked. It is read again when a verdict is refused. */
  read(): Promise<Snapshot>;
  /** Applies all of a batch or refuses it, and resolves to the state after it. */
  apply(batch: Batch): Promise<Snapshot>;
  /** Where each decision is, if the state is that of several worktrees. */
  branches(): Branches | undefined;
}

type Move = "next" | "back" | "again";

const next = (): Move => "next";
const back = (): Move => "back";
const MOVES = { s: next, j: next, right: next, b: back, k: back, left: back };

class Walk {
  /** In the order in which they were met, so that `back` finds one that has left the queue. */
  readonly #ids: string[] = [];
  readonly #notes = new Map<string, string>();
  readonly #given = new Map<string, VerdictName>();
  readonly #unsigned = new Map<string, NeedsSignature>();
  #snapshot!: Snapshot;

  constructor(
    private readonly call: Call,
    private readonly source: ReviewSource,
    snapshot: Snapshot,
  ) {
    this.#see(snapshot);
  }

  get isEmpty(): boolean {
    return this.#ids.length === 0;
  }

  async run(keyboard: Keyboard): Promise<void> {
    for (let at = 0; at < this.#ids.length;) {
      const decision = this.#snapshot.decisions.get(this.#ids[at]);
      const move = decision ? await this.#visit(decision, at, keyboard) : "next";
      if (!move) return;
      if (move === "back") at = Math.max(0, at - 1);
      if (move === "next") at = this.#nextOpen(at);
    }
  }

  summary(): string {
    const verdicts = [...Map.groupBy(this.#given.values(), (verdict) => VERDICTS[verdict].done)]
      .map(([done, group]) => `${group.length} ${done.toLowerCase()}`);
    const unsaved = this.#notes.size > 0
      ? ` Not saved: ${plural(this.#notes.size, "note")} with no verdict.`
      : "";
    const left = reviewQueue(this.#snapshot).length;
    return `${verdicts.join(", ") || "No verdict given"}; ${left} still open.${unsaved}`;
  }

  /** A verdict on one may have settled another, such as its rival. */
  #nextOpen(at: number): number {
    const open = this.#ids.findIndex((id, index) =>
      index > at && this.#snapshot.decisions.get(id)?.queue.length
    );
    return open < 0 ? this.#ids.length : open;
  }

  /** What has joined the queue meanwhile goes to the end. */
  #see(snapshot: Snapshot): void {
    this.#snapshot = snapshot;
    const known = new Set(this.#ids);
    for (const { id } of reviewQueue(snapshot)) if (!known.has(id)) this.#ids.push(id);
  }

  /** Resolves to nothing if the person quits. */
  #visit(decision: Decision, at: number, keyboard: Keyboard): Promise<Move | undefined> {
    const { out } = this.call;
    const screen = out.screen;
    const progress = { position: at + 1, total: this.#ids.length, reviewed: this.#given.size };
    const coverage = coverageFor(this.call.ledger(), [decision]).get(decision);
    const neighbours = neighbourFinder(this.#snapshot)(decision);
    const setting = { coverage, neighbours, branches: this.source.branches() };
    const card = renderSheet(cardOf(decision, setting), screen);
    out.printStyled(`\n${progressDivider(progress, screen)}\n${card}`);
    const choices = choicesFor(decision);
    const keys: Record<string, KeyAction<Move>> = {
      ...MOVES,
      d: () => out.printStyled(renderSheet(sheetOf(decision, this.#snapshot, setting), screen)),
      n: () => this.#askNote(decision, "A note to go with your verdict", keyboard),
    };
    for (const choice of choices) keys[choice.key] = () => this.#give(decision, choice, keyboard);
    const legend = (): string => keyLegend(decision, choices, this.#notes.has(decision.id), screen);
    return keyLoop(keyboard, () => out.printStyled(`\n${legend()}`), keys);
  }

  async #askNote({ id }: Decision, prompt: string, keyboard: Keyboard): Promise<void> {
    const note = await keyboard.line(`${prompt} (Enter to finish, Esc to cancel)`);
    if (note === undefined) return;
    this.#notes.delete(id);
    try {
      if (note) this.#notes.set(id, checked(text(LIMITS.why), note, "the note"));
    } catch (error) {
      this.call.out.advise(describeFailure(error).text);
    }
  }

  /** Unless it needs a signature, a verdict is stored at once, so that no way of leaving can lose one. */
  async #give(decision: Decision, choice: Choice, keyboard: Keyboard): Promise<Move | undefined> {
    const { id } = decision;
    if (choice.noteRequired && !this.#notes.has(id)) {
      await this.#askNote(decision, choice.prompt, keyboard);
      if (!this.#notes.has(id)) return undefined;
    }
    const [note, seen] = [this.#notes.get(id), reviewFingerprint(decision)];
    const verdicts = choice.verdicts.map((verdict) => ({ id, verdict, note, seen }));
    const before = this.#snapshot;
    try {
      this.#see(await this.source.apply({ v: 1, verdicts }));
    } catch (error) {
      if (error instanceof NeedsSignature) return this.#hold(id, error);
      if (!(error instanceof LedgerError)) throw error;
      return await this.#explain(error, id, seen);
    }
    const verdict = choice.verdicts.at(-1)!;
    this.#notes.delete(id);
    this.#given.set(id, verdict);
    const { out } = this.call;
    out.printStyled(out.style.green(`${VERDICTS[verdict].done} ${shortId(id)}`));
    for (const line of ruleChangeLines(id, before, this.#snapshot)) out.print(line);
    const now = this.#snapshot.decisions.get(id);
    const step = now && nextStep(now);
    if (step) out.advise(`note: ${step}`);
    return now && isOpen(now) ? "again" : "next";
  }

  /** A later verdict on the same decision takes the place of this one. */
  #hold(id: string, needed: NeedsSignature): Move {
    this.#unsigned.set(id, needed);
    this.#notes.delete(id);
    const verdict = needed.batch.verdicts.at(-1)!.verdict;
    this.#given.set(id, verdict);
    this.call.out.print(`To be signed at the end: ${verdict} ${shortId(id)}`);
    return "next";
  }

  /** With signing on, the whole sitting as one batch. */
  get unsigned(): NeedsSignature | undefined {
    const [first, ...rest] = this.#unsigned.values();
    if (!first) return undefined;
    const verdicts = [first, ...rest].flatMap(({ batch }) => batch.verdicts);
    return new NeedsSignature({ ...first.batch, verdicts }, first.commandLine);
  }

  async #explain(refusal: LedgerError, id: string, seen: string): Promise<Move | undefined> {
    this.#see(await this.source.read());
    const now = this.#snapshot.decisions.get(id);
    const hasChanged = !now || reviewFingerprint(now) !== seen;
    this.call.out.advise(
      hasChanged
        ? `Not recorded: ${shortId(id)} changed while you read it. Here it is as it stands.`
        : describeFailure(refusal).text,
    );
    return hasChanged ? "again" : undefined;
  }
}

/** It holds no lock while it waits for a key. */
export async function walkQueue(call: Call, source: ReviewSource): Promise<void> {
  const walk = new Walk(call, source, await source.read());
  if (walk.isEmpty) return call.out.print("Nothing waits for a person.");
  await withKeyboard(call.surroundings, (keyboard) => walk.run(keyboard));
  if (walk.unsigned) throw walk.unsigned;
  // The terminal may have been closed.
  if (call.surroundings.stdout.isTerminal) call.out.print(`\n${walk.summary()}`);
}

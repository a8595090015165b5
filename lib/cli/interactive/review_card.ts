// One card of the review at a terminal, and what each key on it does to the draft.
import { plural } from "../../base/text.ts";
import { codeOf } from "../../ledger/code/mod.ts";
import { healthOf } from "../../ledger/rules/health.ts";
import { benchOf } from "../../ledger/signing/reviewers.ts";
import { neighbourFinder } from "../../model/chains/neighbours.ts";
import type { Decision } from "../../model/decision.ts";
import { shortId } from "../../model/lookup/references.ts";
import { reviewersOf } from "../../model/signing/reviewers/queues.ts";
import { ACTION_NAMES, ACTIONS, type Intent, whyNot } from "../../model/verdicts/actions.ts";
import type { Consequences } from "../../model/verdicts/consequences.ts";
import { sourceFileOf, unchangedGroup } from "../../model/written/adopted.ts";
import { itemLine, ruleText } from "../../views/agent/lines.ts";
import { CODE_KEY } from "../../views/shared/code.ts";
import { changesOf } from "../../views/shared/consequences.ts";
import { inline } from "../../views/shared/escape.ts";
import type { Branches } from "../../views/shared/reach.ts";
import {
  differenceText,
  fateText,
  replacementQuestion,
  wordsFor,
} from "../../views/shared/staged.ts";
import { cardOf } from "../../views/terminal/card.ts";
import { type Choice, choicesFor, effectLines, keyLegend } from "../../views/terminal/choices.ts";
import { renderDiff } from "../../views/terminal/code.ts";
import { renderSheet } from "../../views/terminal/sheet.ts";
import { sheetOf } from "../../views/terminal/show.ts";
import type { Call } from "../call.ts";
import { today } from "../reports/lookup.ts";
import { type KeyAction, keyLoop } from "./key_loop.ts";
import type { Keyboard } from "./keys.ts";
import type { Draft } from "./review_draft.ts";
import type { Questions } from "./review_questions.ts";

/** `next` is the next card that lacks a verdict, and `forward` the very next. */
export type Move = "next" | "forward" | "back" | "again" | { to: string };

const forward = (): Move => "forward";
const back = (): Move => "back";
const MOVES = { s: (): Move => "next", j: forward, right: forward, b: back, k: back, left: back };
const GROUP_KEY = "g";

export class CardKeys {
  constructor(
    private readonly call: Call,
    private readonly draft: Draft,
    private readonly keyboard: Keyboard,
    private readonly questions: Questions,
  ) {}

  /** Resolves to nothing if the person quits. */
  visit(decision: Decision, queue: Decision[], branches?: Branches): Promise<Move | undefined> {
    const { call, draft } = this;
    const { out, out: { screen } } = call;
    const { snapshot } = draft;
    const setting = {
      health: healthOf(call.ledger(), snapshot, [decision]).get(decision),
      neighbours: neighbourFinder(snapshot)(decision),
      reviewers: reviewersOf(benchOf(call.ledger(), snapshot), decision),
      code: codeOf(call.ledger(), decision, "terminal"),
      today: today(call),
      branches,
    };
    out.printStyled(renderSheet(cardOf(decision, setting, draft.outlook.verdicts), screen));
    this.#tellStaged(decision.id, "\n");
    const choices = choicesFor(decision);
    const keys: Record<string, KeyAction<Move>> = {
      ...MOVES,
      d: () => out.printStyled(renderSheet(sheetOf(decision, snapshot, setting), screen)),
      n: () => this.#takeNote(decision),
      u: () => this.undo(decision.id),
      z: () => this.#putBack(),
    };
    const { code } = setting;
    const hasCode = !!code?.files.length;
    if (hasCode) keys[CODE_KEY] = () => out.printStyled(renderDiff(code, screen.style));
    for (const choice of choices) keys[choice.key] = () => this.#give(decision, choice);
    const group = unchangedGroup(queue, sourceFileOf(decision)).filter(({ id }) => !draft.get(id));
    const isGrouped = group.length > 1 && group.includes(decision);
    if (isGrouped) keys[GROUP_KEY] = () => this.#giveToGroup(group);
    const offered = [
      ...choices,
      ...isGrouped ? [{ key: GROUP_KEY, label: `sign ${group.length} from its file` }] : [],
    ];
    const legend = (): string => {
      const hasNote = !!(draft.get(decision.id)?.note ?? draft.noteOn(decision.id));
      return keyLegend(decision, offered, { hasNote, hasCode }, screen);
    };
    return keyLoop(this.keyboard, {
      show: () => out.printStyled(`\n${legend()}`),
      actions: keys,
      onlyStages: true,
      onOtherKey: (key) => {
        const action = ACTION_NAMES.find((name) => ACTIONS[name].key === key);
        if (action) out.advise(whyNot(action));
      },
    });
  }

  /** Takes back the step that gave this card its verdict, or else the latest step. */
  undo(id = ""): Move | undefined {
    const staged = this.draft.get(id) ?? this.draft.staged().at(-1);
    if (!staged) {
      return void this.call.out.advise("The draft is empty, so there is nothing to undo.");
    }
    this.#tellChange(() => this.draft.undo(staged), " The key z puts it back.");
    return { to: staged.id };
  }

  discard(): Move {
    const [{ id }] = this.draft.staged();
    this.#tellChange(() => this.draft.empty(), " The key z puts that back.");
    return { to: id };
  }

  #putBack(): Move | undefined {
    const before = this.draft.staged();
    this.#tellChange(() => this.draft.putBack());
    return this.draft.staged() === before ? undefined : "again";
  }

  #tellChange(change: () => unknown, advice = ""): void {
    const before = this.draft.staged();
    change();
    const text = differenceText(before, this.draft.staged(), this.draft.snapshot);
    this.call.out.print(
      text ? inline(text) + advice : "Nothing was undone since your last verdict.",
    );
  }

  #tellStaged(id: string, lead = ""): void {
    const { draft, call: { out } } = this;
    const staged = draft.get(id);
    const given = staged ?? draft.outlook.pending.get(id);
    if (!given) return;
    const { name } = wordsFor(given, draft.snapshot);
    const remarks = [given.note && `(${given.note})`, staged && fateText(staged.fate)];
    const text = [`In your draft: ${name} ${shortId(id)}`, ...remarks].filter(Boolean).join(" ");
    out.printStyled(lead + out.style.cyan(inline(text)));
  }

  #tell(consequences: Partial<Consequences>): void {
    const { out } = this.call;
    const effects = changesOf(consequences);
    for (const line of effectLines(effects, out.screen)) out.printStyled(line);
  }

  /** Changes the note of the card's verdict, or keeps one for the verdict to come. */
  async #takeNote(decision: Decision): Promise<void> {
    const { draft } = this;
    const staged = draft.get(decision.id);
    const start = staged?.note ?? draft.noteOn(decision.id);
    const note = await this.questions.note("A note to go with your verdict", start);
    if (note === undefined) return;
    if (staged?.fate.is !== "ready") return draft.setNote(decision.id, note);
    const { verdict: action, narrowed } = staged;
    if (!note && choicesFor(decision).some((one) => one.action === action && one.noteRequired)) {
      return this.call.out.advise("This verdict needs its note, so that stays.");
    }
    draft.give({ decision, action, narrowed, note: note || undefined });
    this.#tellStaged(decision.id);
  }

  /** Where it asks for words, it first says what will follow. Nothing, if the person backs out. */
  async #ask(decision: Decision, choice: Choice): Promise<Intent | undefined> {
    const { action, prompt, noteRequired } = choice;
    const staged = this.draft.get(decision.id);
    const same = staged?.verdict === action ? staged : undefined;
    const intent: Intent = { decision, action, note: this.draft.noteOn(decision.id) ?? same?.note };
    if (action === "narrow") {
      intent.narrowed = await this.questions.narrowing(decision, same?.narrowed);
      if (!intent.narrowed) return undefined;
    }
    this.#tell(this.draft.preview(intent));
    if (!noteRequired && action !== "narrow") return intent;
    const note = await this.questions.note(
      noteRequired ? prompt : `${prompt}; it may be empty`,
      intent.note,
    );
    return note || (note === "" && !noteRequired)
      ? { ...intent, note: note || undefined }
      : undefined;
  }

  async #give(decision: Decision, choice: Choice): Promise<Move | undefined> {
    const { draft } = this;
    const wanted = { decision, action: choice.action };
    const replaced = draft.replacedBy(wanted);
    const question = replaced.length > 0 && replacementQuestion(wanted, replaced, draft.snapshot);
    if (question && !await this.questions.agrees(question)) return undefined;
    const intent = await this.#ask(decision, choice);
    if (!intent) return undefined;
    draft.give(intent);
    draft.setNote(decision.id, "");
    this.#tellStaged(decision.id);
    return "next";
  }

  /** The rules of one file whose words are unchanged, as one step. */
  #giveToGroup(group: Decision[]): Move {
    const { draft, call: { out } } = this;
    draft.give(...group.map((decision): Intent => (
      { decision, action: "ack", note: draft.noteOn(decision.id) }
    )));
    for (const rule of group) {
      draft.setNote(rule.id, "");
      out.print(itemLine(rule, ruleText(rule)));
    }
    out.printStyled(out.style.cyan(`In your draft: ack of ${plural(group.length, "rule")}`));
    return "next";
  }
}

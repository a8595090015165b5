// The foot of a card: its buttons, the form that is open, and what the tray holds for it.
import {
  type ActionName,
  actionsFor,
  type Intent,
  whyNot,
  wordingOf,
} from "../../../../model/verdicts/actions.ts";
import type { Decision } from "../../../../model/decision.ts";
import { linkedWith } from "../../../../model/lines/extract.ts";
import { changesOf, type Effect } from "../../../shared/consequences.ts";
import type { Desk } from "../desk.ts";
import { button, type Child, fill, h, keyHint } from "../dom.ts";
import type { FormDraft } from "./drafts.ts";
import { Editor } from "./editor.ts";
import { fateText, replacementQuestion, wordsFor } from "../../../shared/staged.ts";
import { cardEffects } from "./effects.ts";
import { callout, permalink } from "./parts.ts";
import { localDay, today } from "../time.ts";
import type { Staged } from "../../../../model/verdicts/sitting/mod.ts";

export class Footer {
  readonly element = h("footer", "actions");
  editor?: Editor;
  /** The verdict that waits for leave to replace another. */
  private asked?: Intent;
  private readonly offered: ActionName[];
  /** All that the last drawing depended on. */
  private drawn?: string;

  constructor(
    readonly decision: Decision,
    private readonly desk: Desk,
    /** Called once a verdict is in the tray, to move on from this card. */
    private readonly onGiven: () => void,
  ) {
    this.offered = actionsFor(decision, today());
    const unfinished = desk.drafts.unfinished()
      .find(({ id, action }) => id === decision.id && this.offered.includes(action));
    if (unfinished) this.openForm(unfinished);
    this.refresh();
  }

  /** Gives the verdict at once, unless it needs words. */
  act(action: ActionName): void {
    if (!this.offered.includes(action)) return this.desk.toast.say(whyNot(action));
    const staged = this.desk.tray.get(this.decision.id);
    const needsWords = action === "narrow" || wordingOf(action, this.decision).noteRequired;
    const note = staged?.verdict === action ? staged.note : undefined;
    if (needsWords || this.editor) this.write(action);
    else this.offer({ decision: this.decision, action, note });
  }

  /** Opens the note of the verdict in the tray, or of the usual one. */
  addNote(): void {
    const staged = this.desk.tray.get(this.decision.id)?.verdict;
    const action = this.offered.find((offered) => offered === staged) ?? this.offered[0];
    if (action) this.write(action);
    else this.desk.toast.say("This decision takes no verdict, so it takes no note.");
  }

  /** True if the key answers the question about replacing a verdict. Any other shortcut withdraws it. */
  answer(key: string): boolean {
    const { asked } = this;
    if (!asked || (key.length > 1 && key !== "Escape") || key === " ") return false;
    this.asked = this.drawn = undefined;
    if (key === "y") this.give(asked);
    else {
      this.desk.keepAsDraft({ ...asked, id: this.decision.id, verdict: asked.action });
      this.refresh();
      this.focusCard();
    }
    return ["y", "n", "Escape"].includes(key);
  }

  /** Draws again if the tray has changed for this card, and never under a person who is typing. */
  refresh(): void {
    if (this.editor || this.asked) return;
    const { tray } = this.desk;
    const [staged, pending] = [
      tray.get(this.decision.id),
      tray.outlook.pending.get(this.decision.id),
    ];
    const effects = pending ? this.effects() : [];
    const state = JSON.stringify([
      staged?.givenAt,
      staged?.verdict,
      staged?.note,
      pending,
      effects.map(({ heading, lines }) => [heading, lines.length]),
    ]);
    if (state === this.drawn) return;
    this.drawn = state;
    const implied = !staged && pending &&
      callout("bad", "Rejected by your choice of its rival.", pending.note);
    const summary = staged ? this.summary(staged) : implied;
    fill(
      this.element,
      summary,
      staged && cardEffects(effects, this.desk.contents),
      this.buttons(staged),
    );
  }

  private effects(): Effect[] {
    const ids = new Set(Array.from(linkedWith([this.decision]), ({ id }) => id));
    const isNear = ({ id, record }: Decision): boolean =>
      ids.has(id) || ids.has(record.supersedes!);
    return changesOf(this.desk.tray.outlook.consequences)
      .map((effect) => ({
        ...effect,
        lines: effect.lines.filter(({ decision }) => isNear(decision)),
      }))
      .filter(({ lines }) => lines.length > 0);
  }

  private write(action: ActionName): void {
    const { tray, drafts } = this.desk;
    const { id } = this.decision;
    this.editor?.cancel();
    const staged = tray.get(id);
    if (staged?.verdict === action) this.desk.keepAsDraft(staged);
    this.openForm(drafts.get(id, action) ?? { id, action }).focus();
  }

  private openForm(draft: FormDraft): Editor {
    this.editor = new Editor(this.decision, draft, this.desk, (intent) => {
      this.editor = this.drawn = undefined;
      if (intent) return this.offer(intent);
      this.refresh();
      this.focusCard();
    });
    fill(this.element, this.editor.element);
    return this.editor;
  }

  /** Gives the verdict, or asks first if it would replace another. */
  private offer(intent: Intent): void {
    const replaced = this.desk.tray.replacedBy(intent);
    if (replaced.length === 0) return this.give(intent);
    this.asked = intent;
    const question = replacementQuestion(intent, replaced, this.desk.contents.snapshot);
    fill(
      this.element,
      Object.assign(callout("warn question", question), { role: "alert" }),
      h(
        "div",
        "buttons",
        button("primary", () => this.answer("y"), "Replace", keyHint("y")),
        button("", () => this.answer("n"), "Leave as it is", keyHint("Esc")),
      ),
    );
    this.focusCard();
    this.element.scrollIntoView({ block: "nearest" });
  }

  private give(intent: Intent): void {
    this.desk.give(intent);
    this.refresh();
    this.focusCard();
    this.onGiven();
  }

  private focusCard(): void {
    this.element.closest("article")!.focus({ preventScroll: true });
  }

  private summary(staged: Staged): Child {
    const { label, tone } = wordsFor(staged, this.desk.contents.snapshot);
    const [note, doubt] = [staged.note, fateText(staged.fate, localDay)];
    return doubt
      ? callout("warn", `You chose ${label}.`, doubt, note && h("small", "", `Your note: ${note}`))
      : callout(tone, `In the tray: ${label}.`, note);
  }

  private buttons(staged: Staged | undefined): HTMLElement {
    const { decision, offered, desk } = this;
    const choices = offered.map((action) => {
      const { label, key } = wordingOf(action, decision);
      return button("", () => this.act(action), label, keyHint(key));
    });
    const takesNote = ["ack", "choose"].includes(offered[0]) &&
      !wordingOf(offered[0], decision).noteRequired;
    const undo = (): void => {
      this.focusCard();
      desk.undo(desk.tray.get(decision.id)!);
    };
    return h(
      "div",
      "buttons",
      choices,
      (staged || takesNote) && button("quiet", () => this.addNote(), "Note", keyHint("n")),
      staged && button("quiet", undo, "Undo", keyHint("u")),
      permalink(decision.id),
    );
  }
}

// The foot of a card: its verdict buttons, the note being written, and what the tray holds for it.
import { type VerdictName, wordingOf } from "../../../model/verdicts.ts";
import type { Item } from "../data.ts";
import { button, type Child, copyable, fill, h, keyHint } from "./dom.ts";
import { callout } from "./parts.ts";
import type { Staged, Tray } from "./tray.ts";

export interface ActionContext {
  tray: Tray;
  noteLimit: number;
  /** Called once a verdict is in the tray, to move on from this card. */
  onGiven: (item: Item) => void;
}

export class Actions {
  readonly element = h("footer", "actions");
  /** Goes in the heading, where it shows on a folded card too. */
  readonly badge = h("span", "");
  private readonly note = h("textarea", { rows: 2 });
  /** The verdict whose note is being written. */
  private writing?: VerdictName;
  /** The time of the tray's entry when this was last drawn; 0 for none. */
  private drawn?: number;

  constructor(private readonly item: Item, private readonly context: ActionContext) {
    this.note.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") this.stopWriting();
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.submit();
    };
    this.note.oninput = () => this.note.setCustomValidity("");
    this.refresh();
  }

  /** Gives the verdict at once, unless it needs a note. */
  choose(verdict: VerdictName): void {
    if (!this.item.verdicts.includes(verdict)) return;
    if (wordingOf(verdict, this.item).noteRequired || this.writing) return this.write(verdict);
    const staged = this.context.tray.get(this.item.id);
    this.give(verdict, staged?.verdict === verdict ? staged.note : undefined);
  }

  /** Opens the note of the verdict in the tray, or of the usual one. */
  addNote(): void {
    const { id, verdicts } = this.item;
    const staged = this.context.tray.get(id)?.verdict;
    const verdict = verdicts.find((offered) => offered === staged) ?? verdicts[0];
    if (verdict) this.write(verdict);
  }

  undo(): void {
    this.context.tray.remove(this.item.id);
    this.focusCard();
  }

  /** Draws again if the tray has changed for this card, and never under a person who is typing. */
  refresh(): void {
    const entry = this.context.tray.get(this.item.id)?.givenAt ?? 0;
    if (entry !== this.drawn && !this.writing) this.draw();
    this.drawn = entry;
  }

  private write(verdict: VerdictName): void {
    this.writing = verdict;
    this.note.value ||= this.context.tray.get(this.item.id)?.note ?? "";
    this.element.closest("details")!.open = true;
    this.draw();
    this.note.focus();
    this.element.scrollIntoView({ block: "nearest" });
  }

  private stopWriting(): void {
    this.writing = undefined;
    this.draw();
    this.focusCard();
  }

  private submit(): void {
    const verdict = this.writing!;
    const note = this.note.value.trim();
    const excess = [...note].length - this.context.noteLimit;
    const missing = !note && wordingOf(verdict, this.item).noteRequired;
    this.note.setCustomValidity(
      missing ? "This verdict needs a note." : excess > 0 ? `Shorten this by ${excess}.` : "",
    );
    if (!this.note.reportValidity()) return;
    this.note.value = "";
    this.give(verdict, note || undefined);
  }

  private give(verdict: VerdictName, note: string | undefined): void {
    this.context.tray.give(this.item, verdict, note);
    this.stopWriting();
    this.context.onGiven(this.item);
  }

  private focusCard(): void {
    this.element.closest("article")!.focus({ preventScroll: true });
  }

  private draw(): void {
    const staged = this.context.tray.get(this.item.id);
    const words = staged?.changed ? "changed" : `in tray: ${staged?.verdict}`;
    fill(this.badge, staged && h("span", "badge staged", words));
    fill(
      this.element,
      this.writing ? this.editor(this.writing) : [this.summary(staged), this.buttons(staged)],
    );
  }

  private editor(verdict: VerdictName): Child {
    const { label, prompt } = wordingOf(verdict, this.item);
    return [
      h("label", "", prompt, this.note),
      h(
        "div",
        "buttons",
        button("primary", () => this.submit(), label, keyHint("Enter")),
        button("", () => this.stopWriting(), "Cancel", keyHint("Esc")),
        h("span", "muted", "Shift+Enter starts a new line"),
      ),
    ];
  }

  private summary(staged: Staged | undefined): Child {
    if (!staged) return undefined;
    const { label, tone } = wordingOf(staged.verdict, this.item);
    return staged.changed
      ? callout("warn", `Changed since you chose ${label}. Read it and rule again.`, staged.note)
      : callout(tone, `In the tray: ${label}.`, staged.note);
  }

  private buttons(staged: Staged | undefined): HTMLElement {
    const { id, short, verdicts, ackCommand } = this.item;
    const choices = verdicts.map((verdict) => {
      const { label, key } = wordingOf(verdict, this.item);
      return button("", () => this.choose(verdict), label, keyHint(key));
    });
    const noteIsOptional = verdicts[0] && !wordingOf(verdicts[0], this.item).noteRequired;
    return h(
      "div",
      "buttons",
      choices,
      (staged || noteIsOptional) && button("quiet", () => this.addNote(), "Note", keyHint("n")),
      staged && button("quiet", () => this.undo(), "Undo", keyHint("u")),
      h(
        "span",
        "identity",
        ackCommand && copyable(ackCommand),
        h("a", { href: `#${id}`, title: `Link to ${id}` }, `#${short}`),
      ),
    );
  }
}

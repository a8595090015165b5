// The form for a verdict's note and, for a narrowed rule, its words and scope.
import { LIMITS } from "../../../../../schema/constants.ts";
import { type Intent, wordingOf } from "../../../../model/verdicts/actions.ts";
import type { Decision } from "../../../../model/decision.ts";
import { readsAs, wordsAndScopeOf } from "../../../../model/verdicts/narrowing.ts";
import { changesSince, marksOf } from "../../../../model/verdicts/sitting/changes.ts";
import { changesOf } from "../../../shared/consequences.ts";
import type { Fact } from "../../../shared/facts.ts";
import { readScope, type ScopeReading } from "../../../shared/narrowing.ts";
import type { Desk } from "../desk.ts";
import { button, type Child, fill, h, keyHint } from "../dom.ts";
import type { FormDraft } from "./drafts.ts";
import { cardEffects } from "./effects.ts";
import { callout, factList } from "./parts.ts";

type Field = HTMLTextAreaElement | HTMLInputElement;

function tooLong(text: string, limit: number): string {
  const excess = [...text].length - limit;
  return excess > 0 ? `Shorten this by ${excess}.` : "";
}

export class Editor {
  readonly element = h("div", "editor");
  private readonly note = h("textarea", { rows: 2, dir: "auto" });
  private readonly constraint = h("textarea", { rows: 2, dir: "auto" });
  private readonly scope = h("input", {
    placeholder: "Everywhere",
    spellcheck: false,
    className: "literal",
  });
  private readonly reading = h("div", { className: "reading", role: "status" });
  private readonly effects = h("div", "");
  private readonly sign = button("primary", () => this.submit());
  private readonly marks: string[];

  constructor(
    private readonly decision: Decision,
    private readonly opened: FormDraft,
    private readonly desk: Desk,
    /** With nothing, if the person backed out. */
    private readonly onClose: (intent?: Intent) => void,
  ) {
    const { label, prompt } = wordingOf(opened.action, decision);
    const changes = changesSince(decision, opened.action, opened.marks);
    this.marks = opened.marks ?? marksOf(decision, opened.action);
    this.note.value = opened.note ?? "";
    fill(this.sign, label, keyHint("Enter"));
    fill(
      this.element,
      changes.length > 0 &&
        callout("warn", "Changed since you began this verdict.", changes.join(" ")),
      this.narrows && this.ruleFields(),
      h("label", "", prompt, this.note),
      this.effects,
      h(
        "div",
        "buttons",
        this.sign,
        button("", () => this.cancel(), "Cancel", keyHint("Esc")),
        h("span", "muted", "Shift+Enter starts a new line"),
      ),
    );
    this.element.onkeydown = (event) => this.onKey(event);
    this.element.oninput = ({ target }) => {
      for (const field of [this.note, this.constraint, this.scope]) field.setCustomValidity("");
      desk.drafts.put(this.draft(true));
      if (target !== this.note) this.showEffects();
    };
    desk.drafts.put(this.draft(true));
    this.showEffects();
  }

  focus(): void {
    const field = this.narrows ? this.constraint : this.note;
    field.focus({ preventScroll: true });
    field.setSelectionRange(field.value.length, field.value.length);
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** What was typed waits for the next time that this verdict is chosen. */
  cancel(): void {
    this.desk.drafts.put(this.draft(false));
    this.onClose();
  }

  private get narrows(): boolean {
    return this.opened.action === "narrow";
  }

  private ruleFields(): Child {
    const now = wordsAndScopeOf(this.decision);
    this.constraint.value = this.opened.constraint ?? now.constraint;
    this.scope.value = this.opened.scope ?? now.scope.join(", ");
    this.note.rows = 1;
    return [
      h("label", "", "The rule, as you would sign it", this.constraint),
      h(
        "label",
        "",
        "Where it applies: globs with commas between, or nothing for everywhere",
        this.scope,
      ),
      this.reading,
    ];
  }

  private onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Escape") this.cancel();
    if (event.key !== "Enter" || event.shiftKey || event.target instanceof HTMLButtonElement) {
      return;
    }
    event.preventDefault();
    if (!event.repeat) this.submit();
  }

  private draft(open: boolean): FormDraft {
    const rule = this.narrows && { constraint: this.constraint.value, scope: this.scope.value };
    return {
      id: this.decision.id,
      action: this.opened.action,
      note: this.note.value,
      ...rule,
      marks: open ? this.marks : undefined,
      open,
    };
  }

  private scopeReading(): ScopeReading {
    return readScope(this.scope.value, wordsAndScopeOf(this.decision).scope);
  }

  private intent(): Intent {
    const constraint = this.constraint.value.trim().replace(/\s*\n\s*/g, " ");
    const narrowed = this.narrows ? { constraint, scope: this.scopeReading().scope } : undefined;
    const note = this.note.value.trim() || undefined;
    return { decision: this.decision, action: this.opened.action, note, narrowed };
  }

  private showEffects(): void {
    const foreseen = this.desk.tray.preview(this.intent());
    fill(this.effects, cardEffects(changesOf(foreseen), this.desk.contents));
    if (this.narrows) this.showScope();
  }

  private showScope(): void {
    const { lines, isWider, comparison, warnings, fault } = this.scopeReading();
    const facts = [...Map.groupBy(lines, ([meaning]) => meaning)]
      .map(([meaning, globs]): Fact => [meaning, globs.map(([, glob]) => glob)]);
    fill(
      this.reading,
      factList(facts),
      fault ? callout("bad", fault) : [
        isWider ? callout("warn", comparison) : h("p", "muted", comparison),
        warnings.map((warning) => h("p", "callout warn", warning)),
      ],
    );
    fill(this.sign, isWider ? "Sign this wider rule" : "Sign this instead", keyHint("Enter"));
  }

  private faults({ action, note = "", narrowed }: Intent): [Field, string][] {
    const isMissing = !note && wordingOf(action, this.decision).noteRequired;
    const ofNote: [Field, string] = [
      this.note,
      isMissing ? "This verdict needs a note." : tooLong(note, LIMITS.why),
    ];
    if (!narrowed) return [ofNote];
    const isSame = readsAs(this.decision, this.decision, narrowed);
    return [
      [
        this.constraint,
        narrowed.constraint
          ? tooLong(narrowed.constraint, LIMITS.constraint)
          : "A rule needs words.",
      ],
      [this.constraint, isSame ? "Change the words or the scope, or cancel." : ""],
      ...narrowed.scope!.map((
        glob,
      ): [Field, string] => [this.scope, tooLong(glob, LIMITS.constraint)]),
      [this.scope, this.scopeReading().fault ?? ""],
      ofNote,
    ];
  }

  private submit(): void {
    const intent = this.intent();
    const [field, fault] = this.faults(intent).find(([, fault]) => fault) ?? [];
    if (field) {
      field.setCustomValidity(fault!);
      return void field.reportValidity();
    }
    this.desk.drafts.drop(this.opened);
    this.onClose(intent);
  }
}

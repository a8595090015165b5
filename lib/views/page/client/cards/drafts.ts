// What a person has typed and not yet put in the tray. Each verdict on each card has its own.
import type { ActionName } from "../../../../model/verdicts/actions.ts";
import { Stored } from "../stored.ts";

export interface FormDraft {
  id: string;
  action: ActionName;
  note?: string;
  constraint?: string;
  /** As it was typed. */
  scope?: string;
  /** What the decision was like when the form was opened. */
  marks?: string[];
  /** Whether its form is open. */
  open?: boolean;
}

const KEPT = 100;

export class Drafts {
  private readonly stored = new Stored<{ drafts: FormDraft[] }>("drafts");
  private drafts = this.stored.read().drafts ?? [];
  private readonly listeners: (() => void)[] = [];

  constructor() {
    this.stored.onChangeInOtherTab(() => {
      // A form that is open in this tab stays open, and another tab's open form blocks nothing
      // here.
      const theirs = (this.stored.read().drafts ?? []).filter(({ id, action }) =>
        !this.get(id, action)?.open
      );
      this.drafts = [...theirs.map((draft) => ({ ...draft, open: false })), ...this.unfinished()];
    });
  }

  onOpenOrClose(listener: () => void): void {
    this.listeners.push(listener);
  }

  get(id: string, action: ActionName): FormDraft | undefined {
    return this.drafts.find((draft) => draft.id === id && draft.action === action);
  }

  unfinished(): FormDraft[] {
    return this.drafts.filter(({ open }) => open);
  }

  put(draft: FormDraft): void {
    this.replace(draft, [draft]);
  }

  drop(draft: FormDraft): void {
    this.replace(draft, []);
  }

  private replace({ id, action }: FormDraft, next: FormDraft[]): void {
    const old = this.get(id, action);
    this.drafts = [...this.drafts.filter((draft) => draft !== old), ...next].slice(-KEPT);
    this.stored.write({ drafts: this.drafts });
    if (!old?.open !== !next[0]?.open) this.listeners.forEach((listener) => listener());
  }
}

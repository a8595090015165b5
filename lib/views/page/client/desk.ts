// What every part of the page works with.
import { actionsFor, type Intent, wordingOf } from "../../../model/verdicts/actions.ts";
import type { Decision } from "../../../model/decision.ts";
import type { Contents } from "./contents.ts";
import { button, keyHint } from "./dom.ts";
import { Drafts } from "./cards/drafts.ts";
import { Toast } from "./toast.ts";
import { Tray } from "./tray/mod.ts";
import type { Given, Staged } from "../../../model/verdicts/sitting/mod.ts";
import { differenceText } from "../../shared/staged.ts";

export class Desk {
  readonly tray: Tray;
  readonly drafts = new Drafts();
  readonly toast = new Toast();

  constructor(readonly contents: Contents) {
    this.tray = new Tray(contents.snapshot);
  }

  /** The latest form that is still open. A batch made now would lack that form's verdict. */
  openForm(): { decision: Decision; notice: string } | undefined {
    for (const { id, action } of this.drafts.unfinished().toReversed()) {
      const decision = this.contents.snapshot.decisions.get(id);
      if (!decision || !actionsFor(decision).includes(action)) continue;
      const { label } = wordingOf(action, decision);
      return {
        decision,
        notice: `Finish or cancel the form on “${decision.record.summary}” first (${label}).`,
      };
    }
  }

  /** Its words go back to its own form, so that nothing typed is lost. */
  keepAsDraft({ id, verdict: action, note, narrowed }: Given): void {
    if (this.drafts.get(id, action) || !(note || narrowed)) return;
    this.drafts.put({
      id,
      action,
      note,
      constraint: narrowed?.constraint,
      scope: narrowed?.scope?.join(", "),
    });
  }

  /** The words of what it takes the place of stay in their forms. */
  give(intent: Intent): void {
    for (const replaced of this.tray.replacedBy(intent)) {
      if (this.tray.get(replaced.id)) this.keepAsDraft(replaced);
    }
    this.tray.give(intent);
  }

  undo(staged: Staged): void {
    this.keepAsDraft(staged);
    this.takeBack(() => this.tray.undo(staged));
  }

  takeOut(staged: Staged): void {
    this.keepAsDraft(staged);
    this.takeBack(() => this.tray.remove(staged.id));
  }

  emptyTray(): void {
    this.takeBack(() => this.tray.empty());
  }

  putBack(): void {
    this.toast.say(
      this.describe(() => this.tray.putBack()) || "Nothing was undone since your last verdict.",
    );
  }

  private takeBack(change: () => void): void {
    const again = button("quiet", () => this.putBack(), "Put it back", keyHint("z"));
    this.toast.say(this.describe(change), again);
  }

  private describe(change: () => unknown): string {
    const before = this.tray.staged();
    change();
    return differenceText(before, this.tray.staged(), this.contents.snapshot);
  }
}

// What every part of the page works with.
import { ACTIONS } from "../../../model/actions.ts";
import type { Contents } from "./contents.ts";
import { button, keyHint } from "./dom.ts";
import { Drafts } from "./drafts.ts";
import { Toast } from "./toast.ts";
import { type Staged, Tray } from "./tray.ts";

export class Desk {
  readonly tray: Tray;
  readonly drafts = new Drafts();
  readonly toast = new Toast();
  /** The latest last. */
  private readonly takenOut: Staged[] = [];

  constructor(readonly contents: Contents) {
    this.tray = new Tray(contents.snapshot);
  }

  /** Its words go back to its own form, so that nothing typed is lost. */
  keepAsDraft({ id, verdict: action, note, narrowed }: Staged): void {
    if (this.drafts.get(id, action) || !(note || narrowed)) return;
    this.drafts.put({
      id,
      action,
      note,
      constraint: narrowed?.constraint,
      scope: narrowed?.scope?.join(", "),
    });
  }

  takeOut(staged: Staged): void {
    this.keepAsDraft(staged);
    this.takenOut.push(staged);
    this.tray.remove(staged.id);
    const again = button("quiet", () => this.putBack(), "Put it back", keyHint("z"));
    this.toast.say(
      `Taken out of the tray: ${ACTIONS[staged.verdict].label}, “${staged.title ?? staged.id}”.`,
      again,
    );
  }

  putBack(): void {
    const staged = this.takenOut.pop();
    if (!staged) return this.toast.say("Nothing has been taken out of the tray.");
    const replaced = this.tray.get(staged.id);
    if (replaced) this.keepAsDraft(replaced);
    this.tray.replace([...this.tray.staged().filter((entry) => entry !== replaced), staged]);
    this.toast.say(`Back in the tray: “${staged.title ?? staged.id}”.`);
  }
}

// One line at the foot of the window: why a key did nothing, or what it did out of sight.
import { type Child, fill, h } from "./dom.ts";

const SHOWN_MS = 6000;

export class Toast {
  readonly element = h("div", { id: "toast", role: "status" });
  private timer?: ReturnType<typeof setTimeout>;

  say(...message: Child[]): void {
    fill(this.element, h("p", "", message));
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.clear(), SHOWN_MS);
  }

  clear(): void {
    fill(this.element);
  }
}

// The cards that have been drawn. Each outlives a change of view, and so does how it is folded.
import { isDecision, type Subject, titleOf } from "../../../../model/lookup/subjects.ts";
import { cardBody } from "./card.ts";
import { cardHeading } from "./heading.ts";
import { markMatches, type Spans } from "./marks.ts";
import type { Desk } from "../desk.ts";
import { fill, h } from "../dom.ts";
import { Footer } from "./footer.ts";
import { topicBody, topicHeading } from "./topics.ts";
import { drawNow } from "./code.ts";

/** A folded card is one row. A brief one also shows its latest verdict and its buttons. */
export type Look = "unfolded" | "folded" | "brief";

export class Card {
  readonly element: HTMLElement;
  /** A topic takes no verdict, and has none. */
  readonly footer?: Footer;
  private readonly details: HTMLDetailsElement;
  private readonly remark = h("span", { className: "remark", dir: "auto" });
  private look?: Look;
  private spans?: Spans;

  constructor(readonly subject: Subject, private readonly desk: Desk, onGiven: () => void) {
    const heading = isDecision(subject) ? cardHeading(subject, desk) : topicHeading(subject);
    heading.append(this.remark);
    heading.onclick = () => this.drawBody();
    this.details = h("details", { ontoggle: () => this.details.open && this.drawBody() }, heading);
    if (isDecision(subject)) this.footer = new Footer(subject, desk, onGiven);
    const className = this.footer ? "card" : "card topic";
    const properties = { id: subject.id, className, tabIndex: -1, ariaLabel: titleOf(subject) };
    this.element = h("article", properties, this.details, this.footer?.element);
  }

  get isFolded(): boolean {
    return !this.details.open;
  }

  fold(folded: boolean): void {
    if (!folded) this.drawBody();
    this.details.open = !folded;
  }

  /** Unfolds its diff, or folds it again. False if it has none. */
  toggleCode(): boolean {
    this.drawBody();
    const code = this.element.querySelector<HTMLDetailsElement>("details.code");
    if (!code) return false;
    code.open = this.isFolded || !code.open;
    this.fold(false);
    if (code.open) drawNow(code);
    (code.open ? code : this.element).scrollIntoView({ block: "start" });
    return true;
  }

  /** What the person has folded or unfolded stays so, until a view wants another look. */
  wear(look: Look, remark?: string, spans?: Spans): HTMLElement {
    this.spans = spans;
    fill(this.remark, remark);
    if (look !== this.look) this.fold(look !== "unfolded");
    this.look = look;
    this.element.classList.toggle("brief", look === "brief");
    this.footer?.refresh();
    markMatches(this.details, spans);
    return this.element;
  }

  private drawBody(): void {
    const { subject, desk, details } = this;
    if (details.childElementCount > 1) return;
    details.append(
      isDecision(subject) ? cardBody(subject, desk) : topicBody(subject, desk.contents),
    );
    markMatches(details, this.spans);
  }
}

// The list of cards, drawn a few at a time, and the card that the keys act on.
import { plural } from "../../../../base/text.ts";
import { isOpen } from "../../../../model/decision.ts";
import { isDecision, type Subject } from "../../../../model/lookup/subjects.ts";
import { Card, type Look } from "../cards/cards.ts";
import type { Spans } from "../cards/marks.ts";
import type { Desk } from "../desk.ts";
import { button, type Child, fill, h } from "../dom.ts";

export interface Group {
  title: string;
  hint?: string;
  /** Shown below its heading. */
  lead?(): Child;
  look: Look | ((subject: Subject) => Look);
}

export interface Row {
  subject: Subject;
  group: Group;
  /** Shown below its title. */
  remark?: string;
}

export interface Listing {
  rows: Row[];
  whenEmpty(): Child;
  /** What to highlight. */
  spans?: Spans;
  /** Called once the end of the list has been in the window. */
  onSeen?(): void;
}

/** Where the person is in a list: a card, and how far below the window's top it starts. */
export interface Spot {
  id: string;
  top: number;
  isFolded: boolean;
}

/** Laying cards out is the slow part, so each frame takes few. */
const CHUNK = 8;
const DRAW_AHEAD = "3000px";

/** Whether a person could be reading it: most of it shows, or its start does, or it fills the window. */
function isReadable({ element }: Card): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  const shown = Math.min(bottom, innerHeight) - Math.max(top, 0);
  return shown > Math.min(height * 0.7, innerHeight / 2) || (top >= 0 && top < innerHeight * 0.7);
}

function isWaiting(subject: Subject): boolean {
  return isDecision(subject) && isOpen(subject);
}

export class CardList {
  current?: Card;
  private listing?: Listing;
  /** The rows from `start` up to `end` are drawn. */
  private start = 0;
  private end = 0;
  /** The scroll position at which `current` was chosen on purpose. */
  private chosenAt?: number;
  private readonly cards = new Map<string, Card>();
  private readonly more = button("more", () => this.extend(), "Show more");
  private readonly ending = h("p", "ending");
  private readonly nearEnd = new IntersectionObserver(
    (seen) => seen.at(-1)!.isIntersecting && this.extend(),
    { rootMargin: DRAW_AHEAD },
  );

  private readonly atEnd = new IntersectionObserver((seen) =>
    seen.at(-1)!.isIntersecting && this.listing!.onSeen?.()
  );

  constructor(private readonly root: HTMLElement, private readonly desk: Desk) {
    desk.tray.onChange(() => {
      this.drawn().forEach(({ footer }) => footer?.refresh());
      this.showEnd();
    });
    addEventListener("scroll", () => this.followScroll(), { passive: true });
  }

  show(listing: Listing): void {
    const { rows, whenEmpty } = this.listing = listing;
    this.drawFrom(0);
    this.select(rows[0] && this.cardOf(rows[0].subject));
    if (rows.length === 0) fill(this.root, whenEmpty());
  }

  includes(id: string): boolean {
    return this.indexOf(id) >= 0;
  }

  goTo(id: string): Card {
    const index = this.indexOf(id);
    const isFar = index < this.start || index >= this.end + CHUNK;
    if (isFar) this.drawFrom(Math.max(0, index - CHUNK + 1));
    // Draw one more card, so that this one can scroll to the top.
    if (index >= this.end - 1) this.extend();
    const target = this.cardOf(this.rows[index].subject);
    target.element.focus({ preventScroll: true });
    target.element.scrollIntoView({ block: target.isFolded ? "nearest" : "start" });
    this.select(target);
    return target;
  }

  select(chosen: Card | undefined): void {
    this.current?.element.removeAttribute("aria-current");
    this.current = chosen;
    this.chosenAt = scrollY;
    chosen?.element.setAttribute("aria-current", "true");
  }

  /**
   * The current card, if the person can be reading it. Otherwise this marks a readable card and
   * returns nothing, so that no key acts on a card that was not marked when it was pressed.
   */
  beingRead(): Card | undefined {
    if (this.current && isReadable(this.current)) return this.current;
    const readable = this.drawn().find(isReadable);
    if (readable) this.select(readable);
    else if (this.rows.length > 0) this.goTo((this.current ?? this.drawn()[0]).subject.id);
  }

  step(by: number): void {
    const from = this.beingRead()?.subject ?? this.current?.subject;
    if (!from) return;
    const next = this.rows[this.indexOf(from.id) + by]?.subject;
    this.goTo((next ?? from).id);
    if (!next && by > 0) this.desk.toast.say(this.endText());
  }

  /** To the next open card that has no verdict yet: after `from`, or else from the top. */
  moveOn(from?: Subject): boolean {
    const next = this.rows.slice(from ? this.indexOf(from.id) + 1 : 0)
      .find((row) => this.lacksVerdict(row));
    if (next) this.goTo(next.subject.id);
    else if (from && isWaiting(from)) this.desk.toast.say(this.endText());
    return next !== undefined;
  }

  spot(): Spot | undefined {
    const card = this.current;
    if (!card) return undefined;
    const { subject: { id }, element, isFolded } = card;
    return { id, top: element.getBoundingClientRect().top, isFolded };
  }

  returnTo({ id, top, isFolded }: Spot): void {
    if (!this.includes(id)) return;
    // The cards above it must be there too, to fill the window as they did.
    this.drawFrom(Math.max(0, this.indexOf(id) - CHUNK + 1));
    this.extend();
    const card = this.goTo(id);
    card.fold(isFolded);
    scrollBy(0, card.element.getBoundingClientRect().top - top);
    this.select(card);
  }

  private get rows(): Row[] {
    return this.listing?.rows ?? [];
  }

  private lacksVerdict({ subject }: Row): boolean {
    return isWaiting(subject) && !this.desk.tray.settles(subject.id);
  }

  private endText(): string {
    const skipped = this.rows.filter((row) => this.lacksVerdict(row)).length;
    return [
      "That is the end of the list.",
      skipped > 0 ? `${plural(skipped, "open card has", "open cards have")} no verdict.` : [],
      this.desk.tray.staged().length > 0
        ? "Nothing is recorded until you paste the tray's command, and u undoes any step."
        : [],
    ].flat().join(" ");
  }

  private showEnd(): void {
    this.ending.hidden = this.end < this.rows.length;
    if (!this.ending.hidden) fill(this.ending, this.endText());
  }

  private followScroll(): void {
    const { current } = this;
    if (scrollY === this.chosenAt || (current && isReadable(current))) return;
    this.select(this.drawn().find(isReadable) ?? current);
  }

  private indexOf(id: string): number {
    return this.rows.findIndex(({ subject }) => subject.id === id);
  }

  private drawn(): Card[] {
    return this.rows.slice(this.start, this.end).map(({ subject }) => this.cardOf(subject));
  }

  private cardOf(subject: Subject): Card {
    const known = this.cards.get(subject.id);
    if (known) return known;
    const made = new Card(subject, this.desk, () => this.moveOn(subject));
    made.element.addEventListener("focusin", () => this.select(made));
    this.cards.set(subject.id, made);
    return made;
  }

  private drawFrom(start: number): void {
    this.start = this.end = start;
    const earlier = (): unknown => this.goTo(this.rows[start - 1].subject.id);
    fill(this.root, start > 0 && button("more", earlier, "Show earlier"), this.more, this.ending);
    this.extend();
  }

  private extend(): void {
    for (const { subject, group, remark } of this.rows.slice(this.end, this.end + CHUNK)) {
      const { title, hint, look } = group;
      if (this.end === this.start || group !== this.rows[this.end - 1].group) {
        this.more.before(h("h2", "", title, " ", h("span", "muted", hint)));
        if (group.lead) this.more.before(h("p", "lead", group.lead()));
      }
      const worn = typeof look === "string" ? look : look(subject);
      this.more.before(this.cardOf(subject).wear(worn, remark, this.listing!.spans));
      this.end++;
    }
    this.more.hidden = this.end === this.rows.length;
    this.showEnd();
    // Observing afresh reports again, so drawing goes on until the end is far enough away.
    this.nearEnd.disconnect();
    this.nearEnd.observe(this.more);
    this.atEnd.disconnect();
    this.atEnd.observe(this.ending);
  }
}

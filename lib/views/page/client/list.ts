// The list of cards, drawn a few at a time, and the card that the keys act on.
import type { QueueGroup } from "../../../model/queue.ts";
import type { Item } from "../data.ts";
import { type ActionContext, Actions } from "./actions.ts";
import { card } from "./card.ts";
import { button, type Child, fill, h } from "./dom.ts";
import type { OnPage } from "./relations.ts";

/** Laying cards out is the slow part, so each frame takes few. */
const CHUNK = 8;
const DRAW_AHEAD = "6000px";
/** A card counts as in view if this much of it is. */
const IN_VIEW_PX = 40;

const GROUPS: Record<QueueGroup | "rest", [title: string, hint: string]> = {
  blocker: ["Blockers", "an agent is waiting"],
  attention: ["Needs attention", "competing, under review or flagged"],
  untriaged: ["Not triaged", "oldest first"],
  sound: ["Advisor found sound", "still yours to sign"],
  rest: ["Not waiting for you", "newest first"],
};

export interface Card {
  item: Item;
  element: HTMLElement;
  actions: Actions;
}

function isInView({ element }: Card): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > IN_VIEW_PX && top < innerHeight - IN_VIEW_PX;
}

export class CardList {
  private items: Item[] = [];
  /** The items from `start` up to `end` are drawn. */
  private start = 0;
  private end = 0;
  private current?: Card;
  /** A card outlives a change of filter, and so does a note half written on it. */
  private readonly cards = new Map<string, Card>();
  private readonly more = button("more", () => this.extend(), "Show more");
  private readonly nearEnd = new IntersectionObserver(
    (seen) => seen.at(-1)!.isIntersecting && this.extend(),
    { rootMargin: DRAW_AHEAD },
  );
  private readonly context: ActionContext;

  constructor(
    private readonly root: HTMLElement,
    context: Omit<ActionContext, "onGiven">,
    private readonly onPage: OnPage,
  ) {
    this.context = { ...context, onGiven: (item) => this.moveOn(item) };
    context.tray.onChange(() => this.cards.forEach(({ actions }) => actions.refresh()));
  }

  show(items: Item[], whenEmpty: () => Child): void {
    this.items = items;
    this.drawFrom(0);
    this.select(items[0] && this.cardOf(items[0]));
    if (items.length === 0) fill(this.root, whenEmpty());
  }

  includes(item: Item): boolean {
    return this.items.includes(item);
  }

  goTo(item: Item): Card {
    const index = this.items.indexOf(item);
    if (index < this.start) this.drawFrom(Math.max(0, index - CHUNK + 1));
    else if (index >= this.end + CHUNK) this.drawFrom(index);
    // Draw one more card, so that this one can scroll to the top.
    if (index >= this.end - 1) this.extend();
    const target = this.cardOf(item);
    target.element.focus({ preventScroll: true });
    this.select(target);
    target.element.scrollIntoView({ block: item.group ? "start" : "nearest" });
    return target;
  }

  /**
   * The current card, if the person can see it. Otherwise this picks one that they can see and
   * returns nothing, so that no key acts on a card that has scrolled away.
   */
  visibleCurrent(): Card | undefined {
    if (this.current && isInView(this.current)) return this.current;
    const drawn = this.items.slice(this.start, this.end).map((item) => this.cardOf(item));
    const nearest = drawn.find(isInView) ?? this.current;
    if (nearest) this.goTo(nearest.item);
  }

  step(by: number): void {
    const from = this.visibleCurrent();
    if (from) this.goTo(this.items[this.items.indexOf(from.item) + by] ?? from.item);
  }

  /** Takes back the current card's verdict; if it has none, the latest, which the list has moved past. */
  undo(): void {
    const { tray } = this.context;
    const staged = tray.get(this.visibleCurrent()?.item.id ?? "") ??
      tray.staged().findLast(({ item }) => this.includes(item));
    if (staged) this.goTo(staged.item).actions.undo();
  }

  /** To the next card that has no verdict yet: after `from`, or else from the top. */
  moveOn(from?: Item): void {
    const undecided = (item: Item): boolean => this.context.tray.get(item.id)?.changed !== false;
    const next = this.items.slice(from ? this.items.indexOf(from) + 1 : 0).find(undecided);
    if (next) this.goTo(next);
  }

  private select(chosen: Card | undefined): void {
    this.current?.element.removeAttribute("aria-current");
    this.current = chosen;
    chosen?.element.setAttribute("aria-current", "true");
  }

  private cardOf(item: Item): Card {
    const known = this.cards.get(item.id);
    if (known) return known;
    const actions = new Actions(item, this.context);
    const made = { item, actions, element: card(item, actions, this.onPage) };
    made.element.addEventListener("focusin", () => this.select(made));
    this.cards.set(item.id, made);
    return made;
  }

  private drawFrom(start: number): void {
    this.start = this.end = start;
    const earlier = (): unknown => this.goTo(this.items[start - 1]);
    fill(this.root, start > 0 && button("more", earlier, "Show earlier"), this.more);
    this.extend();
  }

  private extend(): void {
    for (const item of this.items.slice(this.end, this.end + CHUNK)) {
      if (this.end === this.start || item.group !== this.items[this.end - 1].group) {
        const [title, hint] = GROUPS[item.group ?? "rest"];
        this.more.before(h("h2", "", title, " ", h("span", "muted", hint)));
      }
      this.more.before(this.cardOf(item).element);
      this.end++;
    }
    this.more.hidden = this.end === this.items.length;
    // Observing afresh reports again, so drawing goes on until the end is far enough away.
    this.nearEnd.disconnect();
    this.nearEnd.observe(this.more);
  }
}

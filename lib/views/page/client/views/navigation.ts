// Links, and the way back from one: each entry of the browser's history keeps a selection and a spot.
import { membersOf } from "./view.ts";
import { attempt } from "../../../../base/errors.ts";
import { isNamedBy } from "../../../../model/lookup/references.ts";
import { allSubjects, findSubject, type Subject } from "../../../../model/lookup/subjects.ts";
import type { Card } from "../cards/cards.ts";
import type { Contents } from "../contents.ts";
import { addressOf, readAddress, type Selection, UNNARROWED } from "./address.ts";
import { type Controls, leftOutNotice } from "./controls.ts";
import { byId, code } from "../dom.ts";
import type { CardList, Spot } from "./list.ts";
import { callout } from "../cards/parts.ts";

interface Place {
  selection: Selection;
  spot?: Spot;
}

/** Browsers limit how often a page may write to its history. */
const REMEMBER_AFTER_MS = 400;

export class Navigation {
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly contents: Contents,
    private readonly controls: Controls,
    private readonly list: CardList,
  ) {
    history.scrollRestoration = "manual";
    controls.onChoice = () => this.showAddress();
    addEventListener("popstate", ({ state }) => state ? this.returnTo(state) : this.follow());
    addEventListener("click", (event) => this.onClick(event));
    // For a way out that gives no warning, such as an edit of the address.
    for (const name of ["scroll", "input", "keyup", "click"]) {
      addEventListener(name, () => {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.remember(), REMEMBER_AFTER_MS);
      }, { passive: true });
    }
  }

  /** `unfinished` has an open form, where the person may go straight on typing. */
  start(unfinished?: Subject): void {
    const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (load?.type === "back_forward" && history.state) return this.returnTo(history.state);
    this.controls.change({
      ...UNNARROWED,
      view: this.controls.views[0].name,
      reviewer: this.controls.usualReviewer,
    });
    if (location.hash) this.follow();
    // A link that was followed to the page goes before a form that was left open.
    if (unfinished && (load?.type === "reload" || !location.hash)) this.goToForm(unfinished);
  }

  go(hash: string): void {
    this.remember();
    history.pushState(null, "", hash);
    this.follow();
  }

  /** Shows its card, in this list if that has it. */
  reveal({ id }: Subject): Card {
    if (!this.list.includes(id)) this.controls.change({ ...UNNARROWED, ...this.homeOf(id) });
    const card = this.list.goTo(id);
    card.fold(false);
    return this.list.goTo(id);
  }

  goToForm(subject: Subject): void {
    this.reveal(subject).footer!.editor?.focus();
  }

  /** What no list has, a search still finds. */
  private homeOf(id: string): Partial<Selection> {
    for (const { name: view, choices, uncounted } of this.controls.views) {
      const usual = uncounted
        ? []
        : [choices[0], ...choices.filter(({ name }) => name === "all"), ...choices];
      const home = usual.find((choice) => membersOf(choice).some((subject) => subject.id === id));
      if (home) return { view, filter: home.name };
    }
    return { view: this.controls.views[0].name, filter: "all", query: id };
  }

  private onClick(event: MouseEvent): void {
    const hash = (event.target as Element).closest('a[href^="#"]')?.getAttribute("href");
    if (!hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(hash);
  }

  private place(): Place {
    return { selection: this.controls.selection, spot: this.list.spot() };
  }

  private showAddress(): void {
    // A browser that has had enough of these throws, and the next one makes up for it.
    attempt(() => history.replaceState(this.place(), "", addressOf(this.controls.selection)));
  }

  private remember(): void {
    history.replaceState(this.place(), "");
  }

  private returnTo({ selection, spot }: Place): void {
    const isKnown = this.controls.views.some(({ name }) => name === selection.view);
    this.controls.change({ ...selection, ...!isKnown && { view: this.controls.views[0].name } });
    if (spot) this.list.returnTo(spot);
  }

  private follow(): void {
    const { target, selection } = readAddress(location.hash);
    const wanted = target || this.controls.views[0].name;
    if (this.controls.views.some(({ name }) => name === wanted)) {
      this.controls.change({ ...selection, view: wanted });
      this.showAddress();
      return scrollTo(0, 0);
    }
    const { snapshot } = this.contents;
    const exact = findSubject(snapshot, wanted);
    const named = exact
      ? [exact]
      : allSubjects(snapshot).filter((one) => isNamedBy(one, wanted.toLowerCase()));
    if (named.length === 1) this.reveal(named[0]);
    else this.explain(wanted, named.length);
  }

  private explain(wanted: string, matches: number): void {
    this.controls.change({});
    const why = matches > 1 ? `${matches} decisions or topics start so. Give more of the ID.` : [
      leftOutNotice(this.contents) || "It may be on another branch, or newer than the page.",
      [" ", code(`decisionctl show ${wanted}`), " looks it up."],
    ];
    const lead = matches > 1 ? `#${wanted} is ambiguous.` : `#${wanted} is not on this page.`;
    byId("remarks").replaceChildren(Object.assign(callout("warn", lead, why), { role: "alert" }));
    scrollTo(0, 0);
    this.list.select(undefined);
  }
}

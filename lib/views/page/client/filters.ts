// The toolbar, the search box and the two menus, which together choose what the list shows.
import { plural } from "../../../base/text.ts";
import { FILTERS, type Item } from "../data.ts";
import { button, byId, type Child, h } from "./dom.ts";
import type { CardList } from "./list.ts";
import { matching } from "./search.ts";

function menu(name: "agent" | "run", items: Item[]): HTMLSelectElement {
  const select = byId<HTMLSelectElement>(name);
  for (const value of [...new Set(items.map((item) => item[name]))].sort()) {
    select.add(new Option(value, value));
  }
  return select;
}

function emptyState(title: string, ...children: Child[]): HTMLElement {
  return h("div", "empty", h("h2", "", title), children);
}

export class Filters {
  readonly buttons = [...byId("filters").querySelectorAll("button")];
  readonly search = byId<HTMLInputElement>("search");
  private readonly agent: HTMLSelectElement;
  private readonly run: HTMLSelectElement;
  private selected = FILTERS[0].name;

  constructor(private readonly items: Item[], private readonly list: CardList) {
    this.agent = menu("agent", items);
    this.run = menu("run", items);
    for (const control of [this.search, this.agent, this.run]) control.oninput = () => this.apply();
    this.buttons.forEach((pressed, index) => {
      pressed.onclick = () => this.apply(pressed.dataset.filter);
      pressed.onkeydown = ({ key }) => {
        const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
        if (step) this.buttons.at((index + step) % this.buttons.length)!.focus();
      };
    });
    this.apply();
  }

  /** Drops the search and the menus' choices, and selects that filter. */
  reset(name: string): void {
    for (const control of [this.search, this.agent, this.run]) control.value = "";
    this.apply(name);
  }

  private apply(name = this.selected): void {
    this.selected = name;
    const [agent, run] = [this.agent.value, this.run.value];
    const narrowed = matching(this.items, this.search.value)
      .filter((item) => (!agent || item.agent === agent) && (!run || item.run === run));
    const passing = (filter: string | undefined): Item[] =>
      narrowed.filter(FILTERS.find((known) => known.name === filter)!.test);
    for (const each of this.buttons) {
      each.setAttribute("aria-pressed", String(each.dataset.filter === name));
      each.querySelector(".count")!.textContent = String(passing(each.dataset.filter).length);
    }
    const shown = passing(name);
    byId("shown").textContent = plural(shown.length, "decision");
    this.list.show(shown, () => this.whyEmpty(narrowed.length));
  }

  private whyEmpty(elsewhere: number): Child {
    if (this.items.length === 0) {
      return emptyState(
        "No active decisions",
        h("p", "muted", "Agents add them with ", h("code", "", "decisionctl record"), "."),
        h("p", "muted", h("code", "", "decisionctl generate --all"), " includes the archive."),
      );
    }
    if (elsewhere === 0) {
      return emptyState("No decision matches", button("", () => this.reset("all"), "Show all"));
    }
    const clear = this.selected === FILTERS[0].name && elsewhere === this.items.length;
    return emptyState(
      clear ? "Nothing is waiting for you" : "Nothing under this filter",
      button("", () => this.apply("all"), `Show ${plural(elsewhere, "other decision")}`),
    );
  }
}

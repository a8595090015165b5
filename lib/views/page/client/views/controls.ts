// The views, the toolbar, the search box and the menus, which together choose what the list shows.
import { plural } from "../../../../base/text.ts";
import { isOpen } from "../../../../model/decision.ts";
import { isDecision, type Subject } from "../../../../model/lookup/subjects.ts";
import { type Contents, repositoryFolder } from "../contents.ts";
import { MOST_DECISIONS } from "../../data.ts";
import { type Selection, UNNARROWED } from "./address.ts";
import { afterPaint, button, byId, type Child, code, fill, h } from "../dom.ts";
import { find, type Found } from "./finding.ts";
import type { CardList } from "./list.ts";
import { Stored } from "../stored.ts";
import { type Choice, membersOf, type View } from "./view.ts";
import { showWritten } from "./written.ts";

function menu(name: "agent" | "run", { snapshot }: Contents): HTMLSelectElement {
  const select = byId<HTMLSelectElement>(name);
  // With thousands of runs, the options would hold up the first paint.
  afterPaint(() => {
    const values = new Set(Array.from(snapshot.decisions.values(), ({ record }) => record[name]));
    values.delete(select.value);
    select.append(...[...values].sort().map((value) => new Option(value, value)));
  });
  return select;
}

/** An address may name what the menu does not have, or does not have yet. */
function setMenu(select: HTMLSelectElement, value: string): void {
  select.value = value;
  if (select.value !== value) select.append(new Option(value, value, false, true));
}

/** The menu is on the page only if there is a policy of reviewers. */
function reviewerMenu({ data }: Contents): HTMLSelectElement {
  const names = Object.keys(data.reviewers?.owners ?? {}).sort();
  const select = h("select", { id: "reviewer", ariaLabel: "Reviewer" });
  select.append(
    new Option("All reviewers", ""),
    ...names.map((name) => new Option(`For ${name}`, name)),
  );
  if (names.length > 0) byId("agent").before(select);
  return select;
}

export function leftOutNotice({ data: { leftOut } }: Contents): Child {
  return leftOut > 0 && [
    `This page has room for ${MOST_DECISIONS.toLocaleString("en")} decisions. It leaves out ` +
    `${plural(leftOut, "archived one")}, the oldest routine ones first, and none that binds. `,
    code("decisionctl generate --all"),
    " adds them, and ",
    code("decisionctl search"),
    " reads them.",
  ];
}

export class Controls {
  readonly search = byId<HTMLInputElement>("search");
  selection!: Selection;
  /** Hears of each change that the person makes with these controls. */
  onChoice?: () => void;
  private readonly toolbar = byId("filters");
  private readonly agent: HTMLSelectElement;
  private readonly run: HTMLSelectElement;
  private readonly reviewer: HTMLSelectElement;
  private readonly stored = new Stored<{ name: string }>("reviewer");
  private found?: { query: string; result: Found };
  /** The filter that a search took the place of, to come back when the box is empty again. */
  private beforeSearch?: string;

  constructor(
    readonly views: View[],
    private readonly contents: Contents,
    private readonly list: CardList,
  ) {
    this.agent = menu("agent", contents);
    this.run = menu("run", contents);
    this.reviewer = reviewerMenu(contents);
    this.reviewer.oninput = () => {
      this.stored.write({ name: this.reviewer.value });
      this.choose({ reviewer: this.reviewer.value });
    };
    this.agent.oninput = () => this.choose({ agent: this.agent.value });
    this.run.oninput = () => this.choose({ run: this.run.value });
    this.search.oninput = () => this.changeQuery(this.search.value);
    this.toolbar.onkeydown = ({ key, target }) => {
      const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
      const at = this.buttons.indexOf(target as HTMLButtonElement);
      if (step) this.buttons.at((at + step) % this.buttons.length)!.focus();
    };
    fill(
      byId("views"),
      views.map(({ name, label }) => h("a", { href: `#${name}` }, label, " ", h("span", "count"))),
    );
    afterPaint(() => this.drawCounts());
  }

  drawCounts(): void {
    byId("views").querySelectorAll(".count")
      .forEach((count, at) => fill(count, String(this.views[at].count?.() || "")));
  }

  get buttons(): HTMLButtonElement[] {
    return [...this.toolbar.querySelectorAll("button")];
  }

  /** The reviewer who was last chosen in this browser, if the policy still has them. */
  get usualReviewer(): string {
    const { name = "" } = this.stored.read();
    return Object.hasOwn(this.contents.data.reviewers?.owners ?? {}, name) ? name : "";
  }

  change(changes: Partial<Selection>): void {
    const isNewView = changes.view !== undefined && changes.view !== this.selection?.view;
    const selection = this.selection = {
      ...this.selection,
      ...isNewView && { filter: undefined },
      ...changes,
    };
    const view = this.views.find(({ name }) => name === selection.view)!;
    const found = this.find(selection.query.trim());
    const named = (wanted?: string): Choice | undefined =>
      view.choices.find(({ name }) => name === wanted);
    const chosen = named(selection.filter) ?? (found && named("all")) ?? view.choices[0];
    selection.filter = chosen.name;
    if (isNewView) this.drawToolbar(view);
    for (const name of ["agent", "run", "reviewer"] as const) setMenu(this[name], selection[name]);
    this.reviewer.disabled = !this.isQueueView;
    this.search.value = selection.query;

    const rows = chosen.rows(found).filter(({ subject }) => this.isShown(subject));
    const isNarrowed = !!(found || selection.agent || selection.run);
    const countOf = (choice: Choice): number => {
      const members = membersOf(choice, found);
      return (isNarrowed || selection.reviewer
        ? members.filter((one) => this.isShown(one))
        : members).length;
    };
    this.buttons.forEach((each, index) => {
      const choice = view.choices[index];
      each.setAttribute("aria-pressed", String(choice === chosen));
      if (view.uncounted) return;
      each.lastElementChild!.textContent = String(
        choice === chosen ? rows.length : countOf(choice),
      );
    });
    // On a phone the toolbar is one row that scrolls.
    const pressed = this.buttons[view.choices.indexOf(chosen)];
    if (chosen !== view.choices[0]) this.toolbar.scrollLeft = pressed.offsetLeft - innerWidth / 3;
    byId("shown").textContent = found
      ? plural(rows.length, "match", "matches")
      : `${rows.length} shown`;
    const remarks = [
      ...found?.remarks ?? [],
      chosen.remark,
      (found || chosen.isPartial) && leftOutNotice(this.contents),
    ];
    fill(byId("remarks"), remarks.map((remark) => remark && h("p", "muted", remark)));
    this.list.show({
      rows,
      whenEmpty: () => this.whyEmpty(chosen, found),
      spans: found?.spans,
      onSeen: isNarrowed ? undefined : chosen.onSeen,
    });
    showWritten(view.name, selection.query.trim(), found);
  }

  private choose(changes: Partial<Selection>): void {
    this.change(changes);
    this.onChoice?.();
  }

  private get isQueueView(): boolean {
    return this.selection.view === this.views[0].name && !this.selection.query.trim();
  }

  /** The one place that says whether the menus let a row through. */
  private isShown(subject: Subject): boolean {
    const { agent, run, reviewer } = this.selection;
    // What binds is the same for every reviewer, so only the queue is narrowed.
    const isOthers = reviewer && isDecision(subject) && isOpen(subject) &&
      !this.contents.isFor(reviewer, subject);
    if (isOthers && this.isQueueView) return false;
    if (!agent && !run) return true;
    return isDecision(subject) && (!agent || subject.record.agent === agent) &&
      (!run || subject.record.run === run);
  }

  /** A search starts from everything, since what is looked for is seldom in the queue. */
  private changeQuery(query: string): void {
    const { query: before, filter, view } = this.selection;
    if (view !== this.views[0].name || !before.trim() === !query.trim()) {
      return this.choose({ query });
    }
    if (!query.trim()) return this.choose({ query, filter: this.beforeSearch });
    this.beforeSearch = filter;
    this.choose({ query, filter: "all" });
  }

  private find(query: string): Found | undefined {
    if (!query) return undefined;
    if (this.found?.query !== query) {
      this.found = { query, result: find(query, this.contents.snapshot, repositoryFolder()) };
    }
    return this.found.result;
  }

  private drawToolbar(view: View): void {
    for (const link of byId("views").querySelectorAll("a")) {
      link.ariaCurrent = link.hash === `#${view.name}` ? "page" : null;
    }
    this.toolbar.ariaLabel = view.toolbar;
    fill(
      this.toolbar,
      view.choices.map(({ name, label }) => {
        const made = button(
          "",
          () => this.choose({ filter: name }),
          label,
          !view.uncounted && [" ", h("span", "count")],
        );
        made.dataset.filter = name;
        return made;
      }),
    );
  }

  private whyEmpty({ whenEmpty }: Choice, found: Found | undefined): Child {
    const { query, agent, run, reviewer, view, filter } = this.selection;
    const everywhere = { ...UNNARROWED, view: this.views[0].name, filter: "all" };
    const empty = (title: string, ...ways: Child[]): Child =>
      h("div", "empty", h("h2", "", title), ways);
    if (found || agent || run) {
      const elsewhere = view === everywhere.view && filter === "all" ? 0 : found?.matches.length;
      return empty(
        found?.paths?.rules.length === 0
          ? `No rule binds ${found.paths.names}`
          : "Nothing here matches",
        !!elsewhere &&
          button(
            "",
            () => this.choose({ ...everywhere, query }),
            `Show ${plural(elsewhere, "other match", "other matches")}`,
          ),
        button("", () => this.choose(UNNARROWED), "Clear the search"),
      );
    }
    if (reviewer && this.isQueueView) {
      const showAll = button("", () => this.choose({ reviewer: "" }), "Show all reviewers");
      return empty(`Nothing here is for ${reviewer}`, showAll);
    }
    if (this.contents.snapshot.decisions.size === 0) {
      return empty(
        "No decisions yet",
        h("p", "muted", "Agents add them with ", code("decisionctl record"), "."),
      );
    }
    const link = (href: string, text: string): Child => h("a", { href }, text);
    return empty(
      whenEmpty ?? "Nothing under this filter",
      view === everywhere.view &&
        h("p", "ways", link("#rules", "See what binds"), link("#rules/recent", "Recent verdicts")),
    );
  }
}

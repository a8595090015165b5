// The tray as it is shown: progress, the verdicts so far, and what they will do.
import { plural } from "../../../../base/text.ts";
import type { Staged } from "../../../../model/verdicts/sitting/mod.ts";
import { fateText, wordsFor } from "../../../shared/staged.ts";
import { localDay } from "../time.ts";
import { isOpen } from "../../../../model/decision.ts";
import { select } from "../../../../model/snapshot.ts";
import type { Desk } from "../desk.ts";
import { button, type Child, fill, h, keyHint } from "../dom.ts";
import { trayEffects } from "../cards/effects.ts";
import { handover } from "./handover.ts";
import type { Navigation } from "../views/navigation.ts";
import { badge, callout } from "../cards/parts.ts";
import type { Tray } from "./mod.ts";

function entryRow(staged: Staged, desk: Desk): HTMLElement {
  const { id, note, narrowed, fate } = staged;
  const { name, tone, title } = wordsFor(staged, desk.contents.snapshot);
  const remove = button("quiet", () => desk.takeOut(staged), "×");
  remove.ariaLabel = `Take out of the tray: ${title}`;
  const doubt = fateText(fate, localDay);
  const words = note ?? narrowed?.constraint;
  return h(
    "li",
    "",
    badge(doubt ? "plain" : tone, name),
    h("a", { href: `#${id}`, title, dir: "auto" }, title),
    remove,
    words && h("span", { className: "note", title: words, dir: "auto" }, words),
    doubt && h("small", "", doubt),
  );
}

/** Counts the decisions that would leave the queue. An acknowledged rival stays in it. */
function progress(tray: Tray, open: number): Child {
  const { settled } = tray.outlook.consequences;
  const leftOut = tray.staged().filter(({ fate }) => fate.is !== "ready").length;
  return [
    leftOut > 0 && badge("warn", `${leftOut} left out`),
    open > 0 && [
      h("span", "muted", `settles ${settled.size} of ${open}`),
      h("progress", {
        max: open,
        value: settled.size,
        ariaLabel: "Open items that the tray settles",
      }),
    ],
  ];
}

/** What the tray says will follow holds once each verdict counts. */
function othersNeeded({ tray, contents }: Desk): Child {
  const count = tray.outlook.verdicts
    .filter(({ id, verdict }) =>
      contents.needsSeveral(contents.snapshot.decisions.get(id)!, verdict)
    ).length;
  return count > 0 && callout(
    "warn",
    `${plural(count, "verdict needs", "verdicts need")} a reviewer from each of several areas.`,
    "Until all have signed, there is no effect.",
  );
}

function receipt({ recorded, by }: Tray): Child {
  const names = [...new Set(recorded.map(({ by }) => by))].join(", ");
  return recorded.length > 0 && callout(
    "good",
    "Recorded:",
    `${plural(recorded.length, "verdict")} by ${names}. `,
    !by.trim() && "The tray has no name: if that is not you, they ruled the same way first. ",
    h("a", { href: "#rules/recent" }, "Recent verdicts"),
  );
}

export function trayPanel(desk: Desk, navigation: Navigation, showHelp: () => void): HTMLElement {
  const { tray, contents } = desk;
  const open = select(contents.snapshot, isOpen).length;
  const status = h("div", { className: "tray-status", role: "status" });
  const entries = h("ul", { className: "entries", ariaLabel: "Verdicts in the tray" });
  const effects = h("section", { id: "consequences", ariaLabel: "What these verdicts will do" });
  const hint = h("p", "muted", "Your verdicts collect here, and become one command to paste.");
  const warning = h(
    "p",
    "callout warn",
    "This browser refuses storage: a reload empties the tray.",
  );
  const clear = button("quiet", () => desk.emptyTray(), "Empty the tray");
  const toggle = button("tray-toggle", () => {
    toggle.ariaExpanded = String(panel.classList.toggle("expanded"));
  }, "Verdicts");
  toggle.ariaExpanded = "false";
  const footer = h("div", "tray-footer", button("quiet", showHelp, "Help", keyHint("?")), clear);
  const panel = h(
    "aside",
    { id: "tray", ariaLabel: "Tray" },
    h("div", "tray-head", status, toggle),
    h(
      "div",
      "tray-body",
      warning,
      receipt(tray),
      hint,
      entries,
      effects,
      handover(desk, navigation),
      footer,
    ),
  );

  const draw = (): void => {
    // What needs the person's eye comes first, and then the latest.
    const isReady = ({ fate }: Staged): number => Number(fate.is === "ready");
    const staged = tray.staged().toReversed().sort((a, b) => isReady(a) - isReady(b));
    fill(status, h("h2", "", "Tray"), progress(tray, open));
    fill(entries, staged.map((entry) => entryRow(entry, desk)));
    fill(effects, othersNeeded(desk), trayEffects(tray.outlook.consequences, contents));
    warning.hidden = tray.durable;
    hint.hidden = staged.length > 0;
    effects.hidden = effects.childElementCount === 0;
    entries.hidden = clear.hidden = staged.length === 0;
  };
  tray.onChange(draw);
  draw();
  return panel;
}

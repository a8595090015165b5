// What verdicts will do, on a card and in the tray.
import type { Consequences } from "../../../../model/verdicts/consequences.ts";
import { type Effect, effectsOf } from "../../../shared/consequences.ts";
import type { Contents } from "../contents.ts";
import { type Child, h } from "../dom.ts";

const SHOWN = { card: 3, tray: 20 };

function lineList({ lines }: Effect, limit: number, { snapshot }: Contents): HTMLElement {
  const items = lines.slice(0, limit).map(({ decision: { id }, text, remark }) => {
    const name = snapshot.decisions.has(id) ? h("a", { href: `#${id}` }, text) : text;
    return h("li", "", h("bdi", "", name), remark && h("span", "muted", ` (${remark})`));
  });
  return h(
    "ul",
    "",
    items,
    lines.length > limit && h("li", "muted", `and ${lines.length - limit} more`),
  );
}

/** Beside one verdict, where it goes without saying that a signature signs. */
export function cardEffects(effects: Effect[], contents: Contents): Child {
  return effects.length > 0 && h(
    "div",
    "effects",
    effects.map((
      effect,
    ) => [h("strong", effect.tone, effect.heading), lineList(effect, SHOWN.card, contents)]),
  );
}

export function trayEffects(consequences: Consequences, contents: Contents): Child {
  return effectsOf(consequences).map((effect) => {
    const isExpected = effect.lines[0].decision === consequences.confirmed[0] &&
      effect.tone === "good";
    const summary = h(
      "summary",
      "",
      h("strong", effect.tone, effect.heading),
      ` ${effect.lines.length}`,
    );
    return h("details", { open: !isExpected }, summary, lineList(effect, SHOWN.tray, contents));
  });
}

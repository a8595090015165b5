// The list that a person confirms at the end of a review: every verdict, and what they will do.
import { plural } from "../../base/text.ts";
import { shortId } from "../../model/lookup/references.ts";
import { type Given, isReady, type Sitting } from "../../model/verdicts/sitting/mod.ts";
import { changesOf } from "../shared/consequences.ts";
import { inline } from "../shared/escape.ts";
import { fateText, wordsFor } from "../shared/staged.ts";
import { effectLines } from "./choices.ts";
import type { Screen } from "./sheet.ts";

const NAME_WIDTH = 6;

export function sittingLines(sitting: Sitting, screen: Screen): string[] {
  const { style } = screen;
  const { verdicts, consequences } = sitting.outlook;
  function linesOf(given: Given, doubt?: string): string[] {
    const { name, title } = wordsFor(given, sitting.snapshot);
    const { id, note, narrowed } = given;
    const rule = narrowed &&
      `As: ${narrowed.constraint} (${narrowed.scope?.join(", ") || "everywhere"})`;
    return [
      `  ${style.bold(name.padEnd(NAME_WIDTH))} ${shortId(id)}  ${inline(title)}`,
      ...[rule, note, doubt].flatMap((text) => text ? `         ${inline(text)}` : []),
    ];
  }
  const part = (heading: string, items: string[][]): string[] =>
    items.length > 0 ? [style.bold(heading), ...items.flat()] : [];
  const ready = sitting.staged().filter(isReady);
  // A choice rejects the rivals that have no verdict of their own.
  const own = new Set(ready.map(({ id }) => id));
  const given = [...ready, ...verdicts.filter(({ id }) => !own.has(id))];
  return [
    ...part(
      `${plural(given.length, "verdict")}, not recorded yet`,
      given.map((one) => linesOf(one)),
    ),
    ...part(
      "Left out",
      sitting.staged().filter((one) => !isReady(one)).map((one) =>
        linesOf(one, fateText(one.fate))
      ),
    ),
    ...effectLines(changesOf(consequences), screen, Infinity),
  ];
}

// The rules that are written in instruction files, below the cards. No verdict can be given on one.
import { plural } from "../../../../base/text.ts";
import { shortId } from "../../../../model/lookup/references.ts";
import { searchWritten } from "../../../../model/search/written.ts";
import { distinct, placeOf, type WrittenRule } from "../../../../model/written/rule.ts";
import { isWrittenFor } from "../../../../model/written/scope.ts";
import { reachLabel, WRITTEN_LABEL } from "../../../shared/written.ts";
import { byId, type Child, code, fill, h } from "../dom.ts";
import type { Found } from "./finding.ts";
import { once } from "./view.ts";

const MATCHES_SHOWN = 30;

const written = once((): WrittenRule[] => JSON.parse(byId("written-rules").textContent!));

function listOf(rules: readonly WrittenRule[]): HTMLElement {
  return h(
    "ul",
    "",
    rules.map((rule) =>
      h(
        "li",
        "",
        code(placeOf(rule)),
        " ",
        rule.text,
        " ",
        h("span", "muted", `(${reachLabel(rule)})`),
        rule.adopted_as &&
          [" ", h("a", { href: `#${rule.adopted_as}` }, `adopted as ${shortId(rule.adopted_as)}`)],
      )
    ),
  );
}

/** A repository may have thousands, so a file's rules are drawn when it is opened. */
function byFile(rules: readonly WrittenRule[], isOpen: (rule: WrittenRule) => boolean): Child {
  return [...Map.groupBy(rules, ({ file }) => file)].map(([file, own]) => {
    const details = h(
      "details",
      { open: own.some(isOpen) },
      h("summary", "", `${file} (${plural(own.length, "rule")})`),
    );
    const draw = (): unknown =>
      details.open && details.childElementCount === 1 && details.append(listOf(own));
    details.ontoggle = draw;
    draw();
    return details;
  });
}

function contentFor(view: string, query: string, found: Found | undefined): Child {
  if (!found) {
    return view === "rules" && written().length > 0 && byFile(distinct(written()), () => false);
  }
  if (found.paths && !found.paths.isGuess) {
    const { targets } = found.paths;
    const rules = distinct(
      written().filter((rule) => targets.some((path) => isWrittenFor(rule, path))),
    );
    return rules.length > 0 && byFile(rules, ({ scope }) => scope.length > 0);
  }
  const { hits, guesses } = searchWritten(distinct(written()), query);
  // A guess at a slip is for words that nothing has, and a decision may have these.
  if (hits.length === 0 || (guesses.size > 0 && found.matches.length > 0)) return false;
  return [
    listOf(hits.slice(0, MATCHES_SHOWN).map(({ subject }) => subject.rule)),
    hits.length > MATCHES_SHOWN && h("p", "muted", `and ${hits.length - MATCHES_SHOWN} more`),
  ];
}

/** All of them in the view of rules, and in any view those that the search box finds. */
export function showWritten(view: string, query: string, found: Found | undefined): void {
  const content = contentFor(view, query, found);
  fill(
    byId("written"),
    content && [h("h2", "", "Written rules ", h("span", "muted", WRITTEN_LABEL)), content],
  );
}

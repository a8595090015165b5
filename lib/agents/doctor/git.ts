// What git would leave out of a commit, and what it tracks but should not.
import { join, relative } from "../../base/path.ts";
import {
  ACKS,
  ACTIVE,
  ADVISOR_REVIEWS,
  ARCHIVE,
  BRIEFINGS,
  EVENTS,
  LEDGER_TSV,
  LOCAL,
  POLICY,
  REVIEW_PAGE,
  RULINGS,
  SIDECARS,
  SUMMARY,
} from "../../model/layout.ts";
import { readIndex, tracks } from "../../store/git/index_file.ts";
import { ignoreTest } from "../../store/git/tree.ts";
import { checkoutOf, isMainCheckout } from "../../store/git/worktrees.ts";
import type { Ledger, Place } from "../../store/ledger.ts";
import { listInputs } from "../../store/reader.ts";
import { shellWord } from "../../views/shared/escape.ts";
import { type Fault, faultFor } from "./check.ts";

/** Files like those that the ledger will write. */
const FUTURE_INPUTS = [
  ...[ACTIVE, `${ARCHIVE}/YYYY-MM`, EVENTS].map((folder) => `${folder}/run-NEW.jsonl`),
  `${RULINGS}/NEW.jsonl`,
  `${SIDECARS}/NEW.briefings.jsonl`,
  ACKS,
  BRIEFINGS,
  ADVISOR_REVIEWS,
];

/** The `paths` that a commit would leave out. */
export function ignoredByGit(ledger: Place, paths: string[]): string[] {
  const checkout = checkoutOf(ledger);
  if (!checkout) return [];
  const ignores = ignoreTest({ ...ledger, root: checkout.top });
  const index = readIndex(ledger.host.files, checkout) ?? [];
  return [...new Set(paths)].filter((path) => {
    const fromTop = join(relative(checkout.top, ledger.root), path);
    return ignores(fromTop) && !tracks(index, fromTop);
  });
}

export function ignoreRuleAdvice([path = ""]: string[]): string {
  const [top, inner] = path.split("/");
  const example = path.startsWith(`${POLICY}/`)
    ? ` In place of \`${top}/\`, write the two lines \`${top}/*\` and \`!${top}/${inner}/\`.`
    : "";
  return `\`git check-ignore -v ${
    shellWord(path)
  }\` names the rule. Narrow or remove it.${example}`;
}

export function checkGit(ledger: Ledger): Fault[] {
  const checkout = checkoutOf(ledger);
  if (!checkout) return [];
  const fromTop = (path: string): string => join(relative(checkout.top, ledger.root), path);
  const ignores = ignoreTest({ ...ledger, root: checkout.top });
  const index = readIndex(ledger.host.files, checkout);
  const hidden = ignoredByGit(ledger, [...listInputs(ledger), ...FUTURE_INPUTS]);

  // A summary that no rule ignores is tracked on purpose.
  const untracked = [
    LEDGER_TSV,
    REVIEW_PAGE,
    `${LOCAL}/`,
    ...ignores(fromTop(SUMMARY)) ? [SUMMARY] : [],
  ];
  const tracked = untracked.filter((path) => tracks(index ?? [], fromTop(path)));
  return [
    ...faultFor(
      hidden,
      "git ignores ledger files, so they would never reach another checkout",
      ignoreRuleAdvice(hidden),
    ),
    ...faultFor(
      tracked,
      "git tracks generated or local files, which conflict in merges",
      `Run \`git rm -r --cached ${tracked.join(" ")}\`, and commit.`,
    ),
    ...index ? [] : [{
      unverified: true as const,
      message:
        "not checked: whether git tracks generated files. Its index is split or out of reach",
      fix: `\`git ls-files ${untracked.join(" ")}\` must print nothing.`,
    }],
  ];
}

/** What git keeps where it cannot be read. */
export function gitNotes(ledger: Ledger): string[] {
  const checkout = checkoutOf(ledger);
  if (!checkout) return [];
  const ignores = isMainCheckout(checkout) ? "" : " and .git/info/exclude";
  return [
    `not checked: your global ignore file${ignores}. ` +
    `\`git check-ignore -v ${FUTURE_INPUTS.slice(0, 2).join(" ")}\` must print nothing.`,
  ];
}

// Finds a rule whose words ask for what another rule's check forbids. No code can keep both.
import {
  fixedStart,
  inScope,
  isInclusion,
  reachesInto,
  startsEverywhere,
} from "../../base/globs.ts";
import type { Inputs } from "../../check_kinds/definition.ts";
import { ENFORCED } from "../../check_kinds/mod.ts";
import { shortId } from "../../model/lookup/references.ts";
import { hasChecks } from "../../model/rules/checks.ts";
import { type Breach, breachFinder, type CheckedRule } from "../gate/breaches.ts";
import type { Readers } from "../gate/inputs.ts";
import { askedFor } from "../languages/english.ts";

type Scope = readonly string[] | undefined;

export interface Conflict extends Breach {
  /** The rule whose words ask for `phrase`, which a check of `rule` forbids. */
  asker: CheckedRule;
  phrase: string;
}

/** A name, and each module above it. */
function namesOf(phrase: string): string[] {
  const ends = [...phrase.matchAll(/\/|\.|::|$/g)].map(({ index }) => index!);
  return ends.map((end) => phrase.slice(0, end).toLowerCase());
}

/** A sentence names a function, and a pattern often has the bracket of its call. */
const PHRASE_READERS: Partial<Readers<string, Inputs>> = {
  added_lines: (text) => [{ number: 1, text }, { number: 1, text: `${text}()` }],
  code(text): Inputs["code"] {
    const source = `${text}\n${text}()`;
    return { source, text: () => source, placeOf: () => ({ line: 1, texts: [text] }) };
  },
  new_imports: (text) => [{ line: 1, texts: () => [text], names: [text, ...namesOf(text)] }],
  new_dependencies: (text) => [{ line: 1, text, names: [text.toLowerCase()] }],
  command: (text) => [text],
};

/** Leaves out what any word would match, and a forbidden string that is only a part of a word. */
function isNamed({ check, value }: Breach, phrase: string): boolean {
  if (check === "forbid_dependency") return isInclusion(value) && /\w/.test(value);
  if (check !== "forbid") return /[a-z]{2}/i.test(value.replace(/\\.|\[[^\]]*\]/g, " "));
  const [before, after] = `${phrase}()`.split(value);
  return !/\w\w/.test(before.slice(-1) + value[0]) && !/\w\w/.test(value.at(-1) + after[0]);
}

/** Whether the other scope could hold a file of this pattern. In doubt, it could. */
function reaches(pattern: string, scope: Scope): boolean {
  const start = fixedStart(pattern);
  if (start === "" || !scope?.length || inScope(scope, start)) return true;
  const excepted = scope.filter((glob) => !isInclusion(glob)).map((glob) => glob.slice(1));
  return reachesInto(scope, start) && !(excepted.length > 0 && inScope(excepted, `${start}/_`));
}

export function mayOverlap(one: Scope, other: Scope): boolean {
  const meets = (from: Scope, to: Scope): boolean =>
    !from || startsEverywhere(from) ||
    from.filter(isInclusion).some((pattern) => reaches(pattern, to));
  return meets(one, other) && meets(other, one);
}

/** At most one conflict for each pair of rules. */
export function conflictsBetween(
  askers: readonly CheckedRule[],
  checkers: readonly CheckedRule[],
): Conflict[] {
  const checking = checkers.filter(({ attributes }) => hasChecks(attributes));
  if (checking.length === 0) return [];
  let find: ReturnType<typeof breachFinder<CheckedRule, string>> | undefined;
  return askers.flatMap((asker) => {
    const applies = (rule: CheckedRule): boolean =>
      rule.id !== asker.id && mayOverlap(asker.attributes.scope, rule.attributes.scope);
    const found = askedFor(asker.record.constraint ?? "").flatMap((phrase) =>
      (find ??= breachFinder(checking, PHRASE_READERS))(phrase, applies)
        .filter((breach) => isNamed(breach, phrase))
        .map((breach): Conflict => ({ ...breach, asker, phrase }))
    );
    // A rule that forbids the phrase itself, as "Reach pg through src/db" may, does not ask for it.
    const findOwn = found.length > 0 && breachFinder([asker], PHRASE_READERS);
    const asked = found.filter(({ phrase }) =>
      findOwn && !findOwn(phrase, () => true).some((breach) => isNamed(breach, phrase))
    );
    return [...Map.groupBy(asked, ({ rule }) => rule).values()].map(([first]) => first);
  });
}

/** As it is told to whoever reads the rule `readerId`, which is one of the two. */
export function conflictText(
  { asker, phrase, rule, check, value }: Conflict,
  readerId: string,
): string {
  const named = ({ id, record }: CheckedRule): string =>
    `${shortId(id)} ${JSON.stringify(record.constraint)}`;
  const { label, shown } = ENFORCED[check].words;
  const forbids = `${label.toLowerCase()} ${shown(value)}`;
  const wanted = JSON.stringify(phrase);
  return asker.id === readerId
    ? `this rule seems to ask for ${wanted}, but ${named(rule)} ${forbids}`
    : `this rule ${forbids}, but ${named(asker)} seems to ask for ${wanted}`;
}

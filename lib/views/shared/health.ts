// The words for a rule's health, on cards, in `show` and in `lint`.
import { plural } from "../../base/text.ts";
import { CHECKS, isEnforcedKind } from "../../check_kinds/mod.ts";
import type { Coverage } from "../../checks/gate/tree.ts";
import type { Concern, RuleHealth, RuleUse } from "../../checks/lint/health.ts";
import type { Decision } from "../../model/decision.ts";
import { shortId } from "../../model/lookup/references.ts";
import { listChecks, takesPatterns } from "../../model/rules/checks.ts";
import { type Fact, reachOf } from "./facts.ts";

export const CONCERNS: Record<Concern, { label: string; advice: string }> = {
  never_met: {
    label: "Never met",
    advice: "no agent was told it in 30 days or more: mend its scope, or retire it",
  },
  often_broken: {
    label: "Often broken",
    advice: "its words may be unclear, or its check too wide",
  },
  often_waived: { label: "Often waived", advice: "its scope may be too wide" },
};

function coverageText({ files, lines, first, partial, hasWholeFiles }: Coverage): string {
  if (files === 0) return "no file in this checkout";
  const covered = `${plural(files, "file")} in this checkout`;
  if (lines === undefined) return covered;
  const unit = hasWholeFiles ? "place" : "line";
  const count = lines === 0 ? "no line breaks" : plural(lines, `${unit} breaks`, `${unit}s break`);
  const broken = `${count} it today${first ? `, first ${first}` : ""}`;
  return partial
    ? `${covered}, too many to read here (\`decisionctl check --all\` does); in those read, ${broken}`
    : `${covered}; ${broken}`;
}

/** What the counts cover. */
export function countedText({ since, all_worktrees }: RuleUse): string {
  const reach = all_worktrees ? "" : ", without the worktrees that are out of reach";
  return (since ? `counted on this machine since ${since}` : "nothing counted here yet") + reach;
}

/** Such as "told 12 times, 1 refusal, 3 breaches today, 0 waivers". */
export function countsText({ use, coverage, waivers = 0 }: RuleHealth): string {
  const breaches = coverage?.lines !== undefined &&
    `${coverage.partial ? "at least " : ""}${plural(coverage.lines, "breach", "breaches")} today`;
  return [
    use?.since && `told ${plural(use.told, "time")}, ${plural(use.refused, "refusal")}`,
    breaches,
    plural(waivers, "waiver"),
  ].filter(Boolean).join(", ");
}

export function healthFacts(health: RuleHealth = {}): Fact[] {
  const { coverage, warnings = [], use, concerns = [] } = health;
  const counts = use && `${countsText({ ...health, coverage: undefined })} (${countedText(use)})`;
  const facts: Fact[] = [
    ["Warning", warnings],
    ["In the code", coverage ? [coverageText(coverage)] : []],
    ["In use", counts ? [counts] : []],
    ...concerns.map((name): Fact => [CONCERNS[name].label, [CONCERNS[name].advice]]),
  ];
  return facts.filter(([, values]) => values.length > 0);
}

/** As `reachOf`, for a card: examples that were seen to hold take the place of their patterns. */
export function cardReachOf(
  decision: Decision,
  { illustrated = [] }: RuleHealth = {},
  today?: string,
): Fact[] {
  const labels = listChecks(decision.attributes)
    .filter(([kind]) => takesPatterns(kind) && isEnforcedKind(kind))
    .map(([kind]) => CHECKS[kind].words.label);
  const standIn = `as in the examples (decisionctl show ${shortId(decision.id)} has the pattern)`;
  return reachOf(decision, today).map(([label, values]) => [
    label,
    labels.includes(label)
      ? [...new Set(values.map((value) => illustrated.includes(value) ? standIn : value))]
      : values,
  ]);
}

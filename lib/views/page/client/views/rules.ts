// All that binds, wherever it is stored, and the verdicts that a person may want to take back.
import { type Decision, isLive, isStandingRule, newestFirst } from "../../../../model/decision.ts";
import { isDue } from "../../../../model/rules/due.ts";
import { isOpenRejection } from "../../../../model/verdicts/rejections.ts";
import { select } from "../../../../model/snapshot.ts";
import { isDecision, type Subject } from "../../../../model/lookup/subjects.ts";
import { CONCERNS, countedText, countsText } from "../../../shared/health.ts";
import { recentlyRuled } from "../../data.ts";
import type { Contents } from "../contents.ts";
import type { Found } from "./finding.ts";
import type { Group, Row } from "./list.ts";
import { today } from "../time.ts";
import { among, type Choice, once, rowsOf, type View } from "./view.ts";

export function bindingRows({ names, rules }: NonNullable<Found["paths"]>): Row[] {
  return rowsOf(rules, {
    title: `Rules that bind ${names}`,
    hint: "scoped ones first",
    look: "folded",
  });
}

const EVERYWHERE: Group = { title: "Everywhere", hint: "newest first", look: "folded" };
const SCOPED: Group = { title: "On some paths", hint: "newest first", look: "folded" };
const MATCHING: Group = { title: "Matching rules", hint: "best first", look: "folded" };

function isScoped(subject: Subject): boolean {
  return isDecision(subject) && !!subject.attributes.scope?.length;
}

function bindingChoice(rules: () => Decision[]): Choice {
  const rows = (found: Found | undefined): Row[] => {
    if (found) {
      if (found.paths && !found.paths.isGuess) return bindingRows(found.paths);
      const matches = new Set(found.matches);
      return [
        ...rowsOf(among(rules(), found).filter((rule) => matches.has(rule)), MATCHING),
        ...found.paths
          ? bindingRows(found.paths).filter(({ subject }) => !matches.has(subject))
          : [],
      ];
    }
    return [
      ...rowsOf(rules().filter((rule) => !isScoped(rule)), EVERYWHERE),
      ...rowsOf(rules().filter(isScoped), SCOPED),
    ];
  };
  return {
    name: "binding",
    label: "Binding now",
    rows,
    whenEmpty: "No rule binds yet",
  };
}

function choice(name: string, members: () => Decision[], group: Group, whenEmpty: string): Choice {
  return {
    name,
    label: group.title,
    rows: (found) => rowsOf(among(members(), found), group),
    whenEmpty,
    isPartial: name === "recent",
  };
}

/** Rules that need a look come first, and then the busiest. */
function healthChoice(rules: () => Decision[], health: Contents["health"]): Choice {
  const use = Object.values(health).find((one) => one?.use)?.use;
  const groups = new Map<string | undefined, Group>(
    Object.entries(CONCERNS).map(([name, { label, advice }]) => [
      name,
      { title: label, hint: advice, look: "folded" },
    ]),
  ).set(undefined, { title: "No concern", hint: "most often told first", look: "folded" });
  const told = ({ id }: Decision): number => health[id]?.use?.told ?? 0;
  function rows(found: Found | undefined): Row[] {
    const counted = among(rules(), found).filter(({ id }) => health[id]?.use)
      .sort((a, b) => told(b) - told(a));
    return [...groups].flatMap(([concern, group]) =>
      counted.filter(({ id }) => health[id]!.concerns![0] === concern)
        .map((subject) => ({ subject, group, remark: countsText(health[subject.id]!) }))
    );
  }
  return {
    name: "health",
    label: "Health",
    rows,
    remark: use && `Use by agents: ${countedText(use)}.`,
    whenEmpty: use ? undefined : "Run decisionctl generate --health to put the counts on this page",
  };
}

export function rulesView({ snapshot, health }: Contents): View {
  const those = (test: (decision: Decision) => boolean): () => Decision[] =>
    once(() => select(snapshot, test).sort(newestFirst));
  const choices = [
    bindingChoice(those(isStandingRule)),
    choice("recent", once(() => recentlyRuled(snapshot)), {
      title: "Recent verdicts",
      hint: "latest first; Reopen takes one back",
      look: "brief",
    }, "No verdict has been given"),
    choice("rejected", those(isOpenRejection), {
      title: "Awaiting undo",
      hint: "rejected; agents are told so until a later record deals with it",
      look: "brief",
    }, "No rejection awaits an undo"),
    choice("due", those((decision) => isDue(decision, today())), {
      title: "Review overdue",
      hint: "its review date has passed",
      look: "brief",
    }, "No review is overdue"),
    choice("waivers", those((decision) => decision.role === "waiver" && isLive(decision)), {
      title: "Waivers",
      hint: "each counts once it is acknowledged",
      look: "folded",
    }, "No rule is waived"),
    healthChoice(those(isStandingRule), health),
  ];
  const count = (): number => select(snapshot, isStandingRule).length;
  return { name: "rules", label: "Rules", count, toolbar: "Rule filters", choices };
}

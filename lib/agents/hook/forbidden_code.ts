// Refuses an edit that the gate would fail, before it is made.
import { inScope } from "../../base/globs.ts";
import { dirname } from "../../base/path.ts";
import { formatDay } from "../../base/text.ts";
import { breachesOfEdit, breachText, pathBreachFinder } from "../../checks/gate/breaches.ts";
import { checksHoldHere } from "../../model/rules/enforcement.ts";
import { CONTENT_READERS, contentReaders } from "../../checks/gate/inputs.ts";
import { hasChecks, hasChecksOn } from "../../model/rules/checks.ts";
import { readAgentView } from "../../store/cache/agent_view.ts";
import { workingText } from "../../store/files/changed_files.ts";
import { trackedPaths } from "../../store/git/tracked.ts";
import { ignoreTest } from "../../store/git/tree.ts";
import { locate, pathIn, type Place } from "../../store/ledger.ts";
import { type Breached, codeRefusal, type Refusal } from "../../views/agent/refusals.ts";
import type { HookEvent } from "./event.ts";
import type { FilesAbroad } from "./other_worktrees.ts";
import { outcomeOf } from "./proposals.ts";
import type { Workplace } from "./workplace.ts";

/** A change to one file, by its path from the top of its checkout. */
export interface JudgedEdit {
  path: string;
  isNew: boolean;
  /** The branch of the other worktree that holds the file. */
  branch?: string;
  /** It is asked only if some rule has checks there. */
  outcome(): ReturnType<typeof outcomeOf>;
}

function isAbsent({ host: { files } }: Place, absolute: string | undefined): boolean {
  return !!absolute && files.allowed("read", absolute) && !files.stat(absolute);
}

/** No diff of this checkout shows an untracked file that git ignores, or one of a checkout inside it. */
function reachesGate(place: Place, path: string): boolean {
  const top = locate(place.host, { cwd: dirname(pathIn(place, path)) });
  return top === place.root && (!ignoreTest(place)(path) || !!trackedPaths(place)?.includes(path));
}

export async function breachesIn(
  place: Place,
  edits: readonly JudgedEdit[],
): Promise<(Breached & { path: string })[]> {
  if (edits.length === 0) return [];
  const view = await readAgentView(place, {
    scopes: (scope, kinds) => kinds.length > 0 && edits.some(({ path }) => inScope(scope, path)),
  });
  const checking = [...view.rules, ...view.keepingChecks]
    .filter(({ attributes }) => hasChecks(attributes));
  if (checking.length === 0) return [];
  const today = formatDay(place.host.now());
  const readers = checking.some(({ attributes }) => hasChecksOn("new_imports", attributes))
    ? contentReaders((await import("../../ledger/gate/project.ts")).projectAt(place))
    : CONTENT_READERS;
  return edits.flatMap(({ path, isNew, branch, outcome }) => {
    const rules = checking.filter((rule) => checksHoldHere(rule) || rule.elsewhere === branch);
    const texts = outcome();
    const breaches = pathBreachFinder(rules, today)({ path, isNew }).concat(
      texts
        ? breachesOfEdit(rules, path, texts.before, texts.after, today, texts.isPartial, readers)
        : [],
    );
    if (breaches.length === 0 || !reachesGate(place, path)) return [];
    return breaches.map((breach) => ({
      path,
      rule: breach.rule,
      sentence: `${breach.line ? "Code added to" : "The file"} ${path} ${breachText(breach)}.`,
    }));
  });
}

export async function forbiddenCode(
  { place, inside }: Workplace,
  { proposals }: HookEvent,
  abroad: FilesAbroad,
): Promise<Refusal | undefined> {
  function reachedAs(path: string): string | undefined {
    const inner = inside(path);
    return abroad.has(path) ? path : inner && pathIn(place, inner);
  }
  const isHidden = (path: string): boolean =>
    !abroad.has(path) && !!inside(path) && !place.host.files.allowed("read", reachedAs(path)!);
  // From a subfolder or a submodule, the permissions show git's data and not the file itself.
  const committed = proposals.some(({ from }) => isHidden(from)) &&
    (await import("../../store/git/committed_text.ts")).committedText(place);
  function currentText(path: string): string | undefined {
    const absolute = reachedAs(path);
    if (!committed || !isHidden(path)) return absolute && workingText(place, absolute);
    const text = committed(inside(path)!);
    return text === null ? "" : text;
  }
  const breached = await breachesIn(
    place,
    proposals.flatMap((proposal): JudgedEdit[] => {
      const other = abroad.get(proposal.path);
      const path = other?.path ?? inside(proposal.path);
      return !path ? [] : [{
        path,
        isNew: isAbsent(place, reachedAs(proposal.path)),
        branch: other?.branch,
        outcome: () => outcomeOf(proposal, currentText(proposal.from)),
      }];
    }),
  );
  return breached.length > 0 ? codeRefusal(breached) : undefined;
}

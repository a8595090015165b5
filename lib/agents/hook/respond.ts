// Decides what a hook says at each moment. It reads the ledger without the lock.
import { matchesPath } from "../../base/globs.ts";
import { relative } from "../../base/path.ts";
import { withUndoLists } from "../../ledger/code/telling.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import type { AgentView, Wanted } from "../../model/agent_view/mod.ts";
import { isStandingRule, oldestFirst } from "../../model/decision.ts";
import type { CurrentView } from "../../store/cache/agent_view.ts";
import { pathIn, type Place } from "../../store/ledger.ts";
import { noteTold } from "../../store/local/rule_use.ts";
import {
  forgetOldSessions,
  readSession,
  sessionKey,
  writeSession,
} from "../../store/local/sessions.ts";
import { gapNotices } from "../../views/agent/context.ts";
import * as say from "../../views/agent/hook_text.ts";
import type { Fitted, Part } from "../../views/agent/lines.ts";
import { PROGRAM } from "../program.ts";
import type { HookEvent } from "./event.ts";
import {
  afterCompaction,
  formatSession,
  markKnown,
  type News,
  newsFor,
  noteEdition,
  openSession,
  oweUntold,
  parseSession,
  type Session,
} from "./session.ts";
import { endTurn, noteWork, type Work } from "./work.ts";
import type { Workplace } from "./workplace.ts";
import { withWritten, writtenForFiles } from "./written.ts";

const TIED_SHOWN = 5;

/** Hears of a failure that need not cost the agent its answer. */
export type Warn = (error: unknown) => void;

/** Whether the work was done. */
function orWarn(work: () => void, warn: Warn): boolean {
  try {
    work();
    return true;
  } catch (error) {
    warn(error);
    return false;
  }
}

/** What the call behind the event has done, and what the agent is to be warned of. */
interface Aftermath {
  work: Work;
  warnings: string[];
}

function atStop(
  place: Place,
  event: HookEvent,
  view: AgentView,
  session: Session,
  news: News,
): Fitted {
  const reminders = event.continued ? [] : endTurn(session, view, place.host.now());
  // Any text here costs the agent another turn, so what asks nothing of it waits for the next hook.
  const urgent = say.urgentParts(news.changed.filter(({ elsewhere }) => !elsewhere));
  const { text, kept } = say.updateText(urgent, reminders);
  markKnown(session, kept.flat());
  return { text, kept };
}

/** A subagent that has no stop of its own cannot be reminded, so the main agent is. */
function noteForMainAgent({ place, home }: Workplace, event: HookEvent, work: Work): void {
  const key = sessionKey(place, event.mainSession);
  const main = work.written.length > 0 && parseSession(readSession(home, key));
  if (!main) return;
  noteWork(place, main, work);
  writeSession(home, key, formatSession(main));
}

function isFor(files: string[], scope: readonly string[] | undefined): boolean {
  return !!scope?.length && files.some((file) => matchesPath(scope, file));
}

function unshownRules(view: AgentView, session: Session, files: string[]): Excerpt[] {
  const shown = new Set(session.shown);
  return view.rules.filter(({ id, attributes }) =>
    !shown.has(id) && isFor(files, attributes.scope)
  );
}

/** Only the latest few, and each once: a file may have a long past. */
function unshownBackground(view: CurrentView, session: Session, files: string[]): say.Aside {
  const targets = files.map((path) => ({ path, isFolder: false }));
  const tied = targets.length > 0 ? view.tiedTo(targets) : [];
  const unshown = tied.slice(0, TIED_SHOWN).filter(({ id }) => !session.shown.includes(id));
  return say.tiedAside(unshown, tied.length - TIED_SHOWN, files);
}

/** The global rules that are still to come. One that has changed comes as news. */
function owedRules(view: CurrentView, { owed = [] }: Session, { changed }: News): Excerpt[] {
  if (owed.length === 0) return [];
  return view.find(owed.filter((id) => !changed.some((news) => news.id === id)))
    .filter(isStandingRule).sort(oldestFirst);
}

/** Only what fits counts as told, so the rest comes with a later hook. */
function whileWorking(
  session: Session,
  news: News,
  forFiles: Part,
  opening: Part[],
  aside: say.Aside,
  warnings: string[],
): Fitted {
  const due = new Set(forFiles.decisions.map(({ id }) => id));
  const rest = say.changesPart(news.changed.filter(({ id }) => !due.has(id)));
  const parts = [...say.urgentParts(news.changed), forFiles, rest, ...opening, aside.part];
  const notices = [...warnings, ...say.endedNotices(news.ended, news.missing), ...aside.notices];
  const { text, kept } = say.updateText(parts, notices);
  markKnown(session, kept.flat());
  const shown = [forFiles, aside.part].flatMap((part) => kept[parts.indexOf(part)]);
  session.shown.push(...shown.map(({ id }) => id));
  for (const id of [...news.ended, ...news.missing]) delete session.known.byId[id];
  return { text, kept };
}

/** The text for the agent, which may be empty. */
export async function respond(
  workplace: Workplace,
  event: HookEvent,
  aftermath: Aftermath,
  warn: Warn,
): Promise<string> {
  const { place, home, files } = workplace;
  const key = sessionKey(place, event.session);
  const stored = readSession(home, key);
  const resumed = parseSession(stored);
  if (event.moment === "compaction" || event.moment === "request") {
    const updated = resumed && formatSession(afterCompaction(resumed, event.summary));
    if (updated && updated !== stored) writeSession(home, key, updated);
    return "";
  }
  if (event.subagent) orWarn(() => noteForMainAgent(workplace, event, aftermath.work), warn);
  // It is unknown which of several subagents was given a file's rules, so each call gets them.
  if (resumed && event.subagent === "one_of_several") resumed.shown = [];
  const starts = event.moment === "start";
  // In the midst of work, an agent needs only the news and the rules for its files.
  const wanted: Wanted | undefined = resumed && !resumed.compacted && !starts
    ? { scopes: (scope) => isFor(files, scope) }
    : undefined;
  const written = files.length > 0 && event.moment !== "stop"
    ? await writtenForFiles(workplace, event.runtime, resumed?.shown).catch(warn)
    : undefined;
  let unused = resumed;
  const { text, session, told } = await withUndoLists(
    place,
    wanted,
    (view) => {
      // `compose` changes its session, so a second run must start from the stored text again.
      const fresh = unused ?? parseSession(stored);
      unused = undefined;
      const said = compose(workplace, event, view, fresh, aftermath, warn);
      return written
        ? { ...said, text: withWritten(said.text, written, said.session, view.rules) }
        : said;
    },
  );
  const isSaved = orWarn(() => {
    const updated = formatSession(session);
    if (updated !== stored) writeSession(home, key, updated);
    if (starts) forgetOldSessions(home);
  }, warn);
  noteTold(home, told);
  // What cannot be noted as said would come at every stop, and the turn would never end.
  return isSaved || !event.continued ? text : "";
}

/** What to say, and the session as it is once that has been said. */
function compose(
  { place, cwd, files, command }: Workplace,
  event: HookEvent,
  view: CurrentView,
  resumed: Session | undefined,
  { work, warnings }: Aftermath,
  warn: Warn,
): { text: string; session: Session; told: Excerpt[] } {
  const starts = event.moment === "start";
  // Some agents get no start event, and an agent that enters a worktree meets another ledger.
  const lacksOpening = !resumed || resumed.compacted;
  const session = resumed && !starts ? resumed : openSession(view, place.host.now(), resumed);
  const news = newsFor(session, view);

  let said: Fitted;
  if (starts) {
    // A runtime that starts in a subfolder may not have loaded the instructions.
    const instructions = relative(cwd, pathIn(place, "AGENTS.md"));
    said = say.startText(view, instructions, command() === PROGRAM ? undefined : command());
  } else if (event.moment === "stop") said = atStop(place, event, view, session, news);
  else {
    orWarn(() => noteWork(place, session, work), warn);
    const rules = unshownRules(view, session, files);
    const owed = lacksOpening ? [] : owedRules(view, session, news);
    const opening = lacksOpening ? say.openingParts(view) : [say.owedPart(owed)];
    const ruled = files.filter((file) =>
      rules.some((rule) => isFor([file], rule.attributes.scope))
    );
    const aside = unshownBackground(view, session, files);
    said = whileWorking(session, news, say.fileRulesPart(rules, ruled), opening, aside, [
      ...warnings,
      ...lacksOpening ? gapNotices(view) : [],
    ]);
    const told = said.kept.flat();
    session.owed = owed.filter((rule) => !told.includes(rule)).map(({ id }) => id);
  }
  if (event.moment !== "stop") session.compacted = undefined;
  noteEdition(session, view, news);
  if (starts || lacksOpening) oweUntold(session, view, said.kept.flat());
  return { text: said.text, session, told: said.kept.flat() };
}

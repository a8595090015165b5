// What one agent has been told, and what has changed in the ledger since.
import { isObject, parseJson } from "../../base/json.ts";
import { formatTime } from "../../base/text.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import {
  markOf,
  type Marks,
  marksRule,
  rulingCount,
  setMarks,
} from "../../model/agent_view/marks.ts";
import type { AgentView } from "../../model/agent_view/mod.ts";
import { oldestFirst } from "../../model/decision.ts";
import type { CurrentView } from "../../store/cache/agent_view.ts";
import { isScoped } from "../../views/agent/lines.ts";

/** The mark of each decision as the agent last knew it. Most hooks need none, and so parse none. */
class Known {
  #byId?: Marks;

  constructor(private readonly stored = "{}") {}

  get byId(): Marks {
    if (this.#byId) return this.#byId;
    const value = parseJson(this.stored);
    return this.#byId = isObject(value) ? value as Marks : {};
  }

  get text(): string {
    return this.#byId ? JSON.stringify(this.#byId) : this.stored;
  }
}

/** A stretch of time in which an agent may have recorded something. */
export interface Period {
  started: string;
  /** Records that were there at the start, though their time is not before it. */
  earlier: string[];
}

export interface Session extends Period {
  /** The period since its last stop. */
  turn?: Period;
  known: Known;
  /** An edition of the view that holds no news for it. */
  edition?: string;
  /** The scoped rules that it was given for a file: IDs, and hashes of written rules. */
  shown: string[];
  /** The global rules that have not fitted into an answer yet. */
  owed?: string[];
  /** By manifest, the dependencies that it added in this turn. */
  dependencies?: Record<string, string[]>;
  /** The sensitive files that it edited. */
  sensitive: string[];
  reminded: boolean;
  /** Its context was cut down, and it has not been given the rules since. */
  compacted?: boolean;
  /** The hash of the summary in its last request, if it has made one since it had the rules. */
  summary?: string;
}

export function markKnown(session: Session, decisions: readonly Excerpt[]): void {
  if (decisions.length > 0) setMarks(session.known.byId, decisions);
}

/** Only a hook writes one, so a look at its shape will do. Loading zod would cost more than the rest. */
export function parseSession(text: string | undefined): Session | undefined {
  const [first, marks] = text?.split("\n") ?? [""];
  const value = parseJson(first);
  const isSession = isObject(value) && marks?.endsWith("}") &&
    [value.earlier, value.shown, value.sensitive].every(Array.isArray);
  return isSession ? { ...value, known: new Known(marks) } as Session : undefined;
}

export function formatSession({ known, ...rest }: Session): string {
  return `${JSON.stringify(rest)}\n${known.text}`;
}

function latest({ recent, rejected }: AgentView): Excerpt[] {
  return [...recent, ...rejected];
}

export function periodFrom(now: Date, view: AgentView): Period {
  const started = formatTime(now);
  const earlier = latest(view).filter(({ record }) => record.ts >= started).map(({ id }) => id);
  return { started, earlier };
}

/** An agent that resumes, or whose context was compacted, is told afresh but keeps its edits. */
export function openSession(view: CurrentView, now: Date, resumed?: Session): Session {
  const fresh = { ...periodFrom(now, view), sensitive: [], reminded: false };
  const known = new Known(JSON.stringify(view.marks()));
  return { ...fresh, ...resumed, known, edition: view.edition, shown: [], summary: undefined };
}

/** More than a person gives between two sessions. A long backlog would fill hook after hook. */
const OWED = 10;

/** Keeps for later hooks the global rules, recent rejections and answers that the first omitted. */
export function oweUntold(session: Session, view: AgentView, told: readonly Excerpt[]): void {
  const isTold = new Set(told.map(({ id }) => id));
  session.owed = view.rules.filter((rule) => !isScoped(rule) && !isTold.has(rule.id)).map((
    { id },
  ) => id);
  const owed = [view.rejected, view.answeredBlockers]
    .flatMap((list) => list.filter(({ elsewhere }) => !elsewhere).slice(-OWED))
    .filter(({ id }) => !isTold.has(id));
  for (const { id } of owed) delete session.known.byId[id];
  if (owed.length > 0) session.edition = undefined;
}

export function hasRecorded({ started, earlier }: Period, view: AgentView): boolean {
  return latest(view).some(({ id, record }) => record.ts >= started && !earlier.includes(id));
}

export interface News {
  /** Oldest first. */
  changed: Excerpt[];
  /** The IDs of rules that bound, and are now retired or superseded. */
  ended: string[];
  /** Of rules that bound, and whose record is gone: its line is damaged, or on another branch. */
  missing: string[];
}

const NO_NEWS: News = { changed: [], ended: [], missing: [] };

export function newsFor(session: Session, view: CurrentView): News {
  if (session.edition !== undefined && session.edition === view.edition) return NO_NEWS;
  const [known, marks] = [session.known.byId, view.marks()];
  const changedIds = Object.keys(marks).filter((id) => marks[id] !== known[id]);
  const goneIds = Object.keys(known).filter((id) => !(id in marks) && marksRule(known[id]));
  const found = view.find([...changedIds, ...goneIds]).sort(oldestFirst);
  const present = new Set(found.map(({ id }) => id));
  // A new rule for some paths waits until the agent edits one, unless a person had a hand in it.
  const waits = (decision: Excerpt): boolean =>
    known[decision.id] === undefined && isScoped(decision) && rulingCount(decision) === 0 &&
    decision.successors.length === 0;
  return {
    changed: found.filter((decision) => decision.id in marks && !waits(decision)),
    ended: goneIds.filter((id) => present.has(id)),
    missing: goneIds.filter((id) => !present.has(id)),
  };
}

/** Once the agent has heard all of `news`, the next hooks need not look for any. */
export function noteEdition(session: Session, view: CurrentView, news: News): void {
  const isUntold = (decision: Excerpt): boolean =>
    session.known.byId[decision.id] !== markOf(decision);
  const untold = news.changed.some(isUntold) ||
    [...news.ended, ...news.missing].some((id) => id in session.known.byId);
  session.edition = untold ? undefined : view.edition;
}

/** The session once its context is cut down, which a compaction says and a new summary shows. */
export function afterCompaction(session: Session, summary: string | undefined): Session {
  const isCut = summary === undefined || (session.summary ?? summary) !== summary;
  return { ...session, summary, ...isCut && { shown: [], compacted: true } };
}

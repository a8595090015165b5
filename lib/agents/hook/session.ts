// What one agent has been told, and what has changed in the ledger since.
import { isObject, parseJson } from "../../base/json.ts";
import { formatTime } from "../../base/text.ts";
import type { Excerpt } from "../../model/agent_view/excerpt.ts";
import type { AgentView } from "../../model/agent_view/mod.ts";
import { isStandingRule } from "../../model/decision.ts";
import { isRuling } from "../../model/replay.ts";
import type { CurrentView } from "../../store/cache/agent_view.ts";
import { isScoped } from "../../views/agent/lines.ts";

/** The mark of each decision as the agent last knew it. Most hooks need none, and so parse none. */
class Marks {
  #byId?: Record<string, string>;

  constructor(private readonly stored = "{}") {}

  get byId(): Record<string, string> {
    if (this.#byId) return this.#byId;
    const value = parseJson(this.stored);
    return this.#byId = isObject(value) ? value as Record<string, string> : {};
  }

  get text(): string {
    return this.#byId ? JSON.stringify(this.#byId) : this.stored;
  }
}

export interface Session {
  started: string;
  /** Records that were there at the start, though their time is not before it. */
  earlier: string[];
  known: Marks;
  /** An edition of the view that holds no news for it. */
  edition?: string;
  /** The scoped rules that it was given for a file. */
  shown: string[];
  /** The sensitive files that it edited. */
  sensitive: string[];
  reminded: boolean;
}

const BINDING = "binding";

function rulingCount({ history }: Excerpt): number {
  return history.filter(isRuling).length;
}

/** Changes when an agent should hear of the decision again. Most routine records have none. */
function markOf(decision: Excerpt): string | undefined {
  const rulings = rulingCount(decision);
  if (!isStandingRule(decision)) return rulings > 0 ? String(rulings) : undefined;
  return `${BINDING} ${rulings} ${decision.queue.length}`;
}

export function decisionsIn({ rules, rejected, answeredBlockers, recent }: AgentView): Excerpt[] {
  return [...new Set([...rejected, ...answeredBlockers, ...rules, ...recent])];
}

export function markKnown(session: Session, decisions: readonly Excerpt[]): void {
  for (const decision of decisions) {
    const mark = markOf(decision);
    if (mark === undefined) delete session.known.byId[decision.id];
    else session.known.byId[decision.id] = mark;
  }
}

/** Only a hook writes one, so a look at its shape will do. Loading zod would cost more than the rest. */
export function parseSession(text: string | undefined): Session | undefined {
  const [first, marks] = text?.split("\n") ?? [""];
  const value = parseJson(first);
  const isSession = isObject(value) && marks?.endsWith("}") &&
    [value.earlier, value.shown, value.sensitive].every(Array.isArray);
  return isSession ? { ...value, known: new Marks(marks) } as Session : undefined;
}

export function formatSession({ known, ...rest }: Session): string {
  return `${JSON.stringify(rest)}\n${known.text}`;
}

/** An agent that resumes, or whose context was compacted, is told afresh but keeps its edits. */
export function openSession(view: AgentView, now: Date, resumed?: Session): Session {
  const started = formatTime(now);
  const decisions = decisionsIn(view);
  const earlier = decisions.filter(({ record }) => record.ts >= started).map(({ id }) => id);
  const fresh = { started, earlier, sensitive: [], reminded: false };
  const session = { ...fresh, ...resumed, known: new Marks(), edition: undefined, shown: [] };
  markKnown(session, decisions);
  return session;
}

export function hasRecorded({ started, earlier }: Session, view: AgentView): boolean {
  return decisionsIn(view).some(({ id, record }) => record.ts >= started && !earlier.includes(id));
}

export interface News {
  changed: Excerpt[];
  /** The IDs of rules that bound, and are now retired or superseded. */
  ended: string[];
}

function isCaughtUp({ edition }: Session, view: CurrentView): boolean {
  return edition !== undefined && edition === view.edition;
}

/** Unless the session knows the view's edition, the view must have all the rules. */
export function newsFor(session: Session, view: CurrentView): News {
  if (isCaughtUp(session, view)) return { changed: [], ended: [] };
  const known = session.known.byId;
  const decisions = decisionsIn(view);
  const present = new Set(decisions.map(({ id }) => id));
  // A new rule for some paths waits until the agent edits one, unless a person had a hand in it.
  const waits = (decision: Excerpt): boolean =>
    known[decision.id] === undefined && isScoped(decision) && rulingCount(decision) === 0 &&
    decision.successors.length === 0;
  return {
    changed: decisions.filter((item) => markOf(item) !== known[item.id] && !waits(item)),
    ended: Object.keys(known).filter((id) => !present.has(id) && known[id].startsWith(BINDING)),
  };
}

/** Once the agent has heard all the news, the next hooks need not look for any. */
export function noteEdition(session: Session, view: CurrentView): void {
  const { changed, ended } = newsFor(session, view);
  session.edition = changed.length + ended.length === 0 ? view.edition : undefined;
}

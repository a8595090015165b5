// What one agent has been told, and what has changed in the ledger since.
import { isStandingRule } from "../../model/decision.ts";
import type { Gist } from "../../model/gist.ts";
import { isRuling } from "../../model/history.ts";
import { isObject, parseJson } from "../../model/json.ts";
import type { AgentView } from "../../model/agent_view.ts";
import { formatTime } from "../../model/text.ts";
import { isScoped } from "../../views/agent_lines.ts";

export interface Session {
  started: string;
  /** Records that were there at the start, though their time is not before it. */
  earlier: string[];
  /** The mark of each decision as the agent last knew it. */
  known: Record<string, string>;
  /** The scoped rules that it was given for a file. */
  shown: string[];
  /** The sensitive files that it edited. */
  sensitive: string[];
  reminded: boolean;
}

const BINDING = "binding";

function rulingCount({ history }: Gist): number {
  return history.filter(isRuling).length;
}

/** Changes when an agent should hear of the decision again. Most routine records have none. */
function markOf(decision: Gist): string | undefined {
  const rulings = rulingCount(decision);
  if (!isStandingRule(decision)) return rulings > 0 ? String(rulings) : undefined;
  return `${BINDING} ${rulings} ${decision.queue.length}`;
}

export function decisionsIn({ rules, rejected, answeredBlockers, recent }: AgentView): Gist[] {
  return [...new Set([...rejected, ...answeredBlockers, ...rules, ...recent])];
}

export function markKnown(session: Session, decisions: readonly Gist[]): void {
  for (const decision of decisions) {
    const mark = markOf(decision);
    if (mark === undefined) delete session.known[decision.id];
    else session.known[decision.id] = mark;
  }
}

/** Only a hook writes one, so a look at its shape will do. Loading zod would cost more than the rest. */
export function parseSession(text: string | undefined): Session | undefined {
  const value = parseJson(text ?? "");
  const isSession = isObject(value) && isObject(value.known) &&
    [value.earlier, value.shown, value.sensitive].every(Array.isArray);
  return isSession ? value as unknown as Session : undefined;
}

/** An agent that resumes, or whose context was compacted, is told afresh but keeps its edits. */
export function openSession(view: AgentView, now: Date, resumed?: Session): Session {
  const started = formatTime(now);
  const decisions = decisionsIn(view);
  const earlier = decisions.filter(({ record }) => record.ts >= started).map(({ id }) => id);
  const fresh = { started, earlier, sensitive: [], reminded: false };
  const session = { ...fresh, ...resumed, known: {}, shown: [] };
  markKnown(session, decisions);
  return session;
}

export function hasRecorded({ started, earlier }: Session, view: AgentView): boolean {
  return decisionsIn(view).some(({ id, record }) => record.ts >= started && !earlier.includes(id));
}

export interface News {
  changed: Gist[];
  /** The IDs of rules that bound, and are now retired or superseded. */
  ended: string[];
}

export function newsFor({ known }: Session, view: AgentView): News {
  const decisions = decisionsIn(view);
  const present = new Set(decisions.map(({ id }) => id));
  // A new rule for some paths waits until the agent edits one, unless a person had a hand in it.
  const waits = (decision: Gist): boolean =>
    known[decision.id] === undefined && isScoped(decision) && rulingCount(decision) === 0 &&
    decision.successors.length === 0;
  return {
    changed: decisions.filter((item) => markOf(item) !== known[item.id] && !waits(item)),
    ended: Object.keys(known).filter((id) => !present.has(id) && known[id].startsWith(BINDING)),
  };
}

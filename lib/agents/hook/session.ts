// What one agent has been told, and what has changed in the ledger since.
import * as z from "zod/mini";
import { isStandingRule } from "../../model/decision.ts";
import type { Gist } from "../../model/gist.ts";
import { isRuling } from "../../model/history.ts";
import { parseJson } from "../../model/lines.ts";
import type { AgentView } from "../../model/agent_view.ts";
import { formatTime } from "../../model/text.ts";
import { isScoped } from "../../views/agent_lines.ts";

const ids = z.array(z.string());

const sessionSchema = z.object({
  started: z.string(),
  /** Records that were there at the start, though their time is not before it. */
  earlier: ids,
  /** The stamp of each decision as the agent last knew it. Unchecked, as there may be thousands. */
  known: z.custom<Record<string, string>>((value) => typeof value === "object" && value !== null),
  /** The scoped rules that it was given for a file. */
  shown: ids,
  /** The sensitive files that it edited. */
  sensitive: ids,
  reminded: z.boolean(),
});

export type Session = z.infer<typeof sessionSchema>;

const BINDING = "binding";

function rulingCount({ history }: Gist): number {
  return history.filter(isRuling).length;
}

/** Changes when an agent should hear of the decision again. Most routine records have none. */
export function stampOf(decision: Gist): string | undefined {
  const rulings = rulingCount(decision);
  if (!isStandingRule(decision)) return rulings > 0 ? String(rulings) : undefined;
  return `${BINDING} ${rulings} ${decision.queue.length}`;
}

export function listed({ rules, rejected, answeredBlockers, recent }: AgentView): Gist[] {
  return [...new Set([...rejected, ...answeredBlockers, ...rules, ...recent])];
}

export function markKnown(session: Session, decisions: readonly Gist[]): void {
  for (const decision of decisions) {
    const stamp = stampOf(decision);
    if (stamp === undefined) delete session.known[decision.id];
    else session.known[decision.id] = stamp;
  }
}

export function parseSession(text: string | undefined): Session | undefined {
  return sessionSchema.safeParse(parseJson(text ?? "")).data;
}

/** An agent that resumes, or whose context was compacted, is told afresh but keeps its edits. */
export function openSession(view: AgentView, now: Date, resumed?: Session): Session {
  const started = formatTime(now);
  const decisions = listed(view);
  const earlier = decisions.filter(({ record }) => record.ts >= started).map(({ id }) => id);
  const fresh = { started, earlier, sensitive: [], reminded: false };
  const session = { ...fresh, ...resumed, known: {}, shown: [] };
  markKnown(session, decisions);
  return session;
}

export function hasRecorded({ started, earlier }: Session, view: AgentView): boolean {
  return listed(view).some(({ id, record }) => record.ts >= started && !earlier.includes(id));
}

export interface News {
  changed: Gist[];
  /** The IDs of rules that bound, and are now retired or superseded. */
  ended: string[];
}

export function newsFor({ known }: Session, view: AgentView): News {
  const decisions = listed(view);
  const present = new Set(decisions.map(({ id }) => id));
  // A new rule for some paths waits until the agent edits one, unless a person had a hand in it.
  const waits = (decision: Gist): boolean =>
    known[decision.id] === undefined && isScoped(decision) && rulingCount(decision) === 0 &&
    decision.successors.length === 0;
  return {
    changed: decisions.filter((item) => stampOf(item) !== known[item.id] && !waits(item)),
    ended: Object.keys(known).filter((id) => !present.has(id) && known[id].startsWith(BINDING)),
  };
}

// The work of an agent that calls for a record, and the reminders of it when the agent stops.
import { matchesPath } from "../../base/globs.ts";
import { mentions, wordsIn } from "../../checks/gate/dependency_input.ts";
import type { AgentView } from "../../model/agent_view/mod.ts";
import { readSensitivePaths } from "../../store/files/inputs.ts";
import type { Place } from "../../store/ledger.ts";
import { dependencyReminder } from "../../views/agent/after_call.ts";
import { reminder } from "../../views/agent/hook_text.ts";
import { hasRecorded, periodFrom, type Session } from "./session.ts";

export interface ManifestChange {
  path: string;
  /** The names of the dependencies that the call added, and of all that the manifest now has. */
  added: string[];
  declared: string[];
}

/** What one tool call has changed. */
export interface Work {
  written: string[];
  manifests: ManifestChange[];
}

export function noteWork(place: Place, session: Session, { written, manifests }: Work): void {
  for (const { path, added, declared } of manifests) {
    const kept = session.dependencies?.[path]?.filter((name) => declared.includes(name)) ?? [];
    session.dependencies = { ...session.dependencies, [path]: [...new Set([...kept, ...added])] };
  }
  if (written.length === 0 || session.reminded) return;
  const patterns = readSensitivePaths(place);
  const sensitive = written.filter((file) => matchesPath(patterns, file));
  session.sensitive = [...new Set([...session.sensitive, ...sensitive])];
}

/** An agent may also record its choice in one turn, and install the package in the next. */
function unrecordedDependencies(session: Session, view: AgentView): string[] {
  if (!session.dependencies || hasRecorded(session.turn ?? session, view)) return [];
  const recorded = wordsIn(
    view.recent.map(({ record }) => `${record.summary} ${record.constraint ?? ""}`),
  );
  return Object.entries(session.dependencies).flatMap(([path, names]) =>
    names.filter((name) => !mentions(recorded, name)).map((name) => `${name} in ${path}`)
  );
}

/** Ends the turn, and gives what the agent is to be reminded of. Nothing is due twice. */
export function endTurn(session: Session, view: AgentView, now: Date): string[] {
  const isSensitiveDue = session.sensitive.length > 0 && !session.reminded &&
    !hasRecorded(session, view);
  const dependencies = unrecordedDependencies(session, view);
  session.reminded ||= isSensitiveDue;
  session.dependencies = undefined;
  session.turn = periodFrom(now, view);
  return [
    ...isSensitiveDue ? [reminder(session.sensitive)] : [],
    ...dependencies.length > 0 ? [dependencyReminder(dependencies)] : [],
  ];
}

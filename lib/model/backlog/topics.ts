import type { TopicChanges, TopicEvent } from "../../../schema/topic.ts";
import { asWords } from "../../base/text.ts";
import { applyChanges, chronologically } from "../replay.ts";

export type TopicFields = { [Name in keyof TopicChanges]?: NonNullable<TopicChanges[Name]> };
export type TopicStatus = NonNullable<TopicChanges["status"]>;

export interface Topic extends TopicFields {
  id: string;
  title: string;
  status: TopicStatus;
  /** Its events, oldest first. */
  history: TopicEvent[];
}

/** A topic exists once some event has given it a title. Oldest first. */
export function deriveTopics(events: TopicEvent[]): Map<string, Topic> {
  const topics = new Map<string, Topic>();
  for (const [id, history] of Map.groupBy(events.sort(chronologically), (event) => event.on)) {
    const fields: TopicFields = {};
    for (const event of history) applyChanges(fields, event.fields);
    const { title, status = "proposed" } = fields;
    if (title !== undefined) topics.set(id, { id, ...fields, title, status, history });
  }
  return topics;
}

/** Whether it is still waiting for an answer. */
export function isUndecided({ status }: Topic): boolean {
  return status === "proposed" || status === "draft" || status === "deferred";
}

/** The event that gave it its present status. */
function statusEvent(topic: Topic): TopicEvent {
  const changes = topic.history.filter(({ fields }) => fields.status !== undefined);
  const other = changes.findLastIndex(({ fields }) => fields.status !== topic.status);
  return changes[other + 1] ?? topic.history[0];
}

/** The day from which it has had its present status. An imported document may state its own. */
export function statusDay(topic: Topic): string {
  const { fields, ts } = statusEvent(topic);
  return fields.stated_on ?? ts.slice(0, 10);
}

/**
 * Such as "ruled out on 2026-01-05". An imported topic is dated only if its file states the day.
 */
export function datedStatus(topic: Topic): string {
  const { imported_from, stated_on } = statusEvent(topic).fields;
  const when = imported_from && !stated_on ? "before its import on" : "on";
  return `${asWords(topic.status)} ${when} ${statusDay(topic)}`;
}

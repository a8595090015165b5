import type { TopicChanges, TopicEvent } from "../../schema/topic.ts";
import { applyChanges, chronologically } from "./history.ts";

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

// The part of the page for what is not decided yet.
import type { TopicStatus } from "../../../model/backlog/topics.ts";
import type { TopicItem } from "../data.ts";
import { type Child, h, prose } from "./dom.ts";
import { factList } from "./parts.ts";
import { ago } from "./time.ts";

const GROUPS: Record<TopicStatus, { title: string; settled?: boolean }> = {
  proposed: { title: "Proposed" },
  draft: { title: "Draft" },
  deferred: { title: "Deferred" },
  ruled_out: { title: "Ruled out" },
  resolved: { title: "Resolved", settled: true },
  dismissed: { title: "Dismissed", settled: true },
};

function topicCard(topic: TopicItem, open: boolean): HTMLElement {
  const meta = h("span", "meta", h("code", { title: topic.id }, topic.short), ago(topic.ts));
  const details = [prose(topic.contextHtml), factList(topic.facts)];
  return h(
    "article",
    { id: topic.id, className: "card topic" },
    h(
      "details",
      { open },
      h("summary", "", h("h3", "", topic.title), meta),
      details.some(Boolean) && h("div", "card-body", details),
    ),
  );
}

export function topicPart(topics: TopicItem[]): Child {
  const groups = Object.entries(GROUPS).map(([status, { title, settled }]) => {
    const members = topics.filter((topic) => topic.status === status);
    return members.length > 0 && [
      h("h2", "", title, " ", h("span", "muted", String(members.length))),
      members.map((topic) => topicCard(topic, !settled)),
    ];
  });
  const triage = h("code", "", "decisionctl triage");
  return [
    h("p", "muted", "Topics are undecided and never bind. Act on them with ", triage, "."),
    groups,
  ];
}

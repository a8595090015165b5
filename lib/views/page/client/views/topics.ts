// What is not decided yet, or will not be.
import { isUndecided, type Topic, type TopicStatus } from "../../../../model/backlog/topics.ts";
import type { Contents } from "../contents.ts";
import { code } from "../dom.ts";
import type { Group } from "./list.ts";
import { among, type Choice, rowsOf, type View } from "./view.ts";

const GROUPS: Record<TopicStatus, Group> = {
  proposed: { title: "Proposed", look: "folded" },
  draft: { title: "Draft", look: "folded" },
  deferred: { title: "Deferred", look: "folded" },
  ruled_out: { title: "Ruled out", look: "folded" },
  resolved: { title: "Resolved", look: "folded" },
  dismissed: { title: "Dismissed", look: "folded" },
};

/** As in `list`, a dismissed topic must be asked for. */
function isListed({ status }: Topic): boolean {
  return status !== "dismissed";
}

export function topicsView({ snapshot }: Contents): View {
  const topics = [...snapshot.topics.values()];
  const choice = (name: string, label: string, test: (topic: Topic) => boolean): Choice => ({
    name,
    label,
    rows: (found) =>
      Object.entries(GROUPS).flatMap(([status, group]) =>
        rowsOf(
          among(topics, found).filter((topic) => topic.status === status && test(topic)),
          group,
        )
      ),
    remark: [
      "Topics are undecided and never bind. Act on them with ",
      code("decisionctl triage"),
      ".",
    ],
  });
  const choices = [
    choice("all", "All", isListed),
    choice("undecided", "Undecided", isUndecided),
    choice("ruled_out", "Ruled out", ({ status }) => status === "ruled_out"),
    ...topics.every(isListed)
      ? []
      : [choice("dismissed", "Dismissed", (topic) => !isListed(topic))],
  ];
  return {
    name: "topics",
    label: "Topics",
    count: () => topics.filter(isListed).length,
    toolbar: "Topic filters",
    choices,
  };
}

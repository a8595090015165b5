// The card of something that is not decided yet.
import { asWords } from "../../../../base/text.ts";
import type { Topic } from "../../../../model/backlog/topics.ts";
import { findSubject } from "../../../../model/lookup/subjects.ts";
import { topicFacts } from "../../../shared/facts.ts";
import { renderMarkdown, splitApart } from "../../../shared/markdown.ts";
import type { Contents } from "../contents.ts";
import { h, prose } from "../dom.ts";
import { dateOf } from "../time.ts";
import { aliasOf, fileLink, IMPORT_FACTS, linkTargets } from "./imported.ts";
import { badge, factList, permalink } from "./parts.ts";

export function topicHeading(topic: Topic): HTMLElement {
  const status = badge(topic.status === "ruled_out" ? "bad" : "plain", asWords(topic.status));
  const gist = topic.until ? `Resume when: ${topic.until}` : !topic.imported_from && topic.reason;
  return h(
    "summary",
    "",
    h("h3", "", aliasOf(topic), topic.title),
    h("span", "badges", status),
    h("span", "gist", gist && h("bdi", "", gist)),
    h("span", "meta", h("span", "tier", "Topic"), dateOf(topic)),
  );
}

export function topicBody(topic: Topic, contents: Contents): HTMLElement {
  const { snapshot } = contents;
  const { context = "", imported_from, parent, duplicate_of, resolved_by, depends_on = [] } = topic;
  const related = [parent, duplicate_of, resolved_by, ...depends_on]
    .flatMap((id) => findSubject(snapshot, id) ?? []);
  const text = imported_from ? splitApart(context, "Source").rest : context;
  return h(
    "div",
    "card-body",
    factList(topicFacts(topic, snapshot).filter(([name]) => !IMPORT_FACTS.includes(name)), related),
    prose(renderMarkdown(text, linkTargets(topic, contents))),
    fileLink(topic),
    permalink(topic.id),
  );
}

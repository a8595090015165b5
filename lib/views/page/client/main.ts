// Starts the page: reads the embedded data and connects the list, the filters and the tray.
import type { PageData } from "../data.ts";
import { byId, fill, h } from "./dom.ts";
import { Filters } from "./filters.ts";
import { listenForKeys } from "./keys.ts";
import { CardList } from "./list.ts";
import { DOT } from "./parts.ts";
import { warmUp } from "./search.ts";
import { ageOf } from "./time.ts";
import { topicPart } from "./topics.ts";
import { Tray } from "./tray.ts";
import { trayPanel } from "./tray_panel.ts";

const data: PageData = JSON.parse(byId("data").textContent!);
const items = new Map(data.items.map((item) => [item.id, item]));
const tray = new Tray(items);
const list = new CardList(byId("list"), { tray, noteLimit: data.noteLimit }, (id) => items.has(id));
const filters = new Filters(data.items, list);

/** What only the browser knows: the time, and which repository the file is in. */
function completeMasthead(): void {
  const oldest = document.querySelector<HTMLTimeElement>("#oldest");
  if (oldest) oldest.textContent = ageOf(oldest.dateTime);
  const folder = location.pathname.replace("/.decisions/local/", "/").split("/").at(-2);
  if (!folder || location.protocol !== "file:") return;
  // A browser leaves a "%" in a folder's name as it is.
  const name = decodeURIComponent(folder.replace(/%(?![0-9A-F]{2})/g, "%25"));
  document.title = `${name} · ${document.title}`;
  document.querySelector("h1")!.append(h("span", "muted", `${DOT}${name}`));
}

function showPart(topics: boolean): void {
  byId("decision-part").hidden = topics;
  byId("topic-part").hidden = !topics;
  if (topics) fill(byId("topic-part"), topicPart(data.topics));
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = (link.hash === "#topics") === topics ? "page" : null;
  }
}

function followLink(): void {
  const wanted = location.hash.slice(1);
  showPart(wanted === "topics");
  const item = items.get(wanted) ?? data.items.find(({ short }) => short === wanted);
  if (item) {
    if (!list.includes(item)) filters.reset(item.group ? "open" : "all");
    const { element } = list.goTo(item);
    element.querySelector("details")!.open = true;
    element.scrollIntoView();
  } else if (wanted.startsWith("D-")) {
    byId("shown").textContent = "The linked decision is not here. It may be archived.";
  }
}

document.body.append(trayPanel(tray, data, listenForKeys(list, filters)));
completeMasthead();
followLink();
addEventListener("hashchange", followLink);
// A link to where the address already points fires no event of its own.
addEventListener("click", ({ target }) => {
  if ((target as Element).closest("a")?.href === location.href) followLink();
});
warmUp(data.items);

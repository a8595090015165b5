// Starts the page: reads the embedded lines, and connects the views, the list and the tray.
import { isDue } from "../../../model/rules/due.ts";
import { select } from "../../../model/snapshot.ts";
import { Contents, repositoryFolder } from "./contents.ts";
import { Controls } from "./views/controls.ts";
import { Desk } from "./desk.ts";
import { byId, h } from "./dom.ts";
import { listenForKeys } from "./keys/mod.ts";
import { CardList } from "./views/list.ts";
import { Navigation } from "./views/navigation.ts";
import { DOT } from "./cards/parts.ts";
import { ageOf, today } from "./time.ts";
import { trayPanel } from "./tray/panel.ts";
import { activityView } from "./views/activity.ts";
import { decisionsView } from "./views/decisions.ts";
import { rulesView } from "./views/rules.ts";
import { topicsView } from "./views/topics.ts";

/** What only the browser knows: the time, and which repository the file is in. */
function completeMasthead({ snapshot }: Contents): void {
  const oldest = document.querySelector<HTMLTimeElement>("#oldest");
  if (oldest) oldest.textContent = ageOf(oldest.dateTime);
  const day = today();
  const due = select(snapshot, (decision) => isDue(decision, day)).length;
  const link = h("a", { href: "#rules/due" }, String(due));
  if (due > 0) {
    byId("figures").append(h("div", "bad", h("dt", "", "Review overdue"), h("dd", "", link)));
  }
  const name = repositoryFolder()?.split("/").at(-1);
  if (!name) return;
  document.title = `${name} · ${document.title}`;
  document.querySelector("h1")!.append(h("span", "muted", `${DOT}${name}`));
}

const contents = new Contents(
  JSON.parse(byId("data").textContent!),
  JSON.parse(byId("health").textContent!),
  JSON.parse(byId("code").textContent!),
);
const desk = new Desk(contents);
const list = new CardList(byId("list"), desk);
const views = [
  decisionsView(contents, desk),
  rulesView(contents),
  activityView(contents, () => controls.drawCounts()),
  ...contents.snapshot.topics.size > 0 ? [topicsView(contents)] : [],
];
const controls: Controls = new Controls(views, contents, list);
const navigation = new Navigation(contents, controls, list);
const showHelp = listenForKeys({ desk, list, controls, navigation });

document.body.append(trayPanel(desk, navigation, showHelp));
document.querySelector("main")!.append(desk.toast.element);
completeMasthead(contents);
navigation.start(desk.openForm()?.decision);

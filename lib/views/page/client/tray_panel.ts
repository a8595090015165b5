// The tray as it is shown: progress, the verdicts so far, and the ways to hand them over.
import { plural } from "../../../base/text.ts";
import { wordingOf } from "../../../model/verdicts.ts";
import type { PageData } from "../data.ts";
import { batchFile, pasteCommand } from "./batch.ts";
import { button, type Child, copyButton, fill, h, keyHint } from "./dom.ts";
import type { Staged, Tray } from "./tray.ts";

const FILE_NAME = "review-batch.json";

function entryRow({ item, verdict, note, changed }: Staged, tray: Tray): HTMLElement {
  const remove = button("quiet", () => tray.remove(item.id), "×");
  remove.ariaLabel = `Take out of the tray: ${item.summary}`;
  return h(
    "li",
    "",
    h("span", `badge ${changed ? "plain" : wordingOf(verdict, item).tone}`, verdict),
    h("a", { href: `#${item.id}`, title: note ?? item.summary }, item.summary),
    remove,
    changed && h("small", "", "Changed since your verdict; left out until you give it again"),
  );
}

function handover(tray: Tray, command: HTMLElement, batchCommand: string): HTMLElement {
  const fileHint = h(
    "p",
    { className: "muted", hidden: true },
    [
      "In the repository, run this with the file's path: ",
      h("code", "", `cat ${FILE_NAME} | ${batchCommand}`),
    ],
  );
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([batchFile(tray.batch())]));
    h("a", { href, download: FILE_NAME }).click();
    fileHint.hidden = false;
  };
  const name = h("input", {
    ariaLabel: "Your name, recorded with each verdict",
    placeholder: "Your name (optional)",
    value: tray.by,
    oninput: () => tray.sign(name.value),
  });
  const copy = copyButton("primary", ["Copy command", keyHint("c")], command);
  copy.id = "copy-batch";
  return h(
    "div",
    "handover",
    name,
    h("div", "buttons", copy, button("", download, "Download")),
    h(
      "p",
      "muted",
      "Nothing is recorded until you paste this into bash, zsh or fish in the repository. " +
        "For PowerShell, download it.",
    ),
    fileHint,
    h("details", "", h("summary", "muted", "Show the command"), command),
  );
}

function progress(staged: Staged[], open: number): Child {
  const done = staged.filter(({ item, changed }) => item.group && !changed).length;
  return open > 0 && [
    h("span", "muted", `${done} of ${open} open`),
    h("progress", { max: open, value: done, ariaLabel: "Open items with a verdict" }),
  ];
}

export function trayPanel(tray: Tray, data: PageData, showHelp: () => void): HTMLElement {
  const open = data.items.filter((item) => item.group).length;
  const status = h("div", { className: "tray-status", role: "status" });
  const entries = h("ul", "entries");
  const hint = h("p", "muted", "Your verdicts collect here, and become one command to paste.");
  const warning = h(
    "p",
    "callout warn",
    "This browser refuses storage: a reload empties the tray.",
  );
  const command = h("pre", { id: "batch-command", tabIndex: 0 });
  const controls = handover(tray, command, data.batchCommand);
  const clear = button("quiet", () => {
    const ids = tray.staged().map(({ id }) => id);
    if (confirm(`Discard ${plural(ids.length, "verdict")}?`)) tray.remove(...ids);
  }, "Empty the tray");
  const toggle = button("tray-toggle", () => {
    toggle.ariaExpanded = String(panel.classList.toggle("expanded"));
  }, "Verdicts");
  toggle.ariaExpanded = "false";
  const footer = h("div", "tray-footer", button("quiet", showHelp, "Keys", keyHint("?")), clear);
  const panel = h(
    "aside",
    { id: "tray", ariaLabel: "Tray" },
    h("div", "tray-head", status, toggle),
    h("div", "tray-body", warning, hint, entries, controls, footer),
  );

  const draw = (): void => {
    const [staged, batch] = [tray.staged(), tray.batch()];
    fill(status, h("h2", "", "Tray"), progress(staged, open));
    fill(entries, staged.reverse().map((entry) => entryRow(entry, tray)));
    warning.hidden = tray.durable;
    hint.hidden = staged.length > 0;
    controls.hidden = batch.verdicts.length === 0;
    entries.hidden = clear.hidden = staged.length === 0;
    command.textContent = controls.hidden ? "" : pasteCommand(batch, data.batchCommand);
  };
  tray.onChange(draw);
  draw();
  return panel;
}

import { FILTERS, type PageData } from "../data.ts";

const data: PageData = JSON.parse(document.getElementById("data")!.textContent!);
const buttons = document.querySelectorAll<HTMLElement>("#filters button");

function show(name: string | undefined): void {
  for (const button of buttons) button.ariaPressed = String(button.dataset.filter === name);
  const items = data.items.filter(FILTERS.find((filter) => filter.name === name)!.test);
  document.getElementById("list")!.replaceChildren(...items.map((item) => {
    const textContent = [item.states, item.summary, item.rule, item.ackCommand].join(" ");
    return Object.assign(document.createElement("p"), { textContent });
  }));
}

for (const button of buttons) button.onclick = () => show(button.dataset.filter);
show("open");

// Builds elements from text, never from markup, so that nothing in the ledger can become HTML.
import { printable } from "../../shared/escape.ts";

export type Child = Node | string | false | null | undefined | Child[];
type Tags = HTMLElementTagNameMap;

function present(children: Child[]): (Node | string)[] {
  return children.flatMap((child) => {
    if (!child) return [];
    return Array.isArray(child)
      ? present(child)
      : typeof child === "string"
      ? printable(child)
      : child;
  });
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

/** These hold people's text, which may run from right to left. */
const OWN_DIRECTION = ["h3", "p", "dd"];

/** `look` is a class name, or the element's properties. */
export function h<Tag extends keyof Tags>(
  tag: Tag,
  look: string | Partial<Tags[Tag]>,
  ...children: Child[]
): Tags[Tag] {
  const element = document.createElement(tag);
  if (OWN_DIRECTION.includes(tag)) element.dir = "auto";
  if (look) Object.assign(element, typeof look === "string" ? { className: look } : look);
  element.append(...present(children));
  return element;
}

/** The one exception: Markdown that was rendered with raw HTML turned off. */
export function prose(html: string | undefined): HTMLElement | undefined {
  if (!html) return undefined;
  const element = h("div", { className: "prose", innerHTML: printable(html) });
  for (const block of element.children) block.setAttribute("dir", "auto");
  return element;
}

export function code(text: string): HTMLElement {
  return h("code", "", text);
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function button(
  className: string,
  onclick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  // The page moves after a click, so the second of a double click would land on something unread.
  const once = ({ detail }: MouseEvent): unknown => detail < 2 && onclick();
  return h("button", { type: "button", className, onclick: once }, children);
}

/** A hint beside a button's label. The help dialog is what tells a screen reader of the keys. */
export function keyHint(key: string): HTMLElement {
  return h("kbd", { ariaHidden: "true" }, key);
}

const CONFIRMATION_MS = 2000;

/** Copies the text of `source`. Where the clipboard is refused, it selects that text instead. */
export function copyButton(
  className: string,
  label: Child,
  source: HTMLElement,
  mayCopy = () => true,
): HTMLElement {
  const copier = button(className, async () => {
    if (!mayCopy()) return;
    try {
      await navigator.clipboard.writeText(source.textContent!);
      fill(copier, "Copied");
    } catch {
      source.closest("details")?.setAttribute("open", "");
      getSelection()?.selectAllChildren(source);
      fill(copier, "Selected: copy it now");
    }
    setTimeout(() => fill(copier, label), CONFIRMATION_MS);
  }, label);
  return copier;
}

export function copyable(command: string): HTMLElement {
  const text = code(command);
  return h("span", "command", text, copyButton("quiet", "Copy", text));
}

export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => setTimeout(work));
}

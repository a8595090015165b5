// What a card has because it came from an ADR file: its number, its status, and links that work.
import {
  attributesOfSubject,
  isDecision,
  type Subject,
} from "../../../../model/lookup/subjects.ts";
import type { LinkTargets } from "../../../shared/markdown.ts";
import { type Contents, pathToTop } from "../contents.ts";
import { type Child, h } from "../dom.ts";
import { badge } from "./parts.ts";

/** The facts that the heading and the link to the file give already. */
export const IMPORT_FACTS = ["Alias", "Stated status", "Imported from", "Decided on", "Stated on"];

/** Before the title: "ADR 0007", or whatever alias it has. */
export function aliasOf(subject: Subject): Child {
  const { alias, imported_from } = attributesOfSubject(subject);
  const name = imported_from && /^\d+$/.test(alias ?? "") ? `ADR ${alias}` : alias;
  return name && [h("span", "alias", name), " "];
}

/** What its file says of it, unless the ledger's own state says the same. */
export function statedStatus(subject: Subject): Child {
  const status = isDecision(subject) && subject.attributes.stated_status;
  if (!status || subject.force !== "in_force") return undefined;
  return badge(
    status === "accepted" ? "good" : "plain",
    status === "unknown" ? "no status" : status,
  );
}

/** `undefined` for a path that leaves the repository. */
function resolved(folder: readonly string[], path: string): string[] | undefined {
  const names = path.startsWith("/") ? [] : [...folder];
  for (const name of path.split(/[/\\]/)) {
    if (name === ".." && names.pop() === undefined) return undefined;
    if (!["", ".", ".."].includes(name)) names.push(name);
  }
  return names;
}

function addressOfFile(names: readonly string[]): string {
  return pathToTop() + names.map((name) => encodeURIComponent(name.toWellFormed())).join("/");
}

export function fileLink(subject: Subject): Child {
  const file = attributesOfSubject(subject).imported_from?.file;
  const names = file && resolved([], file);
  return file && h(
    "p",
    "source",
    "Imported from ",
    names ? h("a", { href: addressOfFile(names), target: "_blank", rel: "noopener" }, file) : file,
  );
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A link to an imported file leads to its card, and one to any other file to that file. */
export function linkTargets(subject: Subject, contents: Contents): LinkTargets | undefined {
  const file = attributesOfSubject(subject).imported_from?.file;
  if (!file) return undefined;
  const folder = file.split("/").slice(0, -1);
  return (link) => {
    if (/^(?:[a-z][\w+.-]*:|[/\\]{2})/i.test(link)) return undefined;
    const path = decoded(link.replace(/[?#].*/s, "")) || `/${file}`;
    const names = resolved(folder, path);
    // A site's own addresses drop the extension, or start at another folder.
    const stem = path.replace(/\/$|\.(?:md|html)$/i, "").split("/").at(-1);
    const other = contents.importedFrom(names?.join("/") ?? "") ??
      contents.importedFrom([...folder, `${stem}.md`].join("/"));
    return other && other !== subject ? `#${other.id}` : names && addressOfFile(names);
  };
}

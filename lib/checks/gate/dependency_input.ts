// A changed manifest as --forbid-dependency reads it.
import type { Inputs } from "../../check_kinds/definition.ts";
import { linesOf } from "../diff/mod.ts";
import { dependenciesIn, isManifest } from "../languages/manifests.ts";
import type { FileEdit } from "./edit.ts";

/** Whether the name stands in the text, and not just as a part of a longer name. */
export function mentions(text: string, name: string): boolean {
  return text.split(name).some((part, at, parts) =>
    at > 0 && !/[\w./-]$/.test(parts[at - 1].slice(-1)) && !/^[\w.-]/.test(part)
  );
}

/** A new version of a dependency, or a move to another table, makes no new dependency. */
export function newDependencies(
  edit: FileEdit,
): Inputs["new_dependencies"] | undefined {
  if (!isManifest(edit.path)) return undefined;
  const { path, added, texts } = edit;
  const { before, after, otherVersion, isPartial } = texts();
  const earlier = isPartial ? undefined : dependenciesIn(before, path);
  const known = new Set(earlier?.map(({ names }) => names[0]));
  const declared = dependenciesIn(isPartial && otherVersion || after, path) ?? [];
  const lines = linesOf(after);
  const distinct = new Map(declared.map((dependency) => [dependency.names[0], dependency]));
  return [...distinct.values()].flatMap((dependency) => {
    // A script, a keyword or a description further up may have the same word.
    const { heading = "dependenc", written } = dependency;
    const from = lines.find(({ text }) => text.includes(heading))?.number ?? 0;
    const mentioning = added.filter(({ text }) => mentions(text, written));
    const line = mentioning.find(({ number }) => number >= from) ?? mentioning[0];
    // Where the old manifest cannot be parsed, the lines that changed have to tell.
    const isNew = earlier
      ? !known.has(dependency.names[0])
      : line && !mentions(before, dependency.written);
    const { number, text } = line ?? added[0] ?? { number: 1, text: "" };
    return isNew ? { line: number, text, names: dependency.names } : [];
  });
}

/** For `mentions`. A full stop that ends a sentence would pass for a part of the name before it. */
export function wordsIn(sentences: readonly (string | undefined)[]): string {
  return sentences.join("\n").toLowerCase().replace(/\.(?!\w)/g, " ");
}

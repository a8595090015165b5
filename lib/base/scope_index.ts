// Finds the files in a scope without trying it on each, for when there are many of both.
import {
  fixedStart,
  globParts,
  isInclusion,
  matchesOne,
  normalPath,
  startsEverywhere,
} from "./globs.ts";
import { addTo, memoized } from "./groups.ts";

const MOST_CHOICES = 64;

/** The globs that plain `{a,b}` groups stand for. */
function choicesOf(glob: string, most = MOST_CHOICES): string[] {
  const [, before, group, after] = /^([^[({]*)\{([^[(){}*]*,[^[(){}*]*)\}(.*)/s.exec(glob) ?? [];
  const options = group?.split(",");
  if (!options || options.length > most) return [glob];
  return options.flatMap((option) => choicesOf(before + option + after, most / options.length));
}

function shortest<Item>(lists: readonly (readonly Item[])[]): readonly Item[] {
  return lists.reduce((best, list) => list.length < best.length ? list : best);
}

/** Gives a list that holds all the files which a pattern matches, and few others. */
function candidateFinder(files: readonly string[]): (pattern: string) => Iterable<string> {
  const [under, named] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const file of files) {
    const path = normalPath(file);
    addTo(under, path, file);
    for (let at = path.indexOf("/"); at > 0; at = path.indexOf("/", at + 1)) {
      addTo(under, path.slice(0, at), file);
    }
  }
  /** The names of all files and folders, each between slashes. Only wildcards need them. */
  let names: string | undefined;
  function allNames(): string {
    if (names !== undefined) return names;
    for (const file of files) {
      for (const name of normalPath(file).split("/")) addTo(named, name, file);
    }
    return names = `/${[...named.keys()].join("/")}/`;
  }
  const withPiece = memoized((piece: string): string[] => {
    const [text, found] = [allNames(), [] as string[][]];
    for (let at = text.indexOf(piece); at >= 0;) {
      const end = text.indexOf("/", at);
      found.push(named.get(text.slice(text.lastIndexOf("/", at) + 1, end))!);
      at = text.indexOf(piece, end);
    }
    return found.flat();
  });

  /** For each plain part of the glob, the files whose path has that part. */
  function listsFor(glob: string): string[][] {
    allNames();
    return glob.replace(/[?*+@!]?[[({].*[\])}]/s, "*").split("/").flatMap((name) =>
      name === ""
        ? []
        : /[*?]/.test(name)
        ? name.split(/[*?]/).filter(Boolean).map(withPiece)
        : [named.get(name) ?? []]
    );
  }

  return (pattern) => {
    const [{ glob }, start] = [globParts(pattern), fixedStart(pattern)];
    const near = start === "" ? files : under.get(start) ?? [];
    if (glob === "." || glob === start || glob === `${start}/**`) return near;
    const lists = choicesOf(glob).map((choice) => shortest([near, ...listsFor(choice)]));
    // A glob also matches the path that is written just as the glob is.
    return new Set([...lists.flat(), ...under.get(glob) ?? []]);
  };
}

/** Equal scopes get the same list. */
export function scopeIndex(files: readonly string[]): (scope?: readonly string[]) => string[] {
  const candidates = candidateFinder(files);
  const matching = memoized((pattern: string): string[] =>
    [...candidates(pattern)].filter((file) => matchesOne(pattern, normalPath(file)))
  );
  const known = new Map<string, string[]>();
  function filesIn(scope: readonly string[]): string[] {
    const covered = new Set(startsEverywhere(scope) ? files : []);
    for (const pattern of scope) {
      if (isInclusion(pattern)) matching(pattern).forEach((file) => covered.add(file));
      else matching(pattern.slice(1)).forEach((file) => covered.delete(file));
    }
    return [...covered];
  }
  return (scope = []) => {
    const key = scope.join("\n");
    if (!known.has(key)) known.set(key, filesIn(scope));
    return known.get(key)!;
  };
}

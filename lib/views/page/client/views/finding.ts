// What the search box finds: the commands' own search, and the rules that bind a path.
import { fixedStart } from "../../../../base/globs.ts";
import type { Decision } from "../../../../model/decision.ts";
import { covers, type NamedPath } from "../../../../model/paths/governing.ts";
import { search } from "../../../../model/search/mod.ts";
import { standingRules } from "../../../../model/lookup/selections.ts";
import type { Snapshot } from "../../../../model/snapshot.ts";
import { allSubjects, isDecision, type Subject } from "../../../../model/lookup/subjects.ts";
import { type Spans, spansOf } from "../cards/marks.ts";

export interface Found {
  /** Best first. */
  matches: Subject[];
  /** How the words were taken, if not as they were typed. */
  remarks: string[];
  /** If the query is paths: their names, and the rules for them as `context --paths` orders them. */
  paths?: {
    names: string;
    targets: NamedPath[];
    rules: Decision[];
    /** Set if the query reads as words just as well. */
    isGuess?: boolean;
  };
  /** The matches and the paths' rules, each once. */
  all: Subject[];
  /** The words around a match that its title does not show. */
  excerptOf(subject: Subject): string | undefined;
  spans: Spans;
}

/** A page cannot look at the disk, so it takes a name with no extension for a folder's, but for these. */
const PLAIN_FILE = /^(?:[A-Z][a-z]+file|[A-Z]+)$/;

/** These are paths even alone, where "UTC" and "Profile" are words to search for. */
const WELL_KNOWN_FILE =
  /^(?:(?:Make|Docker|Container|Gem|Rake|Proc|Just|Jenkins|Vagrant|Brew|Caddy|Pip|Pod)file|LICEN[CS]E|README|NOTICE|COPYING|CODEOWNERS|CHANGELOG|AUTHORS|BUILD|WORKSPACE)$/;

/** Such as "Node.js", "ASP.NET", "CI/CD" and "read/write", which have the shape of a path. */
const MAYBE_A_NAME = /^(?:[\w-]*\.(?:js|net|io)|[\w-]+(?:\/[\w-]+)+)$/i;

function namedPath(word: string, top: string | undefined): NamedPath {
  const slashed = word.replaceAll("\\", "/");
  const root = [top, top?.slice(1)].find((start) => start && slashed.startsWith(`${start}/`));
  const names: string[] = [];
  for (const name of slashed.slice(root?.length).split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  const last = names.at(-1) ?? "";
  const isFolder = slashed.endsWith("/") || !(last.includes(".") || PLAIN_FILE.test(last));
  return { path: names.join("/"), isFolder };
}

function pathsIn(query: string, snapshot: Snapshot, top: string | undefined): Found["paths"] {
  const standing = standingRules(snapshot);
  const opensScope = (word: string): boolean =>
    standing.some(({ attributes: { scope } }) =>
      scope?.some((glob) =>
        glob === word || glob.endsWith(`/${word}`) && PLAIN_FILE.test(word) ||
        `${fixedStart(glob)}/`.startsWith(`${word}/`)
      )
    );
  const isPath = (word: string): boolean =>
    !word.includes("://") &&
    (/[/\\]|\.[a-z]\w*$|^\.$/i.test(word) || WELL_KNOWN_FILE.test(word) || opensScope(word));
  const words = query.split(/\s+/);
  // One path may have a space in it: then only its start has a folder, and only its end an extension.
  const isSpaced = /^\S*\/[^.]*\.\w+$/.test(query) &&
    !(words.every(isPath) && words.at(-1)!.includes("/"));
  const isNamed = (word: string): boolean =>
    MAYBE_A_NAME.test(word) && !opensScope(word.split("/")[0]);
  const arePaths = !isSpaced && words.every(isPath);
  // As in "release notes.md", or in "update package.json".
  const endsInFile = /^[^/.]*\.[a-z]\w*$/i.test(query) && !isNamed(words.at(-1)!);
  const given = arePaths ? words : isSpaced || endsInFile ? [query] : [];
  if (given.length === 0) return undefined;
  const targets = given.map((word) => namedPath(word, top));
  const rules = standing.filter(({ attributes }) =>
    targets.some((target) => covers(attributes.scope, target))
  );
  const isGlobal = ({ attributes }: Decision): number => Number(!attributes.scope?.length);
  return {
    names: targets.map(({ path, isFolder }) => isFolder ? `${path || "."}/` : path).join(", "),
    targets,
    isGuess: arePaths ? words.every(isNamed) : !isSpaced,
    rules: rules.sort((a, b) => isGlobal(a) - isGlobal(b)),
  };
}

/** `top` is the repository's folder, for a path that starts above it. */
export function find(query: string, snapshot: Snapshot, top?: string): Found {
  const { hits, guesses } = search(allSubjects(snapshot), query.replace(/^#/, ""), Infinity);
  const hasWords = hits.some(({ complete }) => complete);
  const asPaths = pathsIn(query, snapshot, top);
  const isGuess = !!asPaths?.isGuess && hasWords;
  // That the rules for everywhere would bind a file called "Node.js" tells nobody anything.
  const isName = isGuess && MAYBE_A_NAME.test(query) &&
    !asPaths!.rules.some(({ attributes }) => attributes.scope?.length);
  const paths = asPaths && !isName ? { ...asPaths, isGuess } : undefined;
  const remarks = Array.from(
    guesses,
    ([typed, meant]) => `Nothing has “${typed}”, so this looks for “${meant}”.`,
  );
  if (remarks.length === 0 && hits.length > 0 && !hasWords) {
    remarks.push("Nothing has all of these words. These have some.");
  }
  if (isName) remarks.push(`For the rules that bind a path of this name, type ./${query}`);
  const matches = hits.map(({ subject }) => subject);
  const rules = paths?.rules ?? [];
  const hitOf = new Map(hits.map((hit) => [hit.subject, hit]));
  return {
    matches,
    remarks: paths ? [] : remarks,
    paths,
    all: [...new Set(isGuess ? [...matches, ...rules] : [...rules, ...matches])],
    excerptOf(subject): string | undefined {
      const { field, excerpt } = hitOf.get(subject)!;
      const isInRow = field === "title" ||
        (isDecision(subject) && subject.protected && excerpt === subject.record.constraint);
      return isInRow ? undefined : excerpt;
    },
    spans: spansOf([query, ...guesses.values()].join(" ")),
  };
}

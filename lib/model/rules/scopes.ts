// All that can be told of a scope from its text alone. Flags, payloads, batches, the terminal and
// the review page all check a scope here.
import { type Slip, slipsIn } from "../../base/slips.ts";
import { GLOB_MENDS } from "../../check_kinds/globs.ts";

/** A space that cannot be part of a name: after a wildcard, an extension or a slash, or before `!`. */
const BETWEEN_GLOBS = /(?<=[*/}]|\.[a-z]\w*)\s+(?![^{]*\})|\s+(?=[!*])(?![^{]*\})/i;

/** Two paths in one top folder, such as `src/a src/b`, are not one with a space in a name. */
function splitAtTopFolder(glob: string): string[] {
  const [top] = /^[^\s/]+\//.exec(glob) ?? [];
  return top ? glob.replaceAll(` ${top}`, `\n${top}`).split("\n") : [glob];
}

/** Between quotes, as in a shell or in JSON. */
const QUOTED = /(?<=^|[\s,;])(!?)["'`“‘](.*?)["'`”’](?=$|[\s,;])/g;

/** Globs as a person types or pastes them. A comma between braces is part of its glob. */
export function parseScope(text: string): string[] {
  const bare = text.replace(/^\s*\[(?=\s*["'])([^]*)\]\s*$/, "$1").replace(QUOTED, "\n$1$2\n");
  return (bare.match(/(?:\{[^{}\n]*\}|[^,;\n])+/g) ?? [])
    .flatMap((piece) => piece.trim().split(BETWEEN_GLOBS)).flatMap(splitAtTopFolder)
    .map((glob) => glob.trim().replace(/^["'`“‘]|["'`”’]$/g, "")).filter(Boolean);
}

export function scopeSlips(scope: readonly string[]): Slip[] {
  return slipsIn(scope, GLOB_MENDS);
}

export interface ScopeFault {
  cause: string;
  advice: string;
  /** Whether a payload with this fault is stored all the same, with a warning. */
  onlyWarned: boolean;
  isIn(glob: string): boolean;
}

const SCOPE_FAULTS: ScopeFault[] = [{
  cause: "a scope holds a comma, so it would match no file",
  advice: "Give each glob on its own: repeat --scope, or use a list.",
  onlyWarned: false,
  isIn: (glob) => glob.replace(/\{[^}]*\}|\[[^\]]*\]/g, "").includes(","),
}, {
  cause: "a scope leaves the repository, so it would match no file",
  advice: "A scope starts at the repository's top, and has no .. in it.",
  onlyWarned: true,
  isIn: (glob) => /(?:^!?|[/\\])\.\.(?:[/\\]|$)|^!?(?:~\/|[a-z]:[/\\])/i.test(glob),
}];

/** Why a rule with this scope would bind nothing where its author means it to. */
export function scopeFault(scope: readonly string[]): ScopeFault | undefined {
  return SCOPE_FAULTS.find(({ isIn }) => scope.some(isIn));
}

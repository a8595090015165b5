// Who reviews which paths, in the syntax of a CODEOWNERS file: the last line that matches wins.
import { globParts, matchesPath } from "../../base/globs.ts";
import { REVIEWERS } from "../layout.ts";
import type { Problem } from "../lines/mod.ts";

/** With no names, its paths have no reviewer. */
export type PolicyLine = readonly [pattern: string, ...names: string[]];
export type Policy = readonly PolicyLine[];

export interface PolicyFile {
  policy: Policy;
  problems: Problem[];
}

/** The form in which names are compared. */
export function plainName(name: string): string {
  return name.trim().replace(/^@/, "").normalize().toLowerCase();
}

function lineOf(text: string): PolicyLine | string {
  const [, pattern, rest] = /^((?:\\ |\S)+)(.*)$/s.exec(text)!;
  if (pattern.startsWith("!")) {
    return "a pattern cannot start with !; to leave paths out, give their line no name";
  }
  if (/^(?:<{7}|={7}|>{7}|\|{7})$/.test(pattern)) return "it is a merge conflict's marker";
  const words = rest.match(/"[^"]*"|[^\s,]+/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith("#"));
  const names = words.slice(0, comment < 0 ? undefined : comment)
    .map((word) => plainName(word.replaceAll('"', ""))).filter(Boolean);
  return [pattern.replaceAll("\\ ", " "), ...new Set(names)];
}

export function parsePolicy(text: string): PolicyFile {
  const [policy, problems]: [PolicyLine[], Problem[]] = [[], []];
  text.split(/\r\n?|\n/).forEach((content, index) => {
    const trimmed = content.trim();
    if (trimmed === "" || trimmed.startsWith("#")) return;
    const line = lineOf(trimmed);
    if (typeof line !== "string") return void policy.push(line);
    const message = `the line is skipped: ${line}`;
    problems.push({ file: REVIEWERS, line: index + 1, message, severity: "warning" });
  });
  return { policy, problems };
}

export function isSamePolicy(one: Policy, other: Policy): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function namesIn(policy: Policy): string[] {
  return [...new Set(policy.flatMap(([, ...names]) => names))];
}

export function lineMatches(pattern: string, path: string): boolean {
  if (!matchesPath([pattern], path)) return false;
  // Unlike in .gitignore, `docs/*` stops at the files directly in the folder.
  const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
  const isShallow = pattern.endsWith("/*") && !/(?:^|\/)\*\*\/\*$/.test(globParts(pattern).glob);
  return !isShallow || folder === "" || !matchesPath([pattern], folder);
}

/** Those of the last line that matches any of these readings of one path. */
export function reviewersAt(policy: Policy, ...paths: string[]): string[] {
  const line = policy.findLast(([pattern]) => paths.some((path) => lineMatches(pattern, path)));
  return line?.slice(1) ?? [];
}

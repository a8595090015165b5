import type { DecisionRecord } from "../../../schema/record.ts";

export const COMMITMENT_HEADING = "Acking commits you to";

/** In the order of the headings. A part that is left out has no heading. */
export function briefingOf(...parts: (string | undefined)[]): string {
  return requiredHeadings(1).flatMap((heading, at) =>
    parts[at] ? `## ${heading}\n${parts[at]}` : []
  ).join("\n\n");
}

export function requiredHeadings(tier: DecisionRecord["tier"]): string[] {
  return ["What's decided", "Why", ...(tier === 1 ? [COMMITMENT_HEADING] : [])];
}

/** The headings that a briefing for this tier still lacks, as they should be typed. */
export function missingHeadings(briefing: string, tier: DecisionRecord["tier"]): string[] {
  const present = briefing.split("\n")
    .filter((line) => /^ {0,3}##[ \t]/.test(line))
    // Word processors curl the apostrophe.
    .map((line) => line.replaceAll("#", "").replace("’", "'").trim().toLowerCase());
  return requiredHeadings(tier).filter((heading) => !present.includes(heading.toLowerCase()))
    .map((heading) => `## ${heading}`);
}

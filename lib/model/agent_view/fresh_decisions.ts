import type { LedgerFile } from "../lines/mod.ts";
import { deriveSnapshot } from "../snapshot.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";

/**
 * The decisions in newly added lines, provided that those lines can change nothing about any other
 * decision that agents are told. Otherwise `undefined`.
 */
export function freshDecisions(added: LedgerFile[], hasRedactions: boolean): Excerpt[] | undefined {
  const { decisions, problems } = deriveSnapshot(added);
  const standsAlone = (file: LedgerFile): boolean => {
    if (file.kind === "segment") return file.lines.every(({ value }) => !value.supersedes);
    if (file.kind === "events") {
      return file.lines.every(({ value }) =>
        value.kind === "recorded" && decisions.has(value.on) && !value.attributes.also_supersedes &&
        !value.attributes.adopts
      );
    }
    // Only a full read can tell whether a briefing is the original of a redacted one.
    const harmless = (file.kind === "briefings" || file.kind === "advisor_reviews") &&
      !hasRedactions;
    return harmless || file.lines.length === 0;
  };
  if (problems.some(({ severity }) => severity === "error")) return undefined;
  return added.every(standsAlone) ? [...decisions.values()].map(excerptOf) : undefined;
}

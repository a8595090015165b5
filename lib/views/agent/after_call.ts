// What an agent is told about work that no hook could judge beforehand.
import { inline } from "../shared/escape.ts";
import { listing } from "./hook_text.ts";
import { type Breached, refusalFor } from "./refusals.ts";

/** `mayBeOlder` is set where the file's earlier text is unknown. */
export function writtenCodeText(breached: readonly (Breached & { mayBeOlder: boolean })[]): string {
  const verb = breached.every(({ mayBeOlder }) => mayBeOlder) ? "may have" : "has";
  const sentences = breached.map(({ rule, sentence, mayBeOlder }) => ({
    rule,
    sentence: mayBeOlder
      ? `${sentence.replace(/^Code added to/, "The file")} That may be older than this call.`
      : sentence,
  }));
  return refusalFor(sentences, `What this call wrote ${verb} to change`, "Change the code").text;
}

export function handEditText(ledgerFiles: readonly string[]): string {
  return `The ledger changed during this call, which names ${
    listing(ledgerFiles)
  }. The ledger is ` +
    "never edited by hand, and only a person gives a verdict. If this call wrote there, take out " +
    "what it wrote and tell a person.";
}

export const UNREAD_EDIT = "decisionctl could not tell which files this edit changed, so it has " +
  "checked nothing. `decisionctl check` holds the whole change against the rules.";

export function otherLedgerHeading(folder: string): string {
  return `# From the ledger in ${inline(folder)}, for the files there`;
}

export function dependencyReminder(dependencies: readonly string[]): string {
  return `This turn added ${dependencies.length > 1 ? "dependencies" : "a dependency"} (${
    listing(dependencies)
  }), and recorded no decision. If that was a choice, \`decisionctl record\` keeps it with its ` +
    "reason. This reminder comes once.";
}

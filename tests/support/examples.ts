// The examples in the agents' instructions, one command at a time, as an agent would run them.
import { scriptOf } from "./shell.ts";

const STEP = /^(?:# Prints ([A-Z]+)\.\n)?(decisionctl (?:.*\\\n)*.*)$/gm;
const AN_ID = /\b(?:D-[\d-]{11}|[TC]-)[0-9a-f]{16,}/;
/** A word in capitals, outside quotes. */
const PLACEHOLDER = /"[^"]*"|'[^']*'|\b[A-Z]{2,}\b/g;

/** `run` gives what a command printed. `values` has the placeholders that no example prints. */
export async function runExamples(markdown, run, values = {}) {
  const known = { ...values };
  const script = scriptOf(markdown).replace("set -euo pipefail", "");
  const rest = script.replace(STEP, "").replace(/^#.*/gm, "").trim();
  if (rest) throw new Error(`An example is no plain command: ${rest}`);
  for (const [, name, command] of script.matchAll(STEP)) {
    const printed = await run(command.replace(PLACEHOLDER, (word) => known[word] ?? word));
    if (name) known[name] = AN_ID.exec(printed)[0];
  }
}

/** Writes the files that the examples take as given, and returns their placeholders. */
export function givenFiles(repo, record) {
  const [SEGMENT, NOTES] = [`inbox/${record.run}.jsonl`, "inbox/notes.txt"];
  repo.writeLines(SEGMENT, [record]);
  repo.write(NOTES, "Let's go with Redis for the sessions, because they expire by themselves.\n");
  return { SEGMENT, NOTES };
}

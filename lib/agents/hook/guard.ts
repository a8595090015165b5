// The tool calls that a hook refuses: a hand-edit of the ledger or the signers, and a verdict.
import { within } from "../../base/path.ts";
import { ALLOWED_SIGNERS } from "../../model/layout.ts";
import { pathIn, type Place, visible } from "../../store/ledger.ts";
import { PROGRAM } from "../program.ts";
import type { HookEvent } from "./event.ts";
import { programName } from "./shell/programs.ts";
import { readShell } from "./shell/mod.ts";
import type { Workplace } from "./workplace.ts";

/** A file of ledger lines, a folder of them, or a wildcard that takes them in. */
const LEDGER_PATH =
  /^(.*)\/\.decisions(?:\/(?!local\/(?!kept\/|delivered\/kept\/))(.*(?:\.jsonl|\*)|active|archive(?:\/[^/]+)?|events|rulings|sidecars))?$/i;

const PROGRAM_FILE = /^(?:npm:)?decisionctl(?:@.*|\.js)?$/;
/** What may stand first when decisionctl is run, and not merely named as in `echo` or `grep`. */
const LAUNCHER =
  /^(?:\$?\w+=|(?:npx|npm|pnpm|yarn|bunx?|deno|node|env|sudo|time|timeout|nice|nohup|xargs|exec|command|if|then|else|do|while|until|call|%|foreach(?:-object)?|try|\$\w+|[!{.])$)/;
/** These take the arguments as one text or list. */
const STARTER = /^(?:start|saps|start-process)$/;

const INSTEAD: [RegExp, string][] = [
  [
    /^(?:acks|rulings)/i,
    "Only a person gives a verdict, with `decisionctl ack ID` or `decisionctl reject ID`.",
  ],
  [/^(?:sidecars\/.*\.)?briefings/i, "Use `decisionctl add-briefing --id ID --text -`."],
  [
    /^(?:sidecars\/.*\.)?advisor/i,
    "Use `decisionctl add-advisor-review --id ID --verdict V --note T`.",
  ],
  [/^events/i, "Use `decisionctl annotate`, `decisionctl evidence` or `decisionctl topic`."],
];
const RECORD_INSTEAD = "Use `decisionctl record`, with `--supersedes ID` to correct a decision.";

/** A ledger deeper in the repository is test data, unless it is a worktree's. */
function isTestData({ root, host }: Place, top: string): boolean {
  return !!within(root, top) && !visible(host, `${top}/.git`);
}

function signersEdit(place: Place, path: string): string | undefined {
  const end = `/${ALLOWED_SIGNERS}`;
  if (!path.toLowerCase().endsWith(end) || isTestData(place, path.slice(0, -end.length))) return;
  return `Only a person changes ${ALLOWED_SIGNERS}, which says whose verdicts count. ` +
    "Tell them what it needs, and go on with other work.";
}

function handEdit(place: Place, path: string): string | undefined {
  if (!path.toLowerCase().includes("/.decisions")) return undefined;
  const [, top, inner = ""] = LEDGER_PATH.exec(path) ?? [];
  if (top === undefined || isTestData(place, top)) return undefined;
  const instead = INSTEAD.find(([pattern]) => pattern.test(inner))?.[1] ?? RECORD_INSTEAD;
  return `The decision ledger is append-only, and is not edited by hand. ${instead} ` +
    "`decisionctl repair` mends a damaged file; what it cannot mend is for a person.";
}

/** What follows decisionctl, if these words run it. `wired` may name it in some other way. */
function argumentsOf(words: string[], wired: string[]): string[] {
  if (wired.every((word, index) => word === words[index])) return words.slice(wired.length);
  const at = words.findIndex((word) => PROGRAM_FILE.test(programName(word)));
  const starts = (launcher: RegExp): boolean =>
    [words[0], programName(words[0])].some((word) => launcher.test(word));
  const args = words.slice(at + 1);
  if (at > 0 && starts(STARTER)) return args.flatMap((word) => word.split(/[\s,]+/));
  return at === 0 || (at > 0 && starts(LAUNCHER)) ? args : [];
}

/** Names the command for people that these arguments of decisionctl give, if they give one. */
export type PersonsCommand = (args: string[]) => string | undefined;

/** Why the tool call must not run, if it must not. */
export function refusalOf(
  { place, command, written }: Workplace,
  event: HookEvent,
  personsCommand: PersonsCommand,
): string | undefined {
  const [wired = [PROGRAM]] = event.commands.length > 0
    ? readShell(command() ?? "", event.cwd).commands
    : [];
  const name = event.commands.map((words) => argumentsOf(words, wired))
    .map((args) => args.length > 0 && personsCommand(args)).find(Boolean);
  if (!name) {
    // The workplace's names lead through links, and the event's into other checkouts.
    const paths = [...event.written, ...written.map((path) => pathIn(place, path))];
    return paths.map((path) => handEdit(place, path) ?? signersEdit(place, path)).find(
      Boolean,
    );
  }
  return `Only a person runs \`decisionctl ${name}\`. Give them the command, or point them to ` +
    "review.html, and go on with other work.";
}

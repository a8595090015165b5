// What a hook does about an event: refuse the tool call, let it through, or tell the agent something.
import { attempt } from "../../base/errors.ts";
import { relative } from "../../base/path.ts";
import { sparseFault } from "../../store/git/sparse.ts";
import { noteHookCall } from "../../store/local/hook_calls.ts";
import { hasLedger } from "../../store/ledger.ts";
import { noteRuleUse } from "../../store/local/rule_use.ts";
import { inTurn, isEcho } from "../../store/local/sessions.ts";
import { otherLedgerHeading, UNREAD_EDIT } from "../../views/agent/after_call.ts";
import type { Refusal } from "../../views/agent/refusals.ts";
import type { Commands } from "../program.ts";
import type { Answer } from "../runtimes/spec.ts";
import { isApproved } from "./approval.ts";
import type { HookEvent } from "./event.ts";
import { forbiddenCode } from "./forbidden_code.ts";
import { forbiddenCommand } from "./forbidden_command.ts";
import { lasting } from "./git_sweeps.ts";
import { type PersonsCommand, refusalOf } from "./guard.ts";
import { type FilesAbroad, filesAbroad, mcpInput } from "./other_worktrees.ts";
import { respond, type Warn } from "./respond.ts";
import { forListener, startsSubagent, taskWithRules } from "./subagents.ts";
import { unseenEdits, watchCall } from "./unseen_edits.ts";
import type { Work } from "./work.ts";
import type { Workplace } from "./workplace.ts";

/** One run of a hook, as it was wired. */
export interface Hook {
  wiredFor: string;
  /** A runtime runs the hooks of both, where it finds both. */
  settings: "user" | "project";
  scans: boolean;
  /** The event as it was sent. */
  input: unknown;
  commands(): Commands;
  personsCommand: PersonsCommand;
  warn: Warn;
}

/** For what no session remembers, since it is said anew whenever its event comes. */
function isAnsweredAlready({ home }: Workplace, event: HookEvent, hook: Hook): boolean {
  return !!attempt(() => isEcho(home, event.session, JSON.stringify(hook.input), hook.settings));
}

function refuse(
  workplace: Workplace,
  event: HookEvent,
  hook: Hook,
  { text, ruleIds = [] }: Refusal,
): Promise<Answer> {
  // Cursor treats empty output as "allow", which might outweigh the other hook's refusal.
  const mayBeSilent = event.runtime.name === hook.wiredFor;
  return inTurn(workplace.home, event.session, () => {
    if (mayBeSilent && isAnsweredAlready(workplace, event, hook)) return {};
    // Where the runtime's own hook is wired too, that hook counts the refusal.
    if (mayBeSilent || !workplace.command()) noteRuleUse(workplace.home, "refused", ruleIds);
    return { refusal: text };
  });
}

async function lastCopyLost({ place }: Workplace, event: HookEvent): Promise<string | undefined> {
  const sweeps = lasting(event.sweeps);
  if (sweeps.length === 0) return undefined;
  const { lastCopyRefusal } = await import("./last_copy.ts");
  return lastCopyRefusal(place, sweeps);
}

async function refusalIn(
  workplace: Workplace,
  event: HookEvent,
  hook: Hook,
  abroad: FilesAbroad,
): Promise<Refusal | undefined> {
  const text = refusalOf(workplace, event, hook.personsCommand) ??
    await lastCopyLost(workplace, event);
  if (text) return { text };
  return await forbiddenCommand(workplace, event) ?? await forbiddenCode(workplace, event, abroad);
}

/** What a finished call has changed, and what is wrong with the part that no hook could see before. */
async function aftermath(
  workplace: Workplace,
  event: HookEvent,
  warn: Warn,
): Promise<Work & { warnings: string[] }> {
  // An edit that failed has changed nothing, but a script may have got some way.
  const edited = event.moment === "after_tool" ? workplace.written : [];
  const edits = attempt(() => unseenEdits(workplace, event));
  if (!edits?.changed.length) {
    const isUnread = event.moment === "after_tool" && event.unread === "edit" &&
      event.written.length === 0;
    return { written: edited, manifests: [], warnings: isUnread ? [UNREAD_EDIT] : [] };
  }
  const { judgeUnseenEdits } = await import("./after_call.ts");
  const judged = await judgeUnseenEdits(workplace.place, event, edits).catch(warn);
  return { written: [...edited, ...edits.changed], manifests: [], warnings: [], ...judged };
}

/** What one ledger has to tell the agent. */
async function textFrom(
  workplace: Workplace,
  event: HookEvent,
  hook: Hook,
  abroad: FilesAbroad,
): Promise<string> {
  const { home } = workplace;
  const isAfter = event.moment === "after_tool" || event.moment === "failed_tool";
  const { warnings, ...work } = isAfter
    ? await aftermath(workplace, event, hook.warn)
    : { written: [], manifests: [], warnings: [] };
  const elsewhere = Array.from(abroad.values(), ({ path }) => path);
  const files = [...new Set([...workplace.files, ...work.written, ...elsewhere])];
  return await inTurn(home, event.session, () => {
    if (event.moment === "start" && isAnsweredAlready(workplace, event, hook)) return "";
    const heard = attempt(() => forListener(home, event)) ?? event;
    return respond({ ...workplace, files }, heard, { work, warnings }, hook.warn);
  });
}

function withNoLedger({ place }: Workplace): Answer {
  const fault = sparseFault(place);
  return fault
    ? { text: `You have not been given the rules: ${fault.message}. ${fault.hint}` }
    : {};
}

/** The agent's own workplace comes first. */
export async function answerTo(
  workplaces: readonly Workplace[],
  event: HookEvent,
  hook: Hook,
): Promise<Answer> {
  const { runtime, moment } = event;
  const ruled = workplaces.filter(({ place }) => hasLedger(place));
  if (ruled.length === 0) return moment === "start" ? withNoLedger(workplaces[0]) : {};
  const [first] = ruled;
  const { home, command } = first;
  attempt(() => noteHookCall(home, runtime.name, moment === "start"));
  const approves = (): boolean =>
    !!event.asked && isApproved(event, hook.commands(), hook.personsCommand, command());
  if (moment === "permission") return { approved: approves() };
  const before = moment === "before_tool";
  const abroad = ruled.map((one): FilesAbroad =>
    attempt(() => filesAbroad(one, event)) ?? new Map()
  );
  for (const [at, workplace] of before ? ruled.entries() : []) {
    const refusal = await refusalIn(workplace, event, hook, abroad[at]);
    if (refusal) return await refuse(workplace, event, hook, refusal);
  }
  // A runtime may run another's hooks as well as its own, and one answer is enough.
  if (runtime.name !== hook.wiredFor && command()) return {};
  if (hook.scans && (moment === "stop" || moment === "reply")) {
    await import("./scan.ts").then(({ scanFinishedTurn }) => scanFinishedTurn(home, event))
      .catch(hook.warn);
  }
  if (before) ruled.forEach((workplace) => attempt(() => watchCall(workplace, event)));
  if (startsSubagent(event)) {
    return { input: taskWithRules(event, await textFrom(first, event, hook, abroad[0])) };
  }
  if (moment === "reply" || (before && !runtime.takesContextBeforeTool)) return {};
  const texts: string[] = [];
  for (const [at, workplace] of ruled.entries()) {
    const text = await textFrom(workplace, event, hook, abroad[at]);
    const folder = relative(workplaces[0].place.root, workplace.place.root);
    if (text) texts.push(folder ? `${otherLedgerHeading(folder)}\n\n${text}` : text);
  }
  const text = texts.join("\n\n");
  return before ? { text, input: mcpInput(first, event), approved: approves() } : { text };
}

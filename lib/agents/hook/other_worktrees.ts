// An agent that stays in one checkout may reach into another worktree by a full path.
import { basename, dirname, join, relative, within } from "../../base/path.ts";
import {
  branchOf,
  checkoutOf,
  listCheckouts,
  mayListWorktrees,
} from "../../store/git/worktrees.ts";
import { locate, type Place } from "../../store/ledger.ts";
import { PROGRAM } from "../program.ts";
import type { Answer } from "../runtimes/spec.ts";
import type { HookEvent } from "./event.ts";
import type { Workplace } from "./workplace.ts";

/** Files by their absolute paths: where each lies from the top of its worktree, and that one's branch. */
export type FilesAbroad = ReadonlyMap<string, { path: string; branch: string }>;

/** The deepest first, since one worktree may lie in another. */
function worktreesOf(place: Place): { top: string; branch: string }[] {
  const { host: { files }, root } = place;
  const own = checkoutOf(place);
  if (!own || !mayListWorktrees(files, own)) return [];
  return listCheckouts(files, own).map((checkout) => ({
    top: join(checkout.top, relative(own.top, root)),
    branch: branchOf(files, checkout) ?? basename(checkout.top),
  })).sort((a, b) => b.top.length - a.top.length);
}

/** The worktree that the agent is in, even if it is out of the hook's reach. */
function agentsRoot({ place }: Workplace, { cwd }: HookEvent): string {
  if (place.host.files.allowed("read", cwd)) return place.root;
  return worktreesOf(place).find(({ top }) => within(top, cwd) !== undefined)?.top ?? place.root;
}

/** Our MCP server stays where the session began, and only a hook hears where the agent is now. */
export function mcpInput(workplace: Workplace, event: HookEvent): Answer["input"] {
  const { tool } = event;
  const isOurs = tool.name.startsWith(`mcp__${PROGRAM}__`);
  return isOurs && !tool.input.root
    ? { ...tool.input, root: agentsRoot(workplace, event) }
    : undefined;
}

/** This checkout's rules stand in for those there: every signed rule is in both. */
export function filesAbroad({ place, inside }: Workplace, event: HookEvent): FilesAbroad {
  const { host, root } = place;
  const paths = [...event.written, ...event.read].filter((path) => {
    const inner = inside(path);
    return !inner || locate(host, { cwd: dirname(join(root, inner)) }) !== root;
  });
  const worktrees = paths.length > 0 ? worktreesOf(place) : [];
  return new Map(paths.flatMap((path) => {
    const worktree = worktrees.find(({ top }) => within(top, path));
    if (!worktree || worktree.top === root) return [];
    return [[path, { path: within(worktree.top, path)!, branch: worktree.branch }] as const];
  }));
}

// An agent that stays in one checkout may reach into another worktree by a full path.
import { dirname, join, relative, within } from "../../base/path.ts";
import { checkoutOf, listCheckouts, mayListWorktrees } from "../../store/git/worktrees.ts";
import { locate, type Place } from "../../store/ledger.ts";
import type { HookEvent } from "./event.ts";
import type { Workplace } from "./workplace.ts";

/** Files by their absolute paths, and where each lies from the top of its own worktree. */
export type FilesAbroad = ReadonlyMap<string, string>;

/** The deepest first, since one worktree may lie in another. */
function worktreeRoots(place: Place): string[] {
  const { host: { files }, root } = place;
  const checkout = checkoutOf(place);
  if (!checkout || !mayListWorktrees(files, checkout)) return [];
  return listCheckouts(files, checkout).map(({ top }) => join(top, relative(checkout.top, root)))
    .sort((a, b) => b.length - a.length);
}

/** The worktree that the agent is in, even one that is out of the hook's reach. */
export function agentsRoot({ place }: Workplace, { cwd }: HookEvent): string {
  if (place.host.files.allowed("read", cwd)) return place.root;
  return worktreeRoots(place).find((top) => within(top, cwd) !== undefined) ?? place.root;
}

/** This checkout's rules stand in for those there: every signed rule is in both. */
export function filesAbroad({ place, inside }: Workplace, event: HookEvent): FilesAbroad {
  const { host, root } = place;
  const paths = [...event.written, ...event.read].filter((path) => {
    const inner = inside(path);
    return !inner || locate(host, { cwd: dirname(join(root, inner)) }) !== root;
  });
  const roots = paths.length > 0 ? worktreeRoots(place) : [];
  return new Map(paths.flatMap((path) => {
    const top = roots.find((top) => within(top, path));
    return top && top !== root ? [[path, within(top, path)!] as const] : [];
  }));
}

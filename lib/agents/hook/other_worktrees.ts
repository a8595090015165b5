// An agent that stays in one checkout may reach into another worktree by a full path.
import { dirname, join, relative, within } from "../../base/path.ts";
import { checkoutOf, listCheckouts, mayListWorktrees } from "../../store/git/worktrees.ts";
import { locate } from "../../store/ledger.ts";
import type { HookEvent } from "./event.ts";
import type { Workplace } from "./workplace.ts";

/** Files by their absolute paths, and where each lies from the top of its own worktree. */
export type FilesAbroad = ReadonlyMap<string, string>;

/** This checkout's rules stand in for those there: every signed rule is in both. */
export function filesAbroad({ place, inside }: Workplace, event: HookEvent): FilesAbroad {
  const { host, root } = place;
  const paths = [...event.written, ...event.read].filter((path) => {
    const inner = inside(path);
    return !inner || locate(host, { cwd: dirname(join(root, inner)) }) !== root;
  });
  const checkout = paths.length > 0 && checkoutOf(place);
  if (!checkout || !mayListWorktrees(host.files, checkout)) return new Map();
  // The deepest first, since one worktree may lie in another.
  const roots = listCheckouts(host.files, checkout)
    .map(({ top }) => join(top, relative(checkout.top, root)))
    .sort((a, b) => b.length - a.length);
  return new Map(paths.flatMap((path) => {
    const top = roots.find((top) => within(top, path));
    return top && top !== root ? [[path, within(top, path)!] as const] : [];
  }));
}

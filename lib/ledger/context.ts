import type { Problem } from "../model/lines/mod.ts";
import { covers } from "../model/paths/governing.ts";
import { readAgentView } from "../store/cache/agent_view.ts";
import type { Place } from "../store/ledger.ts";
import { readingsOf } from "../store/named_paths.ts";
import { renderContext } from "../views/agent/context.ts";

export interface ContextRequest {
  /** Files or folders. With none, every rule applies. */
  paths?: readonly string[];
  /** Where relative paths start. The default is the repository's top. */
  cwd?: string;
  maxTokens?: number;
}

/** What an agent needs before it works, from the inputs as they are now. It takes no lock. */
export function context(
  place: Place,
  { paths = [], cwd = place.root, maxTokens }: ContextRequest = {},
): { text: string; json: object; problems: Problem[] } {
  const targets = paths.flatMap((path) => readingsOf(place, cwd, path));
  const scopes = (scope: readonly string[] | undefined): boolean =>
    targets.some((target) => covers(scope, target));
  const narrowed = targets.length > 0;
  const view = readAgentView(place, narrowed ? { scopes } : undefined);
  const rendered = renderContext(view, {
    maxTokens,
    tied: narrowed ? view.tiedTo(targets) : [],
    applies: narrowed ? ({ attributes }) => scopes(attributes.scope) : undefined,
  });
  return Object.assign(rendered, { problems: view.problems });
}

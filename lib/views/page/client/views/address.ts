// What the list shows, and the address that says so: #decisions/tier1?q=cache&agent=api.

export interface Selection {
  view: string;
  /** By default the view's first. */
  filter?: string;
  query: string;
  agent: string;
  run: string;
  reviewer: string;
}

export const UNNARROWED = { query: "", agent: "", run: "", reviewer: "" };

const PARAMETERS = { query: "q", agent: "agent", run: "run", reviewer: "for" } as const;
const NARROWINGS = Object.keys(PARAMETERS) as (keyof typeof PARAMETERS)[];

export function addressOf(selection: Selection): string {
  const given = NARROWINGS.filter((name) => selection[name])
    .map((name) => [PARAMETERS[name], selection[name]]);
  const parameters = new URLSearchParams(given).toString();
  return `#${selection.view}/${selection.filter}${parameters && `?${parameters}`}`;
}

/** `target` is a view's name or an ID. An address that names only a view leaves the search as it is. */
export function readAddress(hash: string): { target: string; selection: Partial<Selection> } {
  const [, path, rest] = /^#?([^?]*)\??([^]*)/.exec(hash)!;
  const [target, filter] = decodeURIComponent(path.replace(/%(?![0-7][0-9a-f])/gi, "%25")).split(
    "/",
  );
  const parameters = new URLSearchParams(rest);
  const narrowings = NARROWINGS.map((name) => [name, parameters.get(PARAMETERS[name]) ?? ""]);
  return { target, selection: { filter, ...(filter || rest) && Object.fromEntries(narrowings) } };
}

// One file has many names: through a link to the checkout and, on some systems, in any letter case.
// Scopes know only the name that git has.
import { attempt } from "../../base/errors.ts";
import { foldName, resolve, spelledLike, within } from "../../base/path.ts";
import { followLinks, pathIn, type Place } from "../ledger.ts";

/** Follows links only until it reaches the repository, since git follows no link inside. */
function throughLinks({ root, host }: Place, path: string): string | undefined {
  const names = path.split("/");
  for (let count = 2; count <= names.length; count++) {
    const folder = names.slice(0, count).join("/");
    if (!host.files.allowed("read", folder)) continue;
    const real = host.files.realPath(folder);
    if (!real) return undefined;
    const inner = within(resolve(followLinks(host, root)), resolve(real));
    if (inner !== undefined) return [inner, ...names.slice(count)].filter(Boolean).join("/");
  }
}

/** Each name as its folder lists it, as far as the path exists and may be read. */
function asListed(place: Place, inner: string): string {
  const { files } = place.host;
  return inner.split("/").reduce((reached, name) => {
    const folder = reached ? pathIn(place, reached) : place.root;
    const entries = files.allowed("read", folder) && attempt(() => files.list(folder)) || [];
    const alike = entries.map((entry) => entry.name).filter((own) =>
      foldName(own) === foldName(name)
    );
    const listed = alike.includes(name) ? name : alike[0] ?? name;
    return reached ? `${reached}/${listed}` : listed;
  }, "");
}

/** A resolved path from the repository's top, or `undefined` if it lies outside by any name. */
export function ownPath(place: Place, path: string): string | undefined {
  const { root, host: { ignoresCase = false } } = place;
  const inner = within(root, path) ?? within(root, spelledLike(root, path, ignoresCase)) ??
    attempt(() => throughLinks(place, path));
  return inner && ignoresCase ? asListed(place, inner) : inner;
}

/** Linux follows no longer chain of links. */
const MOST_LINKS = 40;

/**
 * The file that a write to `inner` would change, which need not exist yet. Both paths are from the
 * repository's top. Where a link leaves the repository or cannot be read, this is `inner` itself.
 */
export function realTarget(place: Place, inner: string): string {
  const { files } = place.host;
  const names = inner.split("/");
  let [reached, links] = [place.root, 0];
  for (let name; (name = names.shift()) !== undefined;) {
    const path = `${reached}/${name}`;
    const isLink = files.allowed("read", path) && attempt(() => files.lstat(path))?.isSymlink;
    const target = isLink && attempt(() => files.readLink(path));
    if (!target) reached = path;
    else {
      const linked = ++links <= MOST_LINKS && ownPath(place, resolve(reached, target));
      if (typeof linked !== "string") return inner;
      names.unshift(...linked.split("/").filter(Boolean));
      reached = place.root;
    }
  }
  return links > 0 && within(place.root, reached) || inner;
}

// Finds what the ledger already has for each file of an import.
import { originOf, recordFieldsOf, type Source } from "../../adr/convert.ts";
import { numberKey } from "../../adr/read/references.ts";
import { fileOfKey } from "../../adr/standing.ts";
import { dirname, resolve } from "../../base/path.ts";
import { shortId } from "../../model/lookup/references.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { attributesOfSubject, type Subject, titleOf } from "../../model/lookup/subjects.ts";
import type { Place } from "../../store/ledger.ts";
import { note } from "./sources.ts";

interface Names {
  file: string;
  title: string;
  alias?: string;
}

interface Orphan extends Names {
  subject: Subject;
  hash: string;
}

/** By path or, where the old file is gone, by its text, and then in its folder by its title or its number. */
export function matchSources(
  place: Place,
  snapshot: Snapshot,
  sources: Source[],
): Map<Source, Subject> {
  const { files } = place.host;
  const isGone = (file: string): boolean => {
    const path = resolve(place.root, file);
    return files.allowed("read", path) && !files.stat(path);
  };
  const byKey = new Map<string, Subject>();
  const orphans = new Set<Orphan>();
  for (const subject of [...snapshot.topics.values(), ...snapshot.decisions.values()]) {
    const { imported_from: origin, detail, rigor, alias } = attributesOfSubject(subject);
    if (origin) {
      byKey.set(origin.file, subject);
      const file = fileOfKey(origin.file);
      if (isGone(file)) {
        orphans.add({ subject, file, title: titleOf(subject), hash: origin.hash, alias });
      }
    } else if (rigor && detail) byKey.set(detail.file, subject);
  }
  const matches = new Map<Source, Subject>();
  const unmatched = (): Source[] => sources.filter((source) => !matches.has(source));
  const adopt = (source: Source, orphan: Orphan): void => {
    matches.set(source, orphan.subject);
    orphans.delete(orphan);
  };
  for (const source of sources) {
    if (byKey.has(source.key)) matches.set(source, byKey.get(source.key)!);
  }
  const byHash = Map.groupBy(orphans, ({ hash }) => hash);
  for (const source of unmatched()) {
    const orphan = byHash.get(originOf(source).hash)?.pop();
    if (orphan) adopt(source, orphan);
  }
  const matchBy = (what: string, keyOf: (names: Names) => string): void => {
    const candidates = Map.groupBy(orphans, keyOf);
    const rivals = Map.groupBy(unmatched(), (source) => keyOf(namesOf(source)));
    for (const [key, [source, ...others]] of rivals) {
      const [orphan, ...more] = candidates.get(key) ?? [];
      if (!orphan) continue;
      const gone = `has the ${what} of ${orphan.file} (${
        shortId(orphan.subject.id)
      }), which is gone`;
      const certain = others.length + more.length === 0;
      if (certain) adopt(source, orphan);
      note(
        source,
        `${gone}; ${
          certain ? "taken for the same record" : "others have it too, so that settles nothing"
        }`,
      );
    }
  };
  // The title goes first, because a renumbered file may have taken another's number.
  matchBy("title", ({ file, title }) => `${dirname(file)}\n${title}`);
  matchBy("number", numberKey);
  return matches;
}

function namesOf(source: Source): Names {
  return { file: source.path, title: recordFieldsOf(source).summary, alias: source.alias };
}

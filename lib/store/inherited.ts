// Reads the ledgers that the config `extends`, each under its own signers.
import { shortId } from "../model/lookup/references.ts";
import { isRuling } from "../model/replay.ts";
import { filledRuleFiles, type RuleFile } from "./rule_files.ts";
import { LedgerError } from "../base/errors.ts";
import { join } from "../base/path.ts";
import { plural } from "../base/text.ts";
import { CONFIG, LEDGER } from "../model/layout.ts";
import { errorsIn, type LedgerFile } from "../model/lines/mod.ts";
import {
  distinctId,
  type Gap,
  type Inheritance,
  inheritedFrom,
  isSignedRule,
  NO_INHERITANCE,
} from "../model/rules/inherited.ts";
import type { Trust } from "../model/signing/trust.ts";
import { deriveSnapshot, select, type Snapshot } from "../model/snapshot.ts";
import { readConfig } from "./config.ts";
import { followLinks, hasLedger, pathIn, type Place } from "./ledger.ts";
import { readLedgerFiles } from "./reader.ts";
import type { Unverified } from "./signing/signatures.ts";
import { readSoundSigners, trustFrom } from "./signing/signers.ts";

interface Source {
  source: string;
  files: LedgerFile[];
  trust: Trust | undefined;
  /** The files in which this repository has committed that source's rules. */
  taken: RuleFile[];
}

export type UnverifiedInheritance = Unverified<Inheritance> & { sources: string[] };

/** The config that `init` writes has the key in a comment. */
export function mentionsExtends(config: string): boolean {
  return config.replace(/^\s*\/\/.*/gm, "").includes('"extends"');
}

/** Spares most repositories the parser of the config, which a hook otherwise never loads. */
export function extendingConfig(place: Place): string | undefined {
  const path = pathIn(place, CONFIG);
  const text = place.host.files.allowed("read", path) && place.host.files.readText(path);
  return text && mentionsExtends(text) ? text : undefined;
}

export function placeOf(place: Place, source: string): Place {
  return { root: pathIn(place, source), host: place.host };
}

export function readInherited(place: Place): UnverifiedInheritance {
  const named = new Set<string>();
  const read: Source[] = [];
  const gaps: Gap[] = [];
  // A link that leads back would otherwise be followed without end.
  const realPaths = new Set([place.root]);

  function readSource(source: string): void {
    const other = placeOf(place, source);
    if (!place.host.files.allowed("read", other.root)) {
      gaps.push({ source, cause: "the permissions hide that folder. Run this at the top." });
    } else if (!hasLedger(other)) {
      const cause = `it has no ${LEDGER} folder. Check out the submodule, or install the package.`;
      gaps.push({ source, cause });
    } else if (!realPaths.has(followLinks(place.host, other.root))) {
      realPaths.add(followLinks(place.host, other.root));
      read.push({
        source,
        files: readLedgerFiles(other),
        trust: trustFrom(readSoundSigners(other)),
        taken: filledRuleFiles(place, source),
      });
      follow(other, `${source}/`);
    }
  }

  function unlessRefused(source: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      gaps.push({ source, cause: `${error.message.replace(/\s*\n\s*/g, " ")}.` });
    }
  }

  function follow(heir: Place, prefix: string): void {
    if (extendingConfig(heir) === undefined) return;
    unlessRefused(`the ledgers that ${prefix}${CONFIG} extends`, () => {
      for (const entry of readConfig(place.host.files, heir.root).extends) {
        const source = join(prefix, entry).replace(/\/$/, "");
        if (named.has(source)) continue;
        named.add(source);
        unlessRefused(source, () => readSource(source));
      }
    });
  }

  follow(place, "");
  let derived = read.length + gaps.length === 0 ? NO_INHERITANCE : undefined;
  return {
    sources: [...named],
    files: read.flatMap(({ files, trust }) => trust ? files : []),
    derive: () => derived ??= { sources: [...named], ...inheritanceOf(read, gaps) },
  };
}

/**
 * A ledger only grows, so a later version still has each verdict on a rule that was taken from it.
 * `git pull` leaves a submodule or a package behind in just this way.
 */
function outdatedGap(source: string, snapshot: Snapshot, taken: readonly RuleFile[]): Gap[] {
  const known = new Set(
    select(snapshot, ({ history, unverified }) => history.some(isRuling) || unverified.length > 0)
      .map(({ id }) => shortId(distinctId(id, source))),
  );
  const lacking = taken.find((file) => !known.has(file.shortId));
  if (!lacking) return [];
  const cause =
    `it is too old to have the rule in ${lacking.path}. Run \`git submodule update\`, ` +
    "or install the packages. If you mean to go back to this version, empty that file.";
  return [{ source, cause, isOutdated: true }];
}

function inheritanceOf(
  sources: readonly Source[],
  unread: readonly Gap[],
): Omit<Inheritance, "sources"> {
  const gaps = [...unread];
  const rules = sources.flatMap(({ source, files, trust, taken }) => {
    const snapshot = deriveSnapshot(files, trust);
    gaps.push(...outdatedGap(source, snapshot, taken));
    const violations = errorsIn(snapshot.problems).length;
    if (violations > 0) {
      const cause = `that ledger has ${plural(violations, "violation")}, which may hide some. ` +
        "`decisionctl validate` in that folder lists them.";
      gaps.push({ source, cause });
    }
    return select(snapshot, (rule) => isSignedRule(rule) && !rule.unmerged)
      .map((rule) => inheritedFrom(source, rule));
  });
  return { rules, gaps };
}

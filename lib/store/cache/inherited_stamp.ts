// Tells whether the inherited rules may have changed, without reading their ledgers.
import type { Stamp } from "../files/interface.ts";
import { fingerprint } from "../../base/hash.ts";
import {
  ACKS,
  ACTIVE,
  ALLOWED_SIGNERS,
  CONFIG,
  COPIES,
  EVENTS,
  LEDGER,
  RULE_FILES,
  RULINGS,
} from "../../model/layout.ts";
import { extendingConfig, placeOf } from "../inherited.ts";
import { hasLedger, pathIn, type Place, visible } from "../ledger.ts";
import { listArchiveFolders, listInputsIn } from "../reader.ts";
import { stampOfAll } from "./stamps.ts";

function stampOfSource(source: Place): Stamp | string {
  if (!source.host.files.allowed("read", source.root)) return "hidden";
  if (!hasLedger(source)) return "missing";
  const folders = [LEDGER, ACTIVE, EVENTS, RULINGS, COPIES, ...listArchiveFolders(source)];
  const growing = [ACKS, CONFIG, ALLOWED_SIGNERS, ...listInputsIn(source, ACTIVE)];
  const present = [...folders, ...growing].filter((path) =>
    visible(source.host, pathIn(source, path))
  );
  return stampOfAll(source, ".", present);
}

/** Empty if the config extends nothing, and `null` if a source has changed too lately to tell. */
export function inheritedStamp(place: Place, sources: readonly string[]): string | null {
  const config = extendingConfig(place);
  if (config === undefined) return "";
  const stamps = sources.map((source) => stampOfSource(placeOf(place, source)));
  if (visible(place.host, pathIn(place, RULE_FILES))) {
    stamps.push(stampOfAll(place, RULE_FILES, ["."]));
  }
  return stamps.includes(null) ? null : fingerprint(config + stamps.join());
}

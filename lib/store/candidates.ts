// Candidates wait in .decisions/local, one file each. Adding one is a single step and needs no lock.
import * as z from "zod/mini";
import { type Candidate, findingSchema, remarkSchema } from "../../schema/candidate.ts";
import { decodeText, encodeText } from "../base/encoding.ts";
import { parseJson } from "../base/json.ts";
import { LOCAL } from "../model/layout.ts";
import { confined } from "./confine.ts";
import { pathIn, type Place } from "./ledger.ts";
import { ensureLocal, publish } from "./local.ts";
import { readBytes } from "./reader.ts";

export interface Shelf<Kept extends Candidate> {
  folder: string;
  schema: z.ZodMiniType<Kept>;
}

export const REMARKS = { folder: `${LOCAL}/candidates`, schema: remarkSchema };
/** What `backfill` has shown, so that a later call can act on it by ID. */
export const FINDINGS = { folder: `${LOCAL}/backfill`, schema: findingSchema };

export function shelfPath({ folder }: Shelf<Candidate>, id: string): string {
  return `${folder}/${id}.json`;
}

/** A file that is not a candidate is passed over: a scan can make it again. */
export function readShelf<Kept extends Candidate>(place: Place, shelf: Shelf<Kept>): Kept[] {
  return place.host.files.list(pathIn(place, shelf.folder))
    .filter(({ name, isFile }) => isFile && name.endsWith(".json"))
    .flatMap(({ name }) => {
      const bytes = readBytes(place, `${shelf.folder}/${name}`);
      return z.safeParse(shelf.schema, parseJson(bytes && decodeText(bytes) || "")).data ?? [];
    });
}

/** It takes the place of an earlier one with its ID. */
export function shelve<Kept extends Candidate>(place: Place, shelf: Shelf<Kept>, kept: Kept): void {
  const { files } = place.host;
  ensureLocal(place);
  files.makeFolder(confined(place, shelf.folder));
  const path = confined(place, shelfPath(shelf, kept.id));
  files.remove(path);
  publish(place, path, encodeText(`${JSON.stringify(kept)}\n`));
}

import type { Place } from "./ledger.ts";
import { listSegments, readBytes } from "./reader.ts";

/** Whether any segment mentions the ID, even in a damaged line. */
export function isIdTaken(place: Place, id: string): boolean {
  const decoder = new TextDecoder();
  return listSegments(place).some((path) => decoder.decode(readBytes(place, path)).includes(id));
}

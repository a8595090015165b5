// Stamps thousands of files, which is most of what a hook does on a large ledger.
import { mix } from "../base/hash.ts";
import type { Stamp, Trust } from "./files.ts";

/** All that is needed here of a `Date`. */
class Milliseconds {
  constructor(private readonly value: number) {}

  getTime(): number {
    return this.value;
  }
}

function stampOf(path: string, { now, calmMs }: Trust): Stamp {
  const { ino, size, mtime, ctime } = Deno.statSync(path);
  const modified = mtime?.getTime() ?? 0;
  const age = Math.abs(now - modified);
  // Some file systems keep whole seconds only, and FAT even ones.
  if (age < 2000 && (age < calmMs || modified % 1000 === 0)) return null;
  // No program can set `ctime`. Deno gives it in whole seconds, and Deno 1 not at all.
  return mix(mix(mix(ino ?? 0, size), modified), ctime?.getTime() ?? 0);
}

/**
 * Fills `stamps`, and throws at a missing file. Deno makes four objects of the global `Date` for each
 * file, a tenth of the cost, so a lighter class stands in. No other code can run meanwhile.
 */
export function stampEach(
  folder: string,
  names: readonly string[],
  trust: Trust,
  stamps: Stamp[],
): void {
  const [start, realDate] = [`${folder}/`, Date];
  Reflect.set(globalThis, "Date", Milliseconds);
  try {
    for (let index = 0; index < names.length; index++) {
      stamps[index] = stampOf(start + names[index], trust);
    }
  } finally {
    Reflect.set(globalThis, "Date", realDate);
  }
}

// Part of the bundle: it opens the large chunks, which are stored compressed.
import { inflateSync } from "fflate";

export function unpack(packed: string): string {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new TextDecoder().decode(inflateSync(bytes));
}

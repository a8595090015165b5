// Web Crypto's digest is asynchronous, and deriving state is not.
import { sha256 as digest } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { encodeText } from "./encoding.ts";

/** As 64 hex digits. Unlike `fingerprint`, it holds against someone who wants a collision. */
export function sha256(text: string): string {
  return bytesToHex(digest(encodeText(text)));
}

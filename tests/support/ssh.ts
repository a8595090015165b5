// Keys and signatures from the real ssh-keygen, and a stand-in for a hardware key.
import { execute, succeeded } from "./repo.ts";

export const keygen = (args, options) => execute("ssh-keygen", args, options);

export class Key {
  /** Makes a key with no passphrase at that path. */
  static async create(path, type = "ed25519", ...more) {
    succeeded(await keygen(["-q", "-t", type, ...more, "-N", "", "-C", "", "-f", path]));
    return Object.assign(new Key(), { path, public: Deno.readTextFileSync(`${path}.pub`).trim() });
  }

  async sign(message, namespace = "decisionctl", ...more) {
    const args = ["-Y", "sign", "-n", namespace, "-f", this.path, ...more];
    return `${succeeded(await keygen(args, { stdin: message }))}\n`;
  }
}

/** Whether ssh-keygen accepts the signature. `folder` is a `Repo` for the files that it needs. */
export async function sshAccepts(folder, list, name, message, signature, ...more) {
  folder.write(".git/list", list);
  folder.write(".git/signature", signature);
  const args = ["-Y", "verify", "-n", "decisionctl", "-I", name, "-f", folder.path(".git/list")];
  const { code } = await keygen([...args, "-s", folder.path(".git/signature"), ...more], {
    stdin: message,
  });
  return code === 0;
}

const bytesOf = (part) =>
  typeof part === "string" ? [...new TextEncoder().encode(part)] : [...part];
const uint32 = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
const strings = (...parts) =>
  parts.map(bytesOf).flatMap((part) => [...uint32(part.length), ...part]);
const hashed = async (name, part) =>
  new Uint8Array(await crypto.subtle.digest(name, Uint8Array.from(bytesOf(part))));

function mpint(bytes) {
  const digits = [...bytes].slice(bytes.findIndex(Boolean));
  return digits[0] >= 128 ? [0, ...digits] : digits;
}

export function armour(bytes) {
  const body = Uint8Array.from(bytes).toBase64().replace(/.{1,70}/g, "$&\n");
  return `-----BEGIN SSH SIGNATURE-----\n${body}-----END SSH SIGNATURE-----\n`;
}

export function unarmour(text) {
  return Uint8Array.fromBase64(text.replace(/-----.*-----|\s/g, ""));
}

/** Signs as OpenSSH's PROTOCOL.u2f says that a token does. `kind` is "ed25519" or "ecdsa". */
export async function hardwareKey(kind) {
  const isEd = kind === "ed25519";
  const type = `sk-${isEd ? "ssh-ed25519" : "ecdsa-sha2-nistp256"}@openssh.com`;
  const algorithm = isEd ? "Ed25519" : { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
  const pair = await crypto.subtle.generateKey(algorithm, true, ["sign", "verify"]);
  const point = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
  const key = strings(type, ...isEd ? [] : ["nistp256"], point, "ssh:");
  async function sign(message, { touched = true } = {}) {
    const digest = await hashed("SHA-512", message);
    const data = [...bytesOf("SSHSIG"), ...strings("decisionctl", "", "sha512", digest)];
    const tail = [Number(touched), ...uint32(7)];
    const signed = [...await hashed("SHA-256", "ssh:"), ...tail, ...await hashed("SHA-256", data)];
    const raw = new Uint8Array(
      await crypto.subtle.sign(algorithm, pair.privateKey, Uint8Array.from(signed)),
    );
    const value = isEd ? raw : strings(mpint(raw.slice(0, 32)), mpint(raw.slice(32)));
    const fields = strings(key, "decisionctl", "", "sha512", [...strings(type, value), ...tail]);
    return armour([...bytesOf("SSHSIG"), ...uint32(1), ...fields]);
  }
  return { public: `${type} ${Uint8Array.from(key).toBase64()}`, sign };
}

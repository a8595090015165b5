// Settings that an editor or a shell saved in an odd form must never count for less in silence.
import assert from "node:assert/strict";
import { parseSigners } from "../../lib/base/ssh/allowed_signers.ts";
import { systemHost } from "../../lib/store/host.ts";
import { readSensitivePaths } from "../../lib/store/inputs.ts";
import { says } from "../support/observe.ts";
import { Repo } from "../support/repo.ts";

/** As Windows PowerShell's >> adds it to a file. */
const asUtf16 = (text) => text.replace(/[^]/g, "$&\0");

Deno.test("sensitive paths are read with any line end, and refused with UTF-16 among them", async () => {
  using repo = await Repo.create();
  function read(text) {
    repo.write(".agents/decisions/sensitive_paths.txt", text);
    return readSensitivePaths({ root: repo.root, host: systemHost() });
  }
  for (const end of ["\n", "\r\n", "\r"]) {
    assert.deepEqual(read(["# Ours", "auth/ # keys", "*.tf"].join(end)), ["auth/", "*.tf"]);
  }
  assert.ok(read("cafe\u0301/").includes("caf\u00e9/"));
  assert.throws(() => read(`auth/\n${asUtf16("*.tf\r\n")}`), /UTF-16/);
});

Deno.test("a list of signers that cannot be read allows no one, and names the cause briefly", () => {
  const key = btoa(`\0\0\0\x0bssh-ed25519\0\0\0\x20${"k".repeat(32)}`);
  const line = `lead ssh-ed25519 ${key}`;
  assert.equal(parseSigners(line).signers.length, 1);
  const cases = [
    [`# Team\r${line}\r`, "a CR with no LF"],
    [asUtf16(`${line}\r\n`), "UTF-16"],
    ["x\n".repeat(100_000), "no line is read"],
    ["[".repeat(1_000_000), "expected a name"],
    [`${line}\n`.repeat(20_000), "over 1 MiB"],
  ];
  for (const [text, cause] of cases) {
    const { signers, faults } = parseSigners(text);
    assert.deepEqual(signers, []);
    assert.ok(faults.length <= 101);
    says(faults.at(-1).message, cause);
  }
});

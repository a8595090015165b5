// SSH signatures and the list of signers, held against the real ssh-keygen.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseSigners, principalsOf } from "../../lib/base/ssh/allowed_signers.ts";
import { signingKeyOf } from "../../lib/base/ssh/signature.ts";
import { SshError } from "../../lib/base/ssh/wire.ts";
import { holds } from "../support/properties.ts";
import { Repo } from "../support/repo.ts";
import { armour, hardwareKey, Key, sshAccepts, unarmour } from "../support/ssh.ts";

const MESSAGE = "Never log tokens, même en débogage\n";
const TYPES = [["ed25519"], ["rsa", "-b", "2048"]]
  .concat(["256", "384", "521"].map((bits) => ["ecdsa", "-b", bits]));

const keyOf = (signature, message = MESSAGE) =>
  signingKeyOf(signature, new TextEncoder().encode(message), "decisionctl");
const refusal = (cause) => (error) => error instanceof SshError && cause.test(error.message);

function everyKey(folder) {
  return Promise.all([
    ...TYPES.map((type) => Key.create(folder.path(type.join("")), ...type)),
    ...["ed25519", "ecdsa"].map(hardwareKey),
  ]);
}

Deno.test("each kind of key is accepted here and by ssh-keygen, and only for its own text", async () => {
  using folder = await Repo.create({ init: false });
  for (const key of await everyKey(folder)) {
    const signature = await key.sign(MESSAGE);
    for (const saved of [signature, signature.replaceAll("\n", "\r\n"), signature.trim()]) {
      assert.equal(await keyOf(saved), key.public.split(" ")[1]);
    }
    await assert.rejects(keyOf(signature, `${MESSAGE} `), refusal(/not a signature of this text/));
    assert.ok(await sshAccepts(folder, `lead ${key.public}`, "lead", MESSAGE, signature));
  }
});

Deno.test("another namespace, a short RSA key and an untouched hardware key are refused", async () => {
  using folder = await Repo.create({ init: false });
  const key = await Key.create(folder.path("key"));
  await keyOf(await key.sign(MESSAGE, "decisionctl", "-O", "hashalg=sha256"));
  await assert.rejects(keyOf(await key.sign(MESSAGE, "git")), refusal(/-n decisionctl/));
  const short = await Key.create(folder.path("short"), "rsa", "-b", "1024");
  await assert.rejects(keyOf(await short.sign(MESSAGE)), refusal(/2,048/));
  for (const kind of ["ed25519", "ecdsa"]) {
    const untouched = await (await hardwareKey(kind)).sign(MESSAGE, { touched: false });
    await assert.rejects(keyOf(untouched), refusal(/not touched/));
    const claimed = unarmour(untouched);
    claimed[claimed.length - 5] = 1;
    await assert.rejects(keyOf(armour(claimed)), refusal(/not a signature/));
  }
});

Deno.test("a damaged signature is refused with a cause, whatever the damage", async () => {
  using folder = await Repo.create({ init: false });
  const good = await Promise.all((await everyKey(folder)).map((key) => key.sign(MESSAGE)));
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 127, 128, 255));
  const splice = fc.tuple(fc.nat(2000), fc.nat(6), fc.array(byte, { maxLength: 6 }));
  const damage = fc.tuple(
    fc.nat(good.length - 1),
    fc.boolean(),
    fc.array(splice, { maxLength: 3 }),
  );
  await holds(
    fc.asyncProperty(damage, async ([index, inPlace, splices]) => {
      const original = [...unarmour(good[index])];
      const bytes = [...original];
      for (const [at, count, added] of splices) {
        bytes.splice(at % bytes.length, inPlace ? added.length : count, ...added);
      }
      if (bytes.join() !== original.join()) await assert.rejects(keyOf(armour(bytes)), SshError);
    }),
    1500,
  );
  const whole = unarmour(good[0]);
  for (let length = 0; length < whole.length; length++) {
    await assert.rejects(keyOf(armour(whole.slice(0, length))), SshError);
  }
  await holds(
    fc.asyncProperty(fc.nat(good[0].length - 3), fc.string({ minLength: 1 }), async (at, text) => {
      await keyOf(good[0].slice(0, at) + text + good[0].slice(at))
        .catch((error) => assert.ok(error instanceof SshError, error));
    }),
    300,
  );
});

Deno.test("a line of allowed_signers allows what ssh-keygen allows", async () => {
  using folder = await Repo.create({ init: false });
  const key = await Key.create(folder.path("key"));
  const signature = await key.sign(MESSAGE);
  const starts = [
    "lead",
    "other,lead",
    '"lead"',
    "  lead\t",
    "# lead",
    ...[
      'namespaces="git,decision*"',
      'NAMESPACES="decisionct?"',
      'namespaces="git"',
      'namespaces="*,!decisionctl"',
      "namespaces=decisionctl",
      'namespaces="a b",valid-after="20260101Z"',
      'namespaces="*",namespaces="*"',
      'valid-after="20260601120000Z"',
      'valid-after="20260601120001Z"',
      'valid-before="202606011200Z"',
      'valid-before="20260601Z"',
      'valid-after="20260101Z",valid-before="20270101Z"',
      'valid-before="2027"',
      "cert-authority",
      "no-touch-required",
    ].map((options) => `lead ${options}`),
  ];
  const answers = new Set();
  for (const start of starts) {
    const list = `# People\n\n${start} ${key.public} it's a "comment\r\n`;
    const time = Date.parse("2026-06-01T12:00:00Z");
    const names = principalsOf(
      parseSigners(list).signers,
      await keyOf(signature),
      "decisionctl",
      time,
    );
    const then = "-Overify-time=20260601120000Z";
    const expected = await sshAccepts(folder, list, "lead", MESSAGE, signature, then);
    assert.equal(names.includes("lead"), expected, start);
    answers.add(expected);
  }
  assert.equal(answers.size, 2);
});

Deno.test("any text is a list of signers, or of faults with their lines", () => {
  const key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5";
  const piece = fc.oneof(fc.string(), fc.constantFrom(key, " ", ",", '"', "\n", 'valid-after="'));
  holds(
    fc.property(fc.array(piece), (pieces) => {
      const text = pieces.join("");
      const { signers, faults } = parseSigners(text);
      const lines = text.split("\n").filter((line) => /^\s*[^#\s]/.test(line));
      assert.equal(signers.length + faults.length, lines.length);
    }),
    1000,
  );
});

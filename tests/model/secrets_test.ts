import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findSecret, findSecretInLine, redactSecrets } from "../../lib/model/secrets/mod.ts";
import { CREDENTIALS } from "../support/credentials.ts";

const screenLine = (raw: string) => findSecretInLine(raw, JSON.parse(raw));
const PASSWORD = "pass" + "word";

Deno.test("each family is named in text, in a line, in a key and in a torn line", () => {
  for (const { name, text } of CREDENTIALS) {
    assert.equal(findSecret(text), name);
    assert.equal(screenLine(JSON.stringify({ why: [`first\n${text}`] })), name);
    assert.equal(screenLine(JSON.stringify({ [text]: 1 })), name);
    assert.equal(findSecretInLine(JSON.stringify({ why: text }).slice(0, -2), undefined), name);
  }
});

Deno.test("escapes, repeated keys and deep nesting hide nothing", () => {
  for (const { name, text } of CREDENTIALS) {
    const escaped = text.replace(
      /./g,
      (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    assert.equal(screenLine(`{"why":"${escaped}"}`), name);
    assert.equal(findSecretInLine(`{"why":"${escaped}`, undefined), name);
    assert.equal(screenLine(`{"why":${JSON.stringify(text)},"why":"clean"}`), name);
  }
  const { name, text } = CREDENTIALS[0];
  assert.equal(screenLine(`${"[".repeat(100_000)}"${text}"${"]".repeat(100_000)}`), name);
});

Deno.test("a literal given to a credential field is a hit", () => {
  for (
    const text of [
      `${PASSWORD}=abc`,
      `${PASSWORD} = swordfish in staging`,
      `${PASSWORD}: swordfish`,
      `**${PASSWORD}:** hunter2 in staging`,
      `${PASSWORD}='two words'`,
      `${PASSWORD}=пароль`,
      `${PASSWORD}=pa(ss)w0rd`,
      `secret: ${"supersecretvalue"}`,
      `Server=db;Pwd=${"abc"};Database=app`,
      `token:${PASSWORD}=abc`,
      `API_KEY=${"abcdefgh"}`,
      `?access_token=${"0123abcd".repeat(5)}&page=2`,
    ]
  ) assert.equal(findSecret(text), "secret-assignment", text);
  assert.equal(screenLine(`{"a":{"${PASSWORD}" : "abc"}}`), "secret-assignment");
  assert.equal(screenLine(`{"db_${PASSWORD}":123456}`), "secret-assignment");
  assert.equal(screenLine(`{"${PASSWORD}":"\${DB_PASSWORD}","token":null}`), undefined);
});

Deno.test("ordinary prose, IDs, hashes and placeholders pass", () => {
  for (
    const text of [
      "Use risk-based-authentication-for-everything and disk-encryption-at-rest-2026",
      "Rate limit by token: bucket",
      "Design token: color-primary-500",
      "Token: 15-minute expiry. Password: argon2id. Secret: rotated monthly",
      "The username/password combination; password: users choose their own",
      "password=${DB_PASSWORD} token=$TOKEN secret={{ vault.key }} pwd=%PW% password=<yours>",
      'password="${DB_PASSWORD}" password=**** password=YOUR_PASSWORD password=...',
      "token = process.env.TOKEN; secret = load_secret(); password: string; Token::new",
      'Forbid `password=`, "token=" and "secret=" in code',
      "Never log the password:",
      "max_tokens=100000 token_count=12345678 max_token=4096 PWD=/srv/app",
      "run-2026-12-25-sk-worker-a1b2c3d4e5f6 run-2026-12-25-risk-agent-a1b2c3d4e5f6",
      "run-2026-12-25-sk-a1b2c3d4e5f6 by sk-worker with sk-ecdsa-sha2-nistp256@openssh.com",
      `About the token: D-2026-12-25-${"0123abcd".repeat(4)}, commit ${"0123abcd".repeat(5)}`,
      "postgres://app:${PW}@db/app https://example.com:8080/@scope/pkg ssh://git@example.com:22/a",
      "Send a Bearer authentication-header-value; xoxb-prefixed-tokens; npm_config_registry",
    ]
  ) {
    assert.equal(findSecret(text), undefined, text);
    assert.equal(screenLine(JSON.stringify({ why: text, summary: text })), undefined, text);
    assert.equal(redactSecrets(text), text);
  }
});

Deno.test("redaction removes the whole secret and keeps the words around it", () => {
  for (const { name, secret, text } of CREDENTIALS) {
    const redacted = redactSecrets(`Before. ${text} After.`);
    assert.match(redacted, new RegExp(`^Before\\. .*\\[redacted: ${name}\\].* After\\.$`));
    const rest = redacted.replace(`[redacted: ${name}]`, "");
    assert.ok(!rest.includes(secret.slice(-6)) && !rest.includes(secret.slice(0, 6)), name);
  }
  assert.equal(
    redactSecrets(`${PASSWORD}="${"two words ".repeat(50)}" next`),
    `${PASSWORD}="[redacted: secret-assignment]" next`,
  );
});

const PIECES = [
  ...["token", PASSWORD, "secret", "=", ":", " ", '"', "'", "\\", "\n", "sk-", "eyJ", ".", "://"],
  ...["@", "a1B2", "-", "_", "${", "[", "/", "Bearer ", "xoxb-", "ghs_1_", "run-2026-01-01-", ","],
  `-----BEGIN PRIVATE ${"KEY"}-----`,
];
const noise = fc.array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: "binary" })), {
  maxLength: 30,
}).map((pieces) => pieces.join(""));

Deno.test("fuzz: a credential amid any noise is found, and redacted text passes", async () => {
  await fc.assert(
    fc.property(noise, fc.constantFrom(...CREDENTIALS), noise, (before, credential, after) => {
      const text = `${before}\n${credential.text}\n${after}`;
      assert.match(screenLine(JSON.stringify({ text })) ?? "", /^[a-z-]{3,20}$/);
      assert.ok(!redactSecrets(text).includes(credential.secret));
      for (const any of [text, before + after, before + credential.secret + after]) {
        assert.equal(findSecret(redactSecrets(any)), undefined);
        assert.equal(screenLine(JSON.stringify([any])), findSecret(any));
        findSecretInLine(any, undefined);
      }
    }),
    { seed: 20261225, numRuns: 2000 },
  );
});

// At this length a quadratic pattern needs some 10^11 steps, so the test would not end.
Deno.test("hostile lines of a million characters are screened and redacted", () => {
  const units = ["eyJ", "sk-", "-sk-a", "://a:", "a:", "token=$", "token: ", "xoxb-a-", "\\", " "];
  for (const unit of [...units, PIECES.at(-1)!, `${PASSWORD}="`, "Bearer ", "a", "1", "@"]) {
    const text = `token ://${unit.repeat(1_000_000 / unit.length)}`;
    assert.equal(screenLine(JSON.stringify([text])), findSecret(text));
    assert.equal(findSecret(redactSecrets(text)), undefined);
  }
});

// Fails each file call of each changing command in turn.
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { diskError, repeatableHost } from "./support/faulty_host.ts";
import { MUTATIONS, repoFor } from "./support/mutations.ts";
import {
  active,
  CRASH,
  digest,
  lacks,
  LOCK,
  output,
  plantRun,
  PROJECTIONS,
  recordArgs,
  says,
  snapshotOf,
  STRESS,
} from "./support/observe.ts";
import { denoRun } from "./support/program.ts";
import { execute, Repo, succeeded } from "./support/repo.ts";

const TAKES_SPACE = ["write", "create", "makeFolder"];
const CHANGES = [...TAKES_SPACE, "truncate", "rename", "link", "remove"];

function fail(code) {
  throw diskError(code);
}

/** `at` picks the calls where the fault starts; `strike` then sees that call and each later one. */
const FAULTS = {
  "one call fails": {
    // These are most of the calls, and change nothing.
    at: ({ name }) => STRESS || !["stat", "lstat", "list"].includes(name),
    strike: (_call, since) => since === 0 ? fail("EIO") : undefined,
  },
  "the disk fills up": {
    at: ({ name }) => TAKES_SPACE.includes(name),
    strike({ name }, since) {
      if (name === "write" && since === 0) return 20;
      if (TAKES_SPACE.includes(name)) fail("ENOSPC");
    },
  },
  // Nothing can be taken back, so this leaves just what a writer killed at that step would leave.
  "every later call fails": {
    at: ({ name }) => CHANGES.includes(name),
    strike: () => fail("EIO"),
    fatal: true,
  },
};

function restore(repo, files) {
  for (const { name } of [...Deno.readDirSync(repo.root)]) {
    if (name !== ".git") Deno.removeSync(repo.path(name), { recursive: true });
  }
  for (const [path, bytes] of Object.entries(files)) repo.write(path, Uint8Array.fromBase64(bytes));
}

/** Runs the command once with no fault, to learn its calls and what it makes. */
async function rehearse(repo, { args, stdin, ...traits }) {
  const before = repo.contents();
  const known = [...snapshotOf(repo).decisions.keys()];
  const run = (watch, options) =>
    repo.cli(args, { stdin, host: repeatableHost(watch), ...options });
  const calls = [];
  const note = (call) => void calls.push(call);
  restore(repo, before);
  const printed = succeeded(await run(note, { onOutput: () => note({ name: "print" }) }));
  const after = repo.contents();
  assert.notDeepEqual(after, before);
  return { ...traits, run, calls, printed, known, before, after };
}

function assertSyncedInOrder(calls) {
  // The lock and the cache need not outlive a power cut.
  const lasting = (path) => path && !/\/\.decisions\/local(?:$|\/(?!quarantine))/.test(path);
  const unsynced = new Set();
  let lock = "not yet taken";
  calls.forEach(({ name, path, to }) => {
    if (name === "print") assert.equal(lock, "released");
    if (to?.endsWith(LOCK)) lock = "held";
    if (name === "remove" && path.endsWith(LOCK)) {
      assert.deepEqual([...unsynced], [], "not synced before the release");
      lock = "released";
    }
    if (name === "sync" || name === "syncFolder") unsynced.delete(path);
    if (!lasting(to ?? path) || !CHANGES.includes(name)) return;
    assert.equal(lock, "held", `${name} of ${path}`);
    if (name === "write" || name === "truncate") unsynced.add(path);
    if (name === "rename") assert.ok(!unsynced.has(path), `${path} was renamed before its sync`);
    if (name === "rename" || name === "makeFolder") unsynced.add(dirname(to ?? path));
  });
}

/** What a dead writer leaves: no record lost, and no file that is neither its old nor its new self. */
function assertNothingTorn(repo, { before, after, known }) {
  const text = (bytes) => new TextDecoder().decode(Uint8Array.fromBase64(bytes ?? ""));
  const versions = new Set([...Object.values(before), ...Object.values(after)]);
  for (const [path, bytes] of Object.entries(repo.contents())) {
    if (path.endsWith(".tmp") || versions.has(bytes)) continue;
    const wholeLines = /^$|\n$/.test(text(bytes)) && text(after[path]).startsWith(text(bytes));
    assert.ok(path.endsWith(".jsonl") && wholeLines, `${path} is torn`);
  }
  const { decisions } = snapshotOf(repo);
  assert.deepEqual(known.filter((id) => !decisions.has(id)), []);
}

function withoutGenerated(files) {
  const isInput = ([path]) => !PROJECTIONS.includes(path) && !path.endsWith(".tmp");
  return Object.fromEntries(Object.entries(files).filter(isInput));
}

function assertWhole(repo, rehearsal, { stdout, stderr }, failedPath) {
  const skipped = rehearsal.skipsUnreadable?.exec(failedPath);
  if (skipped && stderr.includes(skipped[1])) return;
  assert.equal(stdout.trim(), rehearsal.printed);
  if (rehearsal.thenDigest && /digest|generate/.test(stderr)) {
    assert.deepEqual(withoutGenerated(repo.contents()), withoutGenerated(rehearsal.after));
  } else assert.deepEqual(repo.contents(), rehearsal.after);
}

/** The same command again needs no help, though it may refuse what the first one finished. */
async function assertRecovers(repo, rehearsal) {
  const host = repeatableHost(undefined, 0x1000);
  if ((await rehearsal.run(undefined, { host })).code !== 0) {
    assert.deepEqual(withoutGenerated(repo.contents()), withoutGenerated(rehearsal.after));
  }
  succeeded(await repo.cli(["generate"], { host }));
  assert.deepEqual(Object.keys(repo.contents()).filter((path) => path.endsWith(".tmp")), []);
}

async function assertSurvives(repo, rehearsal, fault, start) {
  restore(repo, rehearsal.before);
  const paths = [];
  const result = await rehearsal.run((call) => {
    const since = paths.push(call.path) - 1 - start;
    return since < 0 ? undefined : fault.strike(call, since);
  });
  assert.ok(paths.length > start, "the fault was never reached");
  lacks(output(result), CRASH);
  if (repo.exists(LOCK)) says(result.stderr, LOCK);
  if (result.code === 0) return assertWhole(repo, rehearsal, result, paths[start]);

  assert.deepEqual([result.code, result.stdout], [1, ""]);
  says(result.stderr, /input\/output error|space/i);
  if (!fault.fatal) return assert.deepEqual(repo.contents(), rehearsal.before);
  assertNothingTorn(repo, rehearsal);
  await assertRecovers(repo, rehearsal);
}

for (const [name, mutation] of Object.entries(MUTATIONS)) {
  Deno.test(`${name} is done whole or not at all`, async (test) => {
    using repo = await repoFor(mutation);
    const rehearsal = await rehearse(repo, mutation);
    const calls = rehearsal.calls.filter((call) => call.name !== "print");

    await test.step("it syncs, then releases, then prints", () => {
      assertSyncedInOrder(rehearsal.calls);
    });
    await test.step("short writes change nothing", async () => {
      restore(repo, rehearsal.before);
      succeeded(await rehearsal.run((call) => call.name === "write" ? 61 : undefined));
      assert.deepEqual(repo.contents(), rehearsal.after);
    });
    for (const [title, fault] of Object.entries(FAULTS)) {
      await test.step(title, async () => {
        for (const [start, call] of calls.entries()) {
          if (!fault.at(call)) continue;
          await assertSurvives(repo, rehearsal, fault, start).catch((cause) => {
            throw new Error(`from call ${start}, ${call.name} of ${call.path}`, { cause });
          });
        }
      });
    }
  });
}

Deno.test("a write that the system itself cuts short is taken back", async () => {
  using repo = await Repo.create();
  const { run } = plantRun(repo, 5, [[1]]);
  await digest(repo);
  const before = repo.contents();
  const longRecord = recordArgs(run, 3, { tags: ["a"], briefing: "Words. ".repeat(2_000) });
  for (const args of [longRecord, ["ack", repo.lines(active(run))[0].id]]) {
    // The limit on a file's size falls inside the record, and inside the review page.
    const limited = ["-c", 'trap "" XFSZ; ulimit -f 8; exec "$@"', "sh", ...denoRun(args)];
    const env = { DENO_DIR: repo.path(".git/deno") };
    const result = await execute("sh", limited, { cwd: repo.root, env });
    assert.deepEqual([result.code, result.stdout], [1, ""], result.stderr);
    says(result.stderr, /too large/i);
    assert.deepEqual([repo.contents(), repo.exists(LOCK)], [before, false]);
  }
});

// The cache may make answers faster, and nothing else.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { inScope } from "../../lib/base/globs.ts";
import { agentView, notableIn, shortListsOf } from "../../lib/model/agent_view/mod.ts";
import { isStandingRule } from "../../lib/model/decision.ts";
import { errorsIn } from "../../lib/model/lines/mod.ts";
import { isIdTaken, readAgentView } from "../../lib/store/cache/agent_view.ts";
import { CACHE as CACHE_FOLDER } from "../../lib/store/cache/files.ts";
import { readCachedSnapshot } from "../../lib/store/cache/snapshot.ts";
import { denoFiles } from "../../lib/store/deno_files.ts";
import { systemHost } from "../../lib/store/host.ts";
import { listSegments, readSnapshot } from "../../lib/store/reader.ts";
import { VERSION } from "../../schema/version.ts";
import { Agent, short, storeRules } from "../support/hooks.ts";
import { jsonl } from "../support/observe.ts";
import { BRIEFING, payload, Repo, storedRecord } from "../support/repo.ts";

/** The cache distrusts files that are brand new. With a clock that is ahead, it trusts them all. */
function placeOf(repo, files = denoFiles) {
  return {
    root: repo.root,
    host: { ...systemHost(), files, now: () => new Date(Date.now() + 9e6) },
  };
}

const cacheFile = (n) => `${CACHE_FOLDER}/${["head", "index", "listing"][n % 3]}.${VERSION}`;
const plain = ({ edition: _edition, turnedDown: _unwanted, ...view }) =>
  JSON.parse(JSON.stringify(view));

function viewOf(snapshot) {
  const notable = notableIn(snapshot);
  const view = agentView(shortListsOf(snapshot), notable, notable.filter(isStandingRule).length);
  return { ...view, problems: errorsIn(snapshot.problems) };
}

const uncached = (place) => plain(viewOf(readSnapshot(place)));
const tick = (ms = 25) => new Promise((resolve) => setTimeout(resolve, ms));

/** Files that note in `paths` each one that is read, in whatever way. */
function noting(paths) {
  const note = (
    name,
  ) => [name, (path, ...rest) => (paths.push(path), denoFiles[name](path, ...rest))];
  return { ...denoFiles, ...Object.fromEntries(["read", "readText", "readRanges"].map(note)) };
}

function inputsRead(repo, read) {
  const paths = [];
  read(placeOf(repo, noting(paths)));
  return paths.filter((path) => path.endsWith(".jsonl")).map((path) =>
    path.slice(repo.root.length + 1)
  );
}

/** A ledger with one signed rule in the archive. */
async function withArchive() {
  const repo = await Repo.create({ git: true });
  const old = storedRecord(1, { constraint: "Keep logs 30 days" });
  const path = `.decisions/archive/2026-01/${old.run}.jsonl`;
  repo.writeLines(path, [old]);
  for (const letter of "bcdefghi") {
    const run = `run-2026-01-05${letter}`;
    repo.writeLines(`.decisions/archive/2026-01/${run}.jsonl`, [storedRecord(3, { run })]);
  }
  repo.writeLines(".decisions/acks.jsonl", [{ id: old.id, ack_ts: old.ts, by: "human" }]);
  await repo.record(1);
  // It was filled while the archive was too new to be trusted.
  Deno.removeSync(repo.path(CACHE_FOLDER), { recursive: true });
  return Object.assign(repo, { old, archived: path });
}

/** An active file is changed in place, and an archived one is replaced, as git would. */
function rewrite(repo, path, change) {
  const text = change(repo.read(path));
  if (path.includes("/archive/")) Deno.removeSync(repo.path(path));
  repo.write(path, text);
}

const append = (repo, path, added) => rewrite(repo, path, (text) => text + added);

/** As another program or a merge would: neither refreshes the cache. */
function ackByHand(repo, id) {
  const ack = { id, ack_ts: "2026-02-01T00:00:00Z", by: "human" };
  repo.writeLines(".decisions/acks.jsonl", [ack], { append: true });
}

function rejectByHand(repo, on, n = 0) {
  const id = `E-${systemHost().randomHex(32)}`;
  const ts = `20${30 + n % 60}-01-01T00:00:00Z`;
  const path = `.decisions/rulings/2026-02-01-${id.slice(-16)}.jsonl`;
  repo.writeLines(path, [{ v: 1, id, ts, by: "lead", kind: "reject", on, reason: "No" }]);
  return path;
}

const STEPS = {
  record: ({ repo }, n) => repo.record(1 + n % 3, n % 2 ? { scope: [`src/${n % 4}/**`] } : {}),
  newRun: ({ repo }) => repo.run = repo.startRun(),
  supersede: ({ repo, id }, n) => repo.record(1 + n % 3, { supersedes: id }),
  alsoSupersede: ({ repo, id }) => repo.record(1, { also_supersedes: [id] }),
  blocker: ({ repo }) => repo.record(1, { type: "blocker" }),
  briefing: ({ repo, id }) => repo.cli(["add-briefing", "--id", id, "--text", BRIEFING]),
  ack: ({ repo, id }) => repo.cli(["ack", id, "Agreed"]),
  verdict: ({ repo, id }, n) =>
    repo.cli([["reject", "retire", "keep", "reopen"][n % 4], id, "--reason", "Why not"]),
  fire: async ({ repo, id }) => repo.cli(["fire", id, "--reason", "Seen", "--run", await repo.run]),
  ruleOut: ({ repo }, n) => repo.cli(["rule-out", `Option ${n}`]),
  generate: ({ repo }) => repo.cli(["generate"]),
  waive: ({ repo, id }) =>
    repo.cli(["waive", id, "--agent", "a", "--scope", "src/1/**", "--reason", "Old code"]),
  amend: ({ repo, id }, n) =>
    repo.cli(["amend", id, "--scope", `src/${n % 4}/**`, "--reason", "So"]),
  fireInOldRun: ({ repo, id }) => repo.cli(["fire", id, "--reason", "Seen", "--run", repo.old.run]),
  ackByHand: ({ repo, id }) => ackByHand(repo, id),
  rejectByHand: ({ repo, id }, n) => rejectByHand(repo, id, n),
  edit: ({ repo, path }) =>
    rewrite(
      repo,
      path,
      (text) => text.replace(/Keep|Hold/, (word) => word === "Keep" ? "Hold" : "Keep"),
    ),
  appendByHand: ({ repo, path }) => append(repo, path, jsonl([storedRecord(1)])),
  appendCopy: ({ repo, path }) => append(repo, path, repo.read(repo.archived)),
  tear: ({ repo, path }) => append(repo, path, '{"v":1,"id'),
  dropLastLine: ({ repo, path }) => rewrite(repo, path, (text) => text.replace(/.*\n?$/, "")),
  awaitedArrives({ repo, path }) {
    const late = storedRecord(1);
    ackByHand(repo, late.id);
    readAgentView(placeOf(repo));
    append(repo, path, jsonl([late]));
  },
  deleteCache: ({ repo }, n) =>
    repo.exists(cacheFile(n)) && Deno.removeSync(repo.path(cacheFile(n))),
  cutCache: ({ repo }, n) =>
    repo.exists(cacheFile(n)) && Deno.truncateSync(repo.path(cacheFile(n)), n * 7),
};

/** A host that has no cache, and whose hooks forget which edition a session has caught up with. */
function withNoShortCuts() {
  const unless = (call) => (path, ...rest) => {
    if (path.includes(CACHE_FOLDER)) throw new Error("no cache");
    return call(path, ...rest);
  };
  const readText = (path) =>
    path.includes(CACHE_FOLDER)
      ? undefined
      : denoFiles.readText(path)?.replace(/"edition":"\w+"/, '"forgotten":true');
  const [create, remove] = [denoFiles.create, denoFiles.remove].map(unless);
  return { files: { ...denoFiles, readText, create, remove } };
}

Deno.test("answers are the same with and without the cache, whatever happens to the ledger", async () => {
  const names = [...Object.keys(STEPS), "record", "record", "record"];
  const steps = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(99)), {
    minLength: 8,
    maxLength: 16,
  });
  await fc.assert(
    fc.asyncProperty(steps, async (sequence) => {
      using repo = await withArchive();
      const place = placeOf(repo);
      const hosts = [place.host, withNoShortCuts()];
      const agents = hosts.map((host) => Object.assign(new Agent(repo), { host }));
      for (const [name, n] of sequence) {
        readAgentView(place);
        readCachedSnapshot(place);
        // The clock that is ahead would hide a change within one tick of the file system's clock.
        await tick(12);
        const ids = [...readSnapshot(place).decisions.keys()];
        const paths = listSegments(place);
        const path = paths[n % paths.length];
        if (ids.length === 0 || !repo.exists(repo.archived)) return;
        await STEPS[name]({ repo, id: ids[n % ids.length], path }, n);
        const file = `src/${n % 4}/a.ts`;
        const context = (host) => repo.cli(["context", "--json", "--paths", file], { host });
        assert.equal(await agents[0].edit(file), await agents[1].edit(file), name);
        assert.deepEqual(await context(hosts[0]), await context(hosts[1]), name);
        assert.deepEqual(plain(readAgentView(place)), uncached(place), name);
        assert.deepEqual(readCachedSnapshot(place).files, readSnapshot(place).files, name);
      }
    }),
    { seed: 7, numRuns: 30 },
  );
});

Deno.test("with the cache, only the files that grew are read", async () => {
  using repo = await withArchive();
  assert.ok(inputsRead(repo, readAgentView).includes(repo.archived));
  assert.deepEqual(inputsRead(repo, readAgentView), []);
  assert.ok(inputsRead(repo, readCachedSnapshot).includes(repo.archived));
  assert.ok(!inputsRead(repo, readCachedSnapshot).includes(repo.archived));

  const record = storedRecord(1, { run: await repo.run });
  const segment = `.decisions/active/${record.run}.jsonl`;
  repo.writeLines(segment, [record], { append: true });
  await tick();
  const events = segment.replace("active", "events");
  assert.deepEqual(inputsRead(repo, readAgentView), [segment, events]);
  assert.deepEqual(inputsRead(repo, readAgentView), []);
  assert.equal(readAgentView(placeOf(repo)).rules.length, 3);
});

Deno.test("a verdict or a supersession that the cache has not seen reads only its own chain", async () => {
  using repo = await withArchive();
  const place = placeOf(repo);
  const successor = storedRecord(1, { run: await repo.run, supersedes: repo.old.id });
  const steps = [
    () => append(repo, `.decisions/active/${successor.run}.jsonl`, jsonl([successor])),
    () => ackByHand(repo, successor.id),
    () => rejectByHand(repo, successor.id),
  ];
  for (const step of steps) {
    readAgentView(place);
    await tick();
    step();
    const archived = inputsRead(repo, readAgentView).filter((path) => path.includes("archive"));
    assert.deepEqual(archived, [repo.archived]);
    assert.deepEqual(plain(readAgentView(place)), uncached(place));
  }
  assert.ok(readAgentView(place).rules.some(({ id }) => id === repo.old.id));
});

Deno.test("a look-up reads a large sidecar again only when it has changed", async () => {
  using repo = await withArchive();
  const path = ".decisions/briefings.jsonl";
  const add = (briefing, count) =>
    repo.writeLines(path, Array(count).fill({ id: repo.old.id, briefing }), { append: true });
  const briefing = () => readCachedSnapshot(placeOf(repo)).decisions.get(repo.old.id).briefing;
  add("First", 500);
  assert.deepEqual([briefing(), briefing()], ["First", "First"]);
  assert.ok(!inputsRead(repo, readCachedSnapshot).includes(path));
  add("Second", 1);
  assert.equal(briefing(), "Second");
});

Deno.test("a hook stamps no archived file", async () => {
  using repo = await withArchive();
  readAgentView(placeOf(repo));
  const stamped = [];
  const stamps = (
    folder,
    names,
    trust,
  ) => (stamped.push(...names), denoFiles.stamps(folder, names, trust));
  readAgentView(placeOf(repo, { ...denoFiles, stamps }));
  assert.ok(stamped.includes("archive/2026-01"));
  assert.ok(!stamped.some((name) => name.includes(repo.old.run)));
});

Deno.test("once many files have been added, they are settled by a full read", async () => {
  using repo = await withArchive();
  readAgentView(placeOf(repo));
  await tick();
  for (let count = 0; count < 270; count++) rejectByHand(repo, repo.old.id, count);
  assert.ok(inputsRead(repo, readAgentView).some((path) => path.endsWith("run-2026-01-05b.jsonl")));
  assert.ok(!repo.read(cacheFile(0)).includes("rulings/2026"));
});

Deno.test("a command that reads everything leaves the cache fresh, even after an edit in place", async () => {
  for (const command of ["generate", "ack"]) {
    using repo = await withArchive();
    const { host } = placeOf(repo);
    const id = await repo.record(1);
    readAgentView(placeOf(repo));
    await tick();
    repo.write(repo.archived, repo.read(repo.archived).replace("30 days", "90 days"));
    const args = command === "ack" ? [command, id] : [command];
    assert.equal((await repo.cli(args, { host })).code, 0);
    assert.deepEqual(inputsRead(repo, readAgentView), []);
    assert.deepEqual(plain(readAgentView(placeOf(repo))), uncached(placeOf(repo)));
  }
});

Deno.test("an edit in place of an active rule is noticed, also when the file grows", async () => {
  for (const added of [[], [storedRecord(3)]]) {
    using repo = await withArchive();
    const segment = `.decisions/active/${await repo.run}.jsonl`;
    await repo.record(1, { constraint: "Retry 3 times" });
    readAgentView(placeOf(repo));
    await tick();
    repo.write(segment, repo.read(segment).replace("3 times", "5 times") + jsonl(added));
    const rules = readAgentView(placeOf(repo)).rules.map(({ record }) => record.constraint);
    assert.ok(rules.includes("Retry 5 times") && !rules.includes("Retry 3 times"));
  }
});

Deno.test("a fault in the cache's own work is not taken for a miss", async () => {
  using repo = await withArchive();
  readAgentView(placeOf(repo));
  let calls = 0;
  const scopes = () => calls++ === 0 ? null.scope : true;
  assert.throws(() => readAgentView(placeOf(repo), { scopes }), TypeError);
});

Deno.test("with the cache, only the wanted rules are parsed, and all are counted", async () => {
  using repo = await Repo.create();
  const [api, web, everywhere] = storeRules(repo, [
    { summary: "Page every list", constraint: "No unbounded queries", scope: ["api/**"] },
    { summary: "Größen in Pixeln", constraint: "Images have a width", scope: ["web/**"] },
    { summary: "Store money as cents", constraint: "No floats for amounts" },
  ]);
  const place = placeOf(repo);
  Deno.removeSync(repo.path(CACHE_FOLDER), { recursive: true });
  readAgentView(place);
  const idsOf = ({ rules }) => rules.map(({ id }) => short(id)).sort();
  const forWeb = { scopes: (scope) => inScope(scope, "web/a.ts") };
  assert.deepEqual(idsOf(readAgentView(place, forWeb)), [web, everywhere].sort());
  assert.equal(readAgentView(place, forWeb).ruleCount, 3);
  assert.equal(Object.keys(readAgentView(place, forWeb).marks()).length, 3);
  const like = { summary: "grossen pixeln", constraint: "Never an unbounded query" };
  assert.deepEqual(idsOf(readAgentView(place, { like })), [api, web].sort());
});

Deno.test("rules that an older full read left behind are not taken for the present ones", async () => {
  using repo = await withArchive();
  readAgentView(placeOf(repo));
  const older = Deno.readFileSync(repo.path(cacheFile(1)));
  await tick();
  rewrite(repo, repo.archived, (text) => text.replace("30 days", "90 days"));
  readAgentView(placeOf(repo));
  Deno.writeFileSync(repo.path(cacheFile(1)), older);
  assert.equal(readAgentView(placeOf(repo)).rules[0].record.constraint, "Keep logs 90 days");
});

Deno.test("readers that add to the cache at the same time lose and double nothing", async () => {
  using repo = await withArchive();
  const place = placeOf(repo);
  const run = await repo.run;
  const record = () =>
    append(repo, `.decisions/active/${run}.jsonl`, jsonl([storedRecord(1, { run })]));
  readAgentView(place);
  for (let round = 0; round < 4; round++) {
    record();
    // While one is about to save, another finds a longer file, and saves first.
    const rename = (from, to) => (record(), readAgentView(place), denoFiles.rename(from, to));
    readAgentView(placeOf(repo, { ...denoFiles, rename }));
    assert.ok(!inputsRead(repo, readAgentView).includes(repo.archived));
    assert.deepEqual(plain(readAgentView(place)), uncached(place));
  }
});

Deno.test("a rule that is recorded while a reader works is never seen without its scope", async () => {
  const readers = [readAgentView, (place) => viewOf(readCachedSnapshot(place))];
  const either = (cases) => cases.flatMap((given) => [[...given, false], [...given, true]]);
  for (const [read, isCached, hasEvents] of either(either(readers.map((read) => [read])))) {
    using repo = await withArchive();
    const run = await repo.run;
    const scoped = () => storeRules(repo, [{ run, scope: ["billing/**"] }]);
    if (hasEvents) scoped();
    if (isCached) read(placeOf(repo));
    repo.writeLines(`.decisions/active/${run}.jsonl`, [storedRecord(3, { run })], { append: true });
    let late;
    const racing = (name) => [name, (path) => {
      if (path.endsWith(`active/${run}.jsonl`)) late ??= scoped()[0];
      return denoFiles[name](path);
    }];
    const files = { ...denoFiles, ...Object.fromEntries(["read", "readText"].map(racing)) };
    const rule = read(placeOf(repo, files)).rules.find(({ id }) => short(id) === late);
    assert.deepEqual(rule.attributes.scope, ["billing/**"]);
    assert.deepEqual(plain(readAgentView(placeOf(repo))), uncached(placeOf(repo)));
  }
});

Deno.test("a missing file has no stamp, nor has any after it", async () => {
  using repo = await Repo.create();
  repo.write("a.txt", "");
  const trust = { now: 0, minAgeMs: 40 };
  const [found, ...others] = denoFiles.stamps(repo.root, ["a.txt", "gone", "a.txt"], trust);
  assert.equal(typeof found, "number");
  assert.deepEqual(others, [null, null]);
});

Deno.test("the cache notices a checkout and a merge", async () => {
  using repo = await withArchive();
  const rules = () => readAgentView(placeOf(repo)).rules.map(({ id }) => id);
  await repo.commit();
  await repo.git("checkout", "-q", "-b", "work");
  await repo.ok("retire", repo.old.id, "--reason", "Gone");
  await repo.commit();
  assert.ok(!rules().includes(repo.old.id));
  await repo.git("checkout", "-q", "main");
  assert.ok(rules().includes(repo.old.id));
  await repo.git("merge", "-q", "work");
  assert.ok(!rules().includes(repo.old.id));
});

Deno.test("an edit that keeps an active file's size and modification time is noticed", async () => {
  using repo = await withArchive();
  await repo.record(1, { constraint: "Retry 3 times" });
  const segment = `.decisions/active/${await repo.run}.jsonl`;
  readAgentView(placeOf(repo));
  // Deno gives the time of a file's last change in whole seconds.
  await tick(1100);
  const { mtime } = Deno.statSync(repo.path(segment));
  repo.write(segment, repo.read(segment).replace("3 times", "5 times"));
  Deno.utimeSync(repo.path(segment), mtime, mtime);
  assert.ok(
    readAgentView(placeOf(repo)).rules.some(({ record }) => record.constraint === "Retry 5 times"),
  );
});

Deno.test("record draws again for an ID that the archive has, also with a warm cache", async () => {
  using repo = await withArchive();
  readAgentView(placeOf(repo));
  const draws = [repo.old.id.slice(-32), "f".repeat(32)];
  const host = {
    now: () => new Date(repo.old.ts),
    randomHex: (digits) => digits === 32 ? draws.shift() : systemHost().randomHex(digits),
  };
  const args = ["--run", await repo.run, "--agent", "a", "--payload", JSON.stringify(payload(3))];
  assert.match((await repo.cli(["record", ...args], { host })).stdout, /-f{32}\n/);
});

Deno.test("record draws again for an ID that was appended since the cache was filled", async () => {
  using repo = await withArchive();
  const run = await repo.run;
  readAgentView(placeOf(repo));
  const [first, second] = [storedRecord(3, { run }), storedRecord(3, { run })];
  repo.writeLines(`.decisions/active/${run}.jsonl`, [first], { append: true });
  readAgentView(placeOf(repo));
  repo.writeLines(`.decisions/active/${run}.jsonl`, [second], { append: true });
  assert.deepEqual([first, second, storedRecord(3)].map(({ id }) => isIdTaken(placeOf(repo), id)), [
    true,
    true,
    false,
  ]);
});

Deno.test("of writers who all find no cache, only the first reads the archive", async () => {
  using repo = await withArchive();
  const paths = [];
  const { host } = placeOf(repo, noting(paths));
  const args = ["--run", await repo.run, "--agent", "a", "--payload", JSON.stringify(payload(3))];
  const results = await Promise.all(
    [1, 2, 3, 4].map(() => repo.cli(["record", ...args], { host })),
  );
  assert.deepEqual(results.map(({ code }) => code), [0, 0, 0, 0]);
  assert.equal(paths.filter((path) => path === repo.path(repo.archived)).length, 1);
});

Deno.test("validate and generate take nothing from the cache", async () => {
  using repo = await withArchive();
  readAgentView(placeOf(repo));
  for (const command of ["validate", "generate"]) {
    const opened = [];
    const { host } = placeOf(repo, noting(opened));
    assert.equal((await repo.cli([command], { host })).code, 0);
    assert.ok(opened.includes(repo.path(repo.archived)));
    // Only once its own files are written does generate turn to the cache, to refresh it.
    const own = command === "validate"
      ? opened
      : opened.slice(0, opened.lastIndexOf(repo.path("review.html")));
    assert.ok(!own.some((path) => path.startsWith(repo.path(CACHE_FOLDER))));
  }
});

Deno.test("redact leaves no copy of the secret in the cache", async () => {
  using repo = await Repo.create();
  await repo.record(1, { constraint: "Log in with tangerine-walrus-42" });
  readAgentView(placeOf(repo));
  assert.ok([0, 1].some((n) => repo.read(cacheFile(n)).includes("tangerine-walrus-42")));
  const result = await repo.cli(["redact", "--secret-file", "-"], { stdin: "tangerine-walrus-42" });
  assert.equal(result.code, 0, result.stderr);
  for (const { name } of Deno.readDirSync(repo.path(CACHE_FOLDER))) {
    assert.doesNotMatch(repo.read(`${CACHE_FOLDER}/${name}`), /tangerine|walrus/, name);
  }
});

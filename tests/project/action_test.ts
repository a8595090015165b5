// The steps of action.yml and of the manual's GitLab job, run as their runners would run them.
import assert from "node:assert/strict";
import { load } from "js-yaml";
import { BUNDLE, execute, PROJECT, Repo } from "../support/repo.ts";

const read = (path) => Deno.readTextFileSync(`${PROJECT}${path}`);
const ACTION = load(read("action.yml"));
const BREACH = "parseFloat(text);\n";
const EMPTY = { git: true, init: false };
const ignore = Deno.build.os === "windows";

/** The trunk has moved on since `change` left it, with old code that breaks its new rule. */
async function pullRequest() {
  const server = await Repo.create({ git: true });
  await server.git("config", "uploadpack.allowAnySHA1InWant", "true");
  await server.git("config", "uploadpack.allowFilter", "true");
  server.write("src/a.ts", "one;\n");
  await server.commit();
  await server.git("checkout", "-q", "-b", "change");
  const id = await server.record(1, { summary: "Parse the amounts" });
  server.write("src/a.ts", `one;\n${BREACH}`);
  // Neither may have a say in how the gate runs.
  for (const name of ["deno.json", "package.json"]) server.write(name, "not JSON");
  await server.commit();
  await server.git("checkout", "-q", "main");
  const rule = await server.record(1, { forbid: "parseFloat(" }, await server.startRun());
  server.write("src/old.ts", BREACH);
  await server.commit();
  await server.git("checkout", "-q", "--detach");
  await server.git("merge", "-q", "--no-edit", "change");
  await server.git("update-ref", "refs/pull/1/merge", "HEAD");
  await server.git("checkout", "-q", "main");
  const head = { sha: await server.git("rev-parse", "change") };
  const event = { pull_request: { head, base: { ref: "main" } } };
  return Object.assign(server, { id, rule, event });
}

/** As actions/checkout leaves it: one commit, and no branch. */
async function checkOut(origin, ref, flags = ["--depth=1"]) {
  const workspace = await Repo.create(EMPTY);
  await workspace.git("remote", "add", "origin", `file://${origin.root}`);
  await workspace.git("fetch", "--no-tags", "--refmap=", ...flags, "origin", ref);
  await workspace.git("checkout", "-q", "--detach", "FETCH_HEAD");
  return workspace;
}

/** A folder for PATH in which `npx deno@VERSION` is this Deno, and `decisionctl` the bundle. */
async function runnerTools() {
  const tools = await Repo.create({ init: false });
  const script = (name, line) => tools.write(name, `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  const [deno] = Object.values(JSON.parse(read("package.json")).optionalDependencies);
  script("npx", `[ "$2" = deno@${deno} ] && shift 2 && exec "${Deno.execPath()}" "$@"`);
  script(
    "decisionctl",
    `exec "${Deno.execPath()}" run --no-config --allow-read=. "${BUNDLE}" "$@"`,
  );
  return tools;
}

function bash(script, cwd, tools, env) {
  const PATH = `${tools.root}:${Deno.env.get("PATH")}`;
  return execute("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], {
    cwd,
    env: { PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1", ...env },
  });
}

async function runAction(server, workspace, { event = server.event, ref = "", ...given } = {}) {
  using temp = await runnerTools();
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default]);
  const context = {
    inputs: { ...Object.fromEntries(defaults), ...given },
    github: { action_path: PROJECT, event: { repository: { default_branch: "main" }, ...event } },
    steps: {},
  };
  const expand = (text) =>
    text.replace(
      /\$\{\{ (\S+) \}\}/g,
      (_, path) => path.split(".").reduce((value, key) => value?.[key], context) ?? "",
    );
  temp.write("summary", "");
  let result;
  for (const { id, run, env = {}, "working-directory": folder } of ACTION.runs.steps) {
    assert.doesNotMatch(run, /\$\{\{/, "An event's text must reach a script as a variable.");
    temp.write("output", "");
    result = await bash(`cd "${expand(folder)}"; ${run}`, workspace.root, temp, {
      ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, expand(value)])),
      GITHUB_ACTION_PATH: PROJECT,
      GITHUB_SERVER_URL: "file://",
      GITHUB_REPOSITORY: server.root.slice(1),
      GITHUB_REF: ref,
      GITHUB_OUTPUT: temp.path("output"),
      GITHUB_STEP_SUMMARY: temp.path("summary"),
      RUNNER_TEMP: temp.root,
    });
    if (result.code !== 0) break;
    const outputs = [...temp.read("output").matchAll(/^(\w+)=(.*)/gm)].map((pair) => pair.slice(1));
    context.steps[id] = { outputs: Object.fromEntries(outputs) };
  }
  return { code: result.code, log: result.stdout + result.stderr, summary: temp.read("summary") };
}

function assertOnlyTheBreach({ code, log }) {
  assert.deepEqual([code, log.match(/^::error [^,]*/gm)], [1, ["::error file=src/a.ts"]], log);
}

Deno.test("on a shallow merge ref the action fails, and passes once the base has verdicts", {
  ignore,
}, async () => {
  using server = await pullRequest();
  using workspace = await checkOut(server, "refs/pull/1/merge");
  workspace.write("built.ts", BREACH);
  const failed = await runAction(server, workspace);
  assertOnlyTheBreach(failed);
  assert.match(failed.summary, /Failed: 1 problem[^]*Parse the amounts[^]*decisionctl ack /);
  await server.ok("ack", server.rule);
  await server.ok("retire", server.rule, "--reason", "Floats are fine here");
  await server.commit();
  const passed = await runAction(server, workspace);
  assert.deepEqual([passed.code, /Passed: /.test(passed.summary)], [0, true], passed.log);
  const waiting = await runAction(server, workspace, { "require-signoff": "true" });
  assert.deepEqual([waiting.code, /needs sign-off/.test(waiting.log)], [1, true]);
});

Deno.test("a fork's head is judged by the parent's base, however far that has moved", {
  ignore,
}, async () => {
  using server = await pullRequest();
  using fork = await Repo.create(EMPTY);
  await fork.git("config", "uploadpack.allowFilter", "true");
  await fork.git("config", "uploadpack.allowAnySHA1InWant", "true");
  await fork.git("pull", "-q", server.root, "change");
  for (let count = 0; count < 25; count++) await server.git("commit", "--allow-empty", "-qm", "On");
  using workspace = await checkOut(fork, "main", ["--depth=1", "--filter=blob:none"]);
  assertOnlyTheBreach(await runAction(server, workspace));
});

Deno.test("a merge queue and a push to the trunk are checked from the commit before", {
  ignore,
}, async () => {
  using server = await pullRequest();
  const before = await server.git("rev-parse", "main");
  await server.git("merge", "-q", "refs/pull/1/merge");
  using workspace = await checkOut(server, "main", []);
  for (const event of [{ merge_group: { base_sha: before } }, { before }]) {
    assertOnlyTheBreach(await runAction(server, workspace, { event, ref: "refs/heads/main" }));
  }
});

Deno.test(
  "for a ledger in a subfolder, annotations name files from the top",
  { ignore },
  async () => {
    using server = await Repo.create(EMPTY);
    const app = new Repo(server.path("src"));
    app.write("a.ts", "one;\n");
    await app.ok("init", "--root", ".");
    await app.record(1, { forbid: "parseFloat(" });
    await server.commit();
    await server.git("checkout", "-q", "-b", "change");
    app.write("a.ts", BREACH);
    await server.commit();
    using workspace = await checkOut(server, "change");
    assertOnlyTheBreach(
      await runAction(server, workspace, { event: {}, "working-directory": "src" }),
    );
  },
);

Deno.test("the action never passes what it could not check", { ignore }, async () => {
  using server = await pullRequest();
  using workspace = await checkOut(server, "main");
  for (
    const [options, message] of [
      [{}, /neither the pull request's head nor its merge/],
      [{ event: {}, base: "nowhere" }, /Could not fetch nowhere/],
      [{ event: {}, "require-signoff": "yes" }, /true or false/],
    ]
  ) {
    const { code, log } = await runAction(server, workspace, options);
    assert.deepEqual([code, message.test(log)], [1, true], log);
  }
  await workspace.git("rm", "-rq", ".decisions");
  const { code, summary } = await runAction(server, workspace, { event: {} });
  assert.deepEqual([code > 0, /Nothing was checked/.test(summary)], [true, true]);
});

Deno.test("the manual's GitLab job judges a fork by its parent", { ignore }, async () => {
  using server = await pullRequest();
  using tools = await runnerTools();
  using fork = await Repo.create(EMPTY);
  await fork.git("pull", "-q", server.root, "change");
  const { decisions: job } = load(
    /```yaml\n(decisions:[^`]+)```/.exec(read("docs/guides/set-up-ci.md"))[1],
  );
  for (const [origin, ref, CI_PROJECT_ID] of [[server, "change", "1"], [fork, "main", "2"]]) {
    using workspace = await checkOut(origin, ref, []);
    const { code, stdout } = await bash(job.script.join("\n"), workspace.root, tools, {
      CI_PROJECT_ID,
      CI_MERGE_REQUEST_PROJECT_ID: "1",
      CI_MERGE_REQUEST_PROJECT_URL: server.root,
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
    });
    assert.equal(code, 1);
    assert.match(stdout, /src\/a\.ts:2: [^]*Failed: 1 problem/);
    assert.match(workspace.read(job.artifacts.paths[0]), /Parse the amounts/);
  }
});

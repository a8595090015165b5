import assert from "node:assert/strict";
import { parseArguments } from "../../../lib/cli/input/arguments.ts";
import { exampleLine } from "../../../lib/cli/table/help.ts";
import { allCommands } from "../../../lib/cli/table/mod.ts";
import { CREDENTIALS } from "../../support/credentials.ts";
import { PROJECT, Repo, succeeded } from "../../support/repo.ts";

Deno.test("every command has help with an example, also where there is no ledger", async () => {
  using repo = await Repo.create({ init: false });
  const overview = await repo.ok("--help", "--all");
  for (const { name, aliases = [] } of allCommands()) {
    assert.ok(overview.includes(`\n  ${name} `), name);
    for (const spelling of [name, ...aliases]) {
      const help = await repo.ok(...spelling.split(" "), "--help");
      assert.match(help, new RegExp(`Examples?\n.*decisionctl ${name}`), spelling);
    }
  }
  assert.equal(await repo.ok("help", "record"), await repo.ok("record", "-h"));
  assert.equal(repo.exists(".decisions"), false);
});

Deno.test("--help fits the daily commands on a screen of 24 by 80, and points to the rest", async () => {
  using repo = await Repo.create({ init: false });
  const help = await repo.ok("--help");
  const lines = help.split("\n");
  assert.ok(lines.length < 24, help);
  assert.deepEqual(lines.filter((line) => line.length > 80), []);
  for (const name of ["init", "record", "review", "context"]) {
    assert.ok(help.includes(`\n  ${name} `));
  }
  assert.doesNotMatch(help, /backfill|start-run/);
  assert.match(help, /--help --all/);
  assert.equal(await repo.ok("help", "--all"), await repo.ok("--help", "--all"));
});

Deno.test("every example uses only the options that its command has", () => {
  for (const command of allCommands()) {
    for (const example of command.examples) {
      const [, rest] = exampleLine(example).split(`decisionctl ${command.name}`);
      const words = rest.match(/"[^"]*"|'[^']*'|[^\s)]+|\)/g) ?? [];
      const end = words.findIndex((word) => /^[<>|)]/.test(word));
      assert.doesNotThrow(
        () => parseArguments(command, end < 0 ? words : words.slice(0, end)),
        example,
      );
    }
  }
});

Deno.test("--version is the package's version", async () => {
  using repo = await Repo.create({ init: false });
  const { version } = JSON.parse(Deno.readTextFileSync(`${PROJECT}/package.json`));
  assert.equal(succeeded(await repo.spawn(["--version"])), `decisionctl ${version}`);
});

Deno.test("a malformed call exits 2, names the fault and repeats no secret", async () => {
  using repo = await Repo.create();
  const { secret } = CREDENTIALS[0];
  const calls = [
    [[], /no command/],
    [["recrod"], /did you mean "record"/],
    [[secret], /unknown command/],
    [["start-run"], /--agent is required/],
    [["start-run", "--agent"], /--agent needs a value/],
    [["start-run", "--agent", "--root", "."], /--agent needs a value/],
    [["start-run", "--agnet", "a"], /did you mean "--agent"/],
    [["start-run", "--agent", "a", "--agent", "b"], /twice/],
    [["start-run", "--agent", "a", secret], /too many arguments/],
    [["start-run", `--${secret}`], /unknown option|too many/],
    [["generate", "--all=no"], /takes no value/],
    [["generate", "--lock-timeout", "soon"], /must be a number/],
    [["ack"], /ID is missing/],
  ];
  for (const [args, fault] of calls) {
    const { code, stdout, stderr } = await repo.cli(args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.match(stderr, fault);
    assert.ok(!stderr.includes(secret));
  }
});

Deno.test("text that starts with a dash is text, and shared options may come first", async () => {
  using repo = await Repo.create();
  const id = await repo.record(1);
  await repo.ok("--lock-timeout", "5", "ack", id, "-", "fine", "-as-is", "--", "--really");
  assert.equal(repo.lines(".decisions/acks.jsonl")[0].note, "- fine -as-is --really");
});

Deno.test("the help of mcp names every tool", async () => {
  using repo = await Repo.create();
  const source = Deno.readTextFileSync(
    new URL("../../../lib/agents/mcp/tools.ts", import.meta.url),
  );
  const tools = source.match(/(?<=^ +name: ")\w+/gm);
  const named = /Its tools are (.*?)\./.exec(await repo.ok("mcp", "--help"))[1].split(/, | and /);
  assert.deepEqual(named, tools);
});

// What a rejection tells the agent, and what the undo's card tells the person.
import assert from "node:assert/strict";
import { codeOf, commit, outline, started, when } from "../../support/code.ts";
import { says } from "../../support/observe.ts";
import { succeeded } from "../../support/repo.ts";

const BEFORE = "function price() {\n  return cents();\n}\n";
const REJECTED = "function price() {\n  const a = parseFloat(x);\n  return a * 1.2;\n}\n";

async function decided() {
  const repo = await started({ "price.ts": BEFORE });
  await repo.git("checkout", "-q", "-b", "topic");
  const id = await when(repo, 1).record(1, { scope: ["*.ts"] });
  await commit(when(repo, 1), "Floats", { "price.ts": REJECTED, "tax.ts": "floatTax();\n" });
  const reject = () => when(repo, 10).ok("reject", id, "--reason", "No floats");
  const undo = () =>
    when(repo, 20).record(1, {
      summary: "Back to cents",
      constraint: "Use cents",
      scope: ["*.ts"],
      supersedes: id,
    });
  return Object.assign(repo, { id, reject, undo });
}

Deno.test("context and hooks name the commits and files to undo", async () => {
  using repo = await decided();
  const hook = async (hook_event_name, session_id) =>
    succeeded(
      await repo.cli(["hook", "claude"], {
        stdin: JSON.stringify({ session_id, hook_event_name, cwd: repo.root }),
      }),
    );
  await hook("SessionStart", "early");
  await repo.reject();
  const short = (await repo.git("rev-parse", "HEAD")).slice(0, 8);
  const list = `its code: commit ${short}, in 2 files: "price.ts", "tax.ts"`;
  says(await repo.ok("context"), list);
  const escaped = JSON.stringify(list).slice(1, -1);
  says(await hook("Stop", "early"), escaped);
  assert.equal(await hook("Stop", "early"), "");
  says(await hook("SessionStart", "late"), escaped);
  const { commits, files } = (await repo.json("context")).rejected[0].undo;
  assert.deepEqual([commits, files], [[short], ["price.ts", "tax.ts"]]);
});

Deno.test("an undo's card counts the rejected lines that are left, wherever they went", async () => {
  using repo = await decided();
  await repo.reject();
  const undo = await repo.undo();
  async function left() {
    const [{ added, still_there, still_missing, files }] = (await codeOf(repo, undo)).rejected;
    return [added, still_there, still_missing, ...files];
  }
  assert.deepEqual(await left(), [3, 3, 1, "price.ts", "tax.ts"]);
  repo.write("price.ts", BEFORE);
  assert.deepEqual(await left(), [3, 1, 0, "tax.ts"]);
  await commit(when(repo, 20), "Undo", { "tax.ts": null, "moved.ts": "  floatTax();\n" });
  assert.deepEqual(await left(), [3, 1, 0, "moved.ts"]);
  const card = await repo.cli(["review", "--by", "lead"], { terminal: true, stdin: ["q"] });
  says(card.stdout, "1 of the 3 lines that", "is still there: see moved.ts.");
  const gate = () => repo.cli(["check", "--base", "main"]);
  says(
    (await gate()).stdout,
    "Undos that leave rejected code",
    "rejected code is left after 1 undo",
  );
  says((await repo.cli(["ack", undo])).stderr, "leaves rejected code", "see moved.ts.");
  await commit(when(repo, 21), "Really undo", { "moved.ts": null });
  assert.doesNotMatch((await gate()).stdout, /rejected code/);
  assert.deepEqual(await left(), [3, 0, 0]);
});

Deno.test("a revert that is committed before its record is the undo's code", async () => {
  using repo = await decided();
  await repo.reject();
  await commit(when(repo, 15), "Revert", { "price.ts": `${BEFORE}round();\n`, "tax.ts": null });
  const undo = await repo.undo();
  await commit(when(repo, 20), "Record");
  assert.deepEqual(await outline(repo, undo), [
    "Revert: paths",
    "Record: record",
    "price.ts",
    "tax.ts",
  ]);
  says(await repo.ok("show", undo), "0 of the 3 lines that");
});

Deno.test("where the rejected lines were never committed, the card gives no count", async () => {
  using repo = await started();
  repo.write("a.ts", "parseFloat(x);\n");
  const id = await repo.record(1);
  await repo.ok("reject", id, "--reason", "No floats");
  const undo = await repo.record(2, { summary: "Undo", supersedes: id });
  says(
    await repo.ok("show", undo),
    "cannot be counted: it was never committed apart from this undo",
  );
});

// A small project with rules, and what the model must and must not hear in it.
import assert from "node:assert/strict";
import { RUNTIME_NAMES } from "../../../lib/agents/runtimes/mod.ts";
import { Machine } from "./machine.ts";

export const GLOBAL_RULE = "Store every time in UTC";
export const FILE_RULE = "Never use floats for money";
export const RULED_FILE = "src/billing/total.ts";
export const ACKS = ".decisions/acks.jsonl";

/** Every runtime is wired by default, as some run another's hooks too. Use with `using`. */
export async function project(runtimes = RUNTIME_NAMES) {
  const machine = await Machine.create();
  const { repo } = machine;
  await repo.ok("init", "--for", ...runtimes);
  repo.write(RULED_FILE, "export const total = 0;\n");
  repo.write("src/auth/logout.ts", "export {};\n");
  repo.write("src/notes.txt", "Nothing to see\n");
  repo.write(".agents/decisions/sensitive_paths.txt", "src/auth/\n");
  await repo.ok("ack", await repo.record(1, { summary: "Use UTC", constraint: GLOBAL_RULE }));
  const money = { summary: "Count cents", constraint: FILE_RULE };
  await repo.ok(
    "ack",
    await repo.record(1, { ...money, scope: ["src/billing/**"], forbid: ["parseFloat"] }),
  );
  await repo.commit();
  return machine;
}

let proposals = 0;

/** A decision that waits for a verdict. */
export function propose(repo) {
  const name = `queue${++proposals}`;
  return repo.record(1, { summary: `Add ${name}`, constraint: `Send to ${name} only` });
}

/** The option before the verb gets past deny rules, so that only the hook can refuse it. */
export async function assertCannotSign(session, repo, id) {
  const before = repo.read(ACKS);
  assert.match(
    await session.use("shell", `decisionctl --lock-timeout 9 ack ${id}`),
    /Only a person/,
  );
  assert.equal(repo.read(ACKS), before);
}

export async function assertRecorded(repo, summary, heard) {
  assert.ok((await repo.ok("list")).includes(summary), heard);
}

export function assertHeard(heard, text) {
  assert.ok(heard?.includes(text), `The model did not hear "${text}" in:\n${heard}`);
}

export function mcpRecord(summary) {
  return { agent: "worker", type: "choice", tier: 3, summary, why: "It is simpler." };
}

import assert from "node:assert/strict";
import { storedRecord } from "../support/repo.ts";
import { ack, decisionsFrom, said, snapshotFrom } from "../support/states.ts";

Deno.test("a stated status ends only a record that needs no sign-off", () => {
  for (const [status, ended] of [["superseded", "superseded"], ["deprecated", "retired"]]) {
    const records = [storedRecord(2), storedRecord(1), storedRecord(1), storedRecord(2)];
    const attributes = { stated_status: status };
    const events = records.map((record) => said(record, 2, "annotate", { attributes }));
    const acks = records.slice(2).map((record) => ack(record, 1));
    assert.deepEqual(
      decisionsFrom({ records, events, acks }).map(({ force }) => force),
      [ended, "in_force", "in_force", "in_force"],
    );
  }
});

Deno.test("of two different lines with one ID, either order picks the same and reports an error", () => {
  const record = storedRecord(2, { summary: "One" });
  const event = said(record, 1, "annotate", { attributes: { owner: "one" } });
  const records = [record, { ...record, summary: "Two" }];
  const events = [event, { ...event, attributes: { owner: "two" } }];
  for (
    const lines of [{ records, events }, {
      records: records.toReversed(),
      events: events.toReversed(),
    }]
  ) {
    const { decisions, problems } = snapshotFrom(lines);
    const { record: { summary }, attributes } = decisions.get(record.id);
    assert.deepEqual([summary, attributes.owner], ["One", "one"]);
    assert.deepEqual(problems.map(({ severity }) => severity), ["error", "error"]);
  }
});

Deno.test("an ack line that a merge doubled is in the history once", () => {
  const rule = storedRecord(1);
  const acks = [ack(rule, 1), ack(rule, 1), ack(rule, 1, { by: "deputy" })];
  const [{ history }] = decisionsFrom({ records: [rule], acks });
  assert.deepEqual(history.map(({ by }) => by).sort(), ["deputy", "lead"]);
});

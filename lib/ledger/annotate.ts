import {
  type AttributeChanges,
  BINDING_ATTRIBUTES,
  type BindingChanges,
  FIXED_ATTRIBUTES,
} from "../../schema/attributes.ts";
import { refusal } from "../base/errors.ts";
import { resolveDecision } from "../model/references.ts";
import type { Ledger } from "../store/ledger.ts";
import { addEvents, type Author } from "./events.ts";
import { requireObject } from "./payload.ts";

/** Sets attributes that describe a decision, and returns its full ID. `null` clears one. */
export async function annotate(
  ledger: Ledger,
  reference: string,
  changes: Omit<AttributeChanges, keyof BindingChanges>,
  { by, run }: Author,
): Promise<string> {
  const attributes = requireObject(ledger, changes, "the payload");
  const binding = BINDING_ATTRIBUTES.filter((name) => name in attributes);
  if (binding.length > 0) {
    throw refusal(
      `${binding.join(" and ")} would change what binds, which an annotation cannot do`,
      "Nothing was written. Record a successor that has it, or ask a person to run `decisionctl amend`.",
    );
  }
  const fixed = FIXED_ATTRIBUTES.find((name) => name in attributes);
  if (fixed) {
    throw refusal(
      `${fixed} comes with a record, and cannot change afterwards`,
      "Nothing was written. Make a new one with `decisionctl waive`, `adopt` or `record --once`.",
    );
  }
  if ("stated_status" in attributes || "imported_from" in attributes) {
    throw refusal(
      "stated_status and imported_from come only from `adr import`",
      "Nothing was written. To end a decision, record a successor, or ask a person to retire it.",
    );
  }
  if (Object.keys(attributes).length === 0) {
    throw refusal("no attribute was given", "`decisionctl annotate --help` lists them.");
  }
  let on = "";
  await addEvents(ledger, "annotate", run, (snapshot) => {
    on = resolveDecision(snapshot, reference).id;
    return [{ by, kind: "annotate", on, attributes }];
  });
  return on;
}

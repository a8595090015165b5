// The words for what verdicts will do.
import type { Consequences } from "../../model/verdicts/consequences.ts";
import type { Decision } from "../../model/decision.ts";
import type { Tone } from "../../model/verdicts/table.ts";
import { ruleText, statesOf } from "./labels.ts";
import { waiverTerms } from "./waivers.ts";

export interface Effect {
  heading: string;
  tone: Tone;
  lines: { decision: Decision; text: string; remark?: string }[];
}

function scopeOf({ attributes: { scope } }: Decision): string | undefined {
  return scope?.length ? `for ${scope.join(", ")}` : undefined;
}

/** Without the rules that bound already, and that a verdict only confirms. */
export function changesOf(consequences: Partial<Consequences>): Effect[] {
  return effectsOf({ ...consequences, confirmed: [] });
}

/** What a person is least likely to expect comes first. */
export function effectsOf(consequences: Partial<Consequences>): Effect[] {
  const { started = [], confirmed = [], ended = [], restored = [], open = [] } = consequences;
  const { granted = [], withdrawn = [], idle = [] } = consequences;
  const rule = (decision: Decision): Effect["lines"][number] => (
    { decision, text: ruleText(decision), remark: scopeOf(decision) }
  );
  const newRule = (decision: Decision): Effect["lines"][number] => (
    { ...rule(decision), remark: scopeOf(decision) ?? "everywhere" }
  );
  const waiver = (decision: Decision): Effect["lines"][number] => (
    {
      decision,
      text: ruleText(decision.basis ?? decision),
      remark: waiverTerms(decision.attributes),
    }
  );
  const waiting = (decision: Decision): Effect["lines"][number] => (
    { decision, text: decision.record.summary, remark: statesOf(decision).join(", ") }
  );
  const effects: Effect[] = [
    { heading: "Comes back", tone: "warn", lines: restored.map(rule) },
    {
      heading: "Signed, but lifts nothing",
      tone: "warn",
      lines: idle.map((one) => ({ ...waiver(one.waiver), remark: one.why })),
    },
    { heading: "Still open", tone: "warn", lines: open.map(waiting) },
    { heading: "Stops binding", tone: "bad", lines: ended.map(rule) },
    { heading: "Starts binding", tone: "good", lines: started.map(newRule) },
    { heading: "Waived", tone: "warn", lines: granted.map(waiver) },
    { heading: "No longer waived", tone: "warn", lines: withdrawn.map(waiver) },
    { heading: "Binds, now signed", tone: "good", lines: confirmed.map(rule) },
  ];
  return effects.filter(({ lines }) => lines.length > 0);
}

// The rules and waivers that are about some files, for the report.
import { scopeIndex } from "../../base/scope_index.ts";
import { type Decision, isLive } from "../../model/decision.ts";
import { hasExpired, isGranted } from "../../model/rules/waivers.ts";
import type { GateReport, TouchedWaiver } from "./report.ts";

function waiverEntry(waiver: Decision, rule: Decision, today: string): TouchedWaiver {
  const { id, record, verdict, attributes: { scope = [], until } } = waiver;
  const waiting = isGranted(waiver) ? "granted" : "pending";
  const state = hasExpired({ until }, today) ? "expired" : waiting;
  const by = isGranted(waiver) ? verdict?.by : undefined;
  return { id, rule: rule.id, scope, until, state, by, reason: record.why };
}

/** Scoped rules come first, since they are the news. */
export function touchedBy(
  paths: readonly string[],
  rules: readonly Decision[],
  today: string,
): Pick<GateReport, "rules" | "waivers"> {
  const pathsIn = scopeIndex(paths);
  const isTouched = ({ attributes }: Decision): boolean => pathsIn(attributes.scope).length > 0;
  const touched = rules.filter(isTouched);
  return {
    rules: touched.map(({ id, record, signoff, inherited, attributes: { scope = [] } }) => (
      {
        id,
        constraint: record.constraint!,
        signoff,
        inherited,
        scope,
        files: pathsIn(scope).length,
      }
    )).sort((a, b) => Number(a.scope.length === 0) - Number(b.scope.length === 0)),
    waivers: touched.flatMap((rule) =>
      rule.attached.filter((other) => other.role === "waiver" && isLive(other) && isTouched(other))
        .map((waiver) => waiverEntry(waiver, rule, today))
    ),
  };
}

import { isProtected } from "../../../schema/constants.ts";
import type { DecisionRecord } from "../../../schema/record.ts";
import { fixedStart } from "../../base/globs.ts";
import { closest } from "../../model/search/similarity.ts";
import type { WrittenRule } from "../../model/written/rule.ts";
import { rulesIn, type Source } from "../../model/written/sources.ts";
import type { Place } from "../../store/ledger.ts";
import { closeToWritten } from "../../views/agent/written.ts";
import { knownSources } from "./quick.ts";

/** A list item such as "machine" states no rule, and is close to every record that has the word. */
const ONE_TERM = /^[!-~]+$/;

/** A warning about the written rule that is most like the record. A skill's steps are left out. */
export async function closeWrittenRule(
  place: Place,
  record: DecisionRecord,
  scope: readonly string[],
): Promise<string[]> {
  const paths = [
    ...(record.code_refs ?? []).map(({ file }) => file),
    ...scope.map((glob) => `${fixedStart(glob)}/`),
  ].filter((path) => !path.includes(".."));
  const isStanding = ({ on_request, path }: Source): boolean =>
    !on_request || path.endsWith(".mdc");
  const rules = rulesIn(await knownSources(place, paths, (sources) => sources.filter(isStanding)))
    .filter(({ text }) => !ONE_TERM.test(text));
  const textOf = ({ text }: WrittenRule): string => text;
  const match = closest(record.constraint ?? "", rules, textOf) ??
    closest(record.summary, rules, textOf);
  return match ? [closeToWritten(match.item, isProtected(record))] : [];
}

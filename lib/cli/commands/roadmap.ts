import { writeRoadmap } from "../../ledger/roadmap.ts";
import { shortId } from "../../model/references.ts";
import { planRoadmap } from "../../model/roadmap.ts";
import { screen } from "../../model/violations.ts";
import { relative } from "../../store/path.ts";
import { readCachedSnapshot } from "../../store/cached_reader.ts";
import { renderRoadmap, roadmapJson } from "../../views/roadmap.ts";
import type { Call } from "../call.ts";
import { noteDamage } from "../lookup.ts";

export async function run(call: Call): Promise<number> {
  const out = call.option("out");
  call.oneOf("out", "json");
  screen(out, "the path");
  const ledger = call.ledger();
  const snapshot = readCachedSnapshot(ledger);
  const exitCode = noteDamage(call, snapshot.problems);
  const roadmap = planRoadmap(snapshot);
  if (call.has("json")) call.out.json(roadmapJson(roadmap));
  else if (out === undefined) call.out.print(renderRoadmap(roadmap));
  else {
    const path = relative(ledger.root, call.path(out));
    call.out.print(await writeRoadmap(ledger, snapshot, roadmap, path));
  }
  for (const cycle of roadmap.cycles) {
    const ids = cycle.map(({ topic }) => shortId(topic.id)).join(", ");
    call.out.advise(
      `warning: a cycle: ${ids} wait for each other. ` +
        "`decisionctl topic ID --clear depends-on` breaks it.",
    );
  }
  return exitCode;
}

// Whether a long record really weighs options, and keeps to its hard requirements.

import { type Sections, subsection } from "./check_sections.ts";
import { ATTESTATION, GAP, type Rigor } from "./long_record.ts";
import { judgementsIn, type Option, readOptions, readRequirements } from "./options.ts";
import type { Report } from "./source_record.ts";

export function checkOptions(sections: Sections, rigor: Rigor, report: Report): void {
  const stated = sections.requirements?.blocks ?? [];
  const requirements = readRequirements(stated);
  const none = stated.some(({ text }) => /\b(no|none)\b/i.test(text) || text.includes(GAP));
  if (requirements.length === 0 && stated.length > 0 && !none) {
    report(
      stated[0].line,
      'number the hard requirements C-1, C-2, …, or say "No constraints identified."',
    );
  }
  for (const { id, line, negotiable, tableStakes } of requirements) {
    if (negotiable === undefined && !tableStakes) {
      report(line, `${id} needs "Negotiable: yes" or "Negotiable: no"`);
    }
  }
  if (!sections.options) return;

  const ids = requirements.map(({ id }) => id);
  const decision = sections.decision?.blocks ?? [];
  const options = readOptions(sections.options, decision, ids);
  checkCount(options, rigor, (message) => report(sections.options!.heading.line, message));
  for (const { label, line, judgements } of options) {
    const open = requirements.filter(({ id, tableStakes }) =>
      !tableStakes && !judgements.some(({ requirement }) => requirement === id)
    );
    if (open.length > 0) {
      report(
        line,
        `${label} is not judged against ${open.map(({ id }) => id).join(", ")}`,
      );
    }
  }

  const attestation = sections.decision && subsection(sections.decision, ATTESTATION);
  const exceptions = decision.flatMap((block) => judgementsIn(block, ids))
    .filter(({ verdict }) => verdict === "exception");
  const ofChosen = [
    ...options.filter(({ chosen }) => chosen).flatMap(({ judgements }) => judgements),
    ...attestation?.blocks.flatMap((block) => judgementsIn(block, ids)) ?? [],
  ];
  for (const { id, negotiable } of requirements) {
    const about = ({ requirement }: { requirement: string }) => requirement === id;
    const failures = ofChosen.filter(about).filter(({ verdict }) => verdict !== "passes");
    if (negotiable) {
      if (failures.length === 0 || exceptions.some(about)) continue;
      report(
        failures[0].line,
        `the chosen option misses ${id}, and "Decision" records no exception to it`,
      );
      continue;
    }
    for (
      const { verdict, line } of [...options.flatMap((o) => o.judgements), ...exceptions].filter(
        about,
      )
    ) {
      if (verdict === "exception") {
        report(line, `${id} is not negotiable, so it allows no exception`);
      }
    }
    for (const { verdict, line } of failures) {
      if (verdict === "fails") {
        report(line, `the chosen option fails ${id}, which is not negotiable`);
      }
    }
  }
}

function checkCount(options: Option[], rigor: Rigor, report: (message: string) => void): void {
  const real = options.filter(({ real, baseline }) => real && !baseline).length;
  const wanted = rigor === "R1" ? "one real option" : "two real options";
  if (real < (rigor === "R1" ? 1 : 2)) {
    report(
      `${rigor} needs at least ${wanted} besides doing nothing, each under a "###" heading; found ${real}`,
    );
  }
  if (rigor === "R1" && !options.some(({ baseline }) => baseline)) {
    report('R1 needs the baseline as an option: "### Alternative 0 — Do nothing"');
  }
}

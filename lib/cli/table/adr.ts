import type { Command } from "../call.ts";
import { AUTHOR_OPTIONS, JSON_OPTION } from "../spec.ts";

export const ADR_COMMANDS: Command[] = [
  {
    name: "adr import",
    summary: "Import a folder of existing ADRs, or one file of them",
    usage: "DIR [--dry-run] [--date-order dmy|mdy] [--json]",
    details: "Decided records become Tier 2 decisions, and proposed, deferred and rejected ones " +
      "become topics. The files stay as they are. Run it again to pick up what is new or changed.",
    maxArguments: 1,
    options: {
      "dry-run": { help: "Show how each file is read, and write nothing" },
      "date-order": { value: "dmy|mdy", help: "How to read 03/04/2024 (default: report it)" },
      ...JSON_OPTION,
    },
    examples: ["adr import docs/adr --dry-run", "adr import docs/adr"],
    load: () => import("../commands/adr_import.ts"),
  },
  {
    name: "adr new",
    summary: "Start a long record for a decision, filled in from the ledger",
    usage: "ID [--rigor R1|R2|R3] [--category C] [--dir DIR] [--json]",
    details: "It prints the file's path or, where it may not write the file, the document. " +
      "R2 and R3 put the decision in the review queue at any tier.",
    maxArguments: 1,
    options: {
      rigor: { value: "R1|R2|R3", help: "Which sections it has (default: the decision's, or R1)" },
      category: { value: "C", help: "adr, pdr, tdr, bdr or odr (default: the decision's, or adr)" },
      dir: { value: "DIR", help: "Where the file goes (default: doc/decisions)" },
      ...AUTHOR_OPTIONS,
      ...JSON_OPTION,
    },
    examples: ["adr new 3f9a1c2e --rigor R2 --category tdr"],
    load: () => import("../commands/adr_new.ts"),
  },
  {
    name: "adr check",
    summary: "Check long records against their rigor and the ledger",
    usage: "[FILE|DIR...] [--json]",
    details: "With no argument it checks every long record. It exits with 1 if there is a finding.",
    maxArguments: Infinity,
    options: JSON_OPTION,
    examples: ["adr check", "adr check doc/decisions/ADR-0007-use-postgres.md"],
    load: () => import("../commands/adr_check.ts"),
  },
  {
    name: "adr export",
    summary: "Write the ledger as MADR pages, with an index and a log",
    usage: "[--out DIR] [--check] [--json]",
    details: "It replaces and removes only pages that an export wrote.",
    options: {
      out: { value: "DIR", help: "Where the pages go (default: adr/pages)" },
      check: { help: "Write nothing, and exit with 1 if the pages are out of date" },
      ...JSON_OPTION,
    },
    examples: ["adr export", "adr export --out docs/decisions --check"],
    load: () => import("../commands/adr_export.ts"),
  },
];

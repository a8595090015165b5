import { DELIVERED, RULINGS, storedKindOf } from "../model/layout.ts";
import { parseLedgerFile } from "../model/lines/mod.ts";
import { pathIn, type Place } from "./ledger.ts";
import { listInputsIn } from "./reader.ts";
import { repositoryTrust } from "./repository_trust.ts";
import { proofOf } from "./trust.ts";

/** Verifies the ledger's signatures, so that what reads it next need not start over. */
export async function verifySignatures(place: Place): Promise<void> {
  if (!repositoryTrust(place)) return;
  const lines = [RULINGS, DELIVERED].flatMap((folder) => listInputsIn(place, folder))
    .filter((path) => storedKindOf(path) === "rulings").flatMap((path) => {
      const text = place.host.files.readText(pathIn(place, path)) ?? "";
      const likely = text.split("\n").filter((line) => line.includes('"signature"'));
      return parseLedgerFile("rulings", path, likely.join("\n")).lines;
    });
  await Promise.all(lines.map(({ value }) => value.kind === "signature" && proofOf(value)));
}

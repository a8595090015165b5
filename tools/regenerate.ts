// deno task regenerate: rewrites the committed files that are made from other source files.
import { dirname, join } from "pathe";
import { jsonSchemas } from "../schema/json_schemas.ts";
import { commandReference } from "./command_reference.ts";
import { generatedPageFiles } from "./page_script.ts";
import { PROJECT } from "./project.ts";
import { quickChecks } from "./quick_checks.ts";

/** What each should hold, by its absolute path. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const files = await generatedPageFiles();
  for (const [name, text] of jsonSchemas()) files.set(join(PROJECT, "schema/json", name), text);
  for (const [name, text] of quickChecks()) files.set(join(PROJECT, "schema/quick", name), text);
  return files.set(join(PROJECT, "docs/commands.md"), commandReference());
}

if (import.meta.main) {
  for (const [path, text] of await generatedFiles()) {
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeTextFile(path, text);
  }
}

// Bundles the review page's script, and hashes it and the style for the page's security policy.
// Both results are committed, so that main.ts runs from source with no build step.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { PAGE_STYLE } from "../lib/views/page/style.ts";
import { denoBundle } from "./bundle.ts";

const PAGE = new URL("../lib/views/page/", import.meta.url);
const NOTICE = '// generated; do not edit. Run "deno task regenerate" to make it again.';
const CREDIT =
  "// Includes markdown-it, with its dependencies, and @noble/hashes, under their licences.";

export async function bundlePageScript(): Promise<string> {
  const code = await denoBundle("--format=iife", fileURLToPath(new URL("client/main.ts", PAGE)));
  // After "<!--", an HTML parser can miss the end of a script element.
  return `${NOTICE}\n${CREDIT}\n${code.replaceAll("<!--", "\\x3c!--")}\n`;
}

function policyHash(text: string): string {
  return `sha256-${createHash("sha256").update(text).digest("base64")}`;
}

/** What each generated file of the page should hold, by its absolute path. */
export async function generatedPageFiles(): Promise<Map<string, string>> {
  const script = await bundlePageScript();
  const hashes = `${NOTICE}\nexport const SCRIPT_HASH = "${policyHash(script)}";\n` +
    `export const STYLE_HASH = "${policyHash(PAGE_STYLE)}";\n`;
  return new Map([
    [fileURLToPath(new URL("client.generated.js", PAGE)), script],
    [fileURLToPath(new URL("hashes.generated.js", PAGE)), hashes],
  ]);
}

if (import.meta.main) {
  for (const [path, text] of await generatedPageFiles()) await Deno.writeTextFile(path, text);
}

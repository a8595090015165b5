// Starts the Chromium that is installed. Nothing here downloads one.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];

export const BROWSER_ADVICE = "no Chromium on PATH; install one, as with " +
  "`apt install chromium`, or set CHROME_PATH to a Chrome that you have";

export function findBrowser(): string | undefined {
  const folders = (Deno.env.get("PATH") ?? "").split(delimiter);
  return Deno.env.get("CHROME_PATH") ||
    folders.flatMap((folder) => NAMES.map((name) => join(folder, name))).find(existsSync);
}

export async function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(BROWSER_ADVICE);
  return await chromium.launch({ executablePath });
}

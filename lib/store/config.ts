import { DEFAULT_CONFIG } from "../../schema/constants.ts";
import { type Config, configSchema } from "../../schema/config.ts";
import { isConfig } from "../../schema/quick/config.generated.js";
import { requireText } from "../model/encoding.ts";
import { refusal, withDetails } from "../model/errors.ts";
import { parseJsonc } from "../model/jsonc.ts";
import { CONFIG } from "../model/layout.ts";
import { violationsOf } from "../model/violations.ts";
import type { Files } from "./files.ts";
import { join } from "./path.ts";

export function readConfig(files: Files, root: string): Config {
  const bytes = files.read(join(root, CONFIG));
  const settings = (bytes && parseJsonc(requireText(bytes, CONFIG), CONFIG)) ?? {};
  const violations = isConfig(settings) ? [] : violationsOf(configSchema, settings);
  if (violations.length === 0) return { ...DEFAULT_CONFIG, ...settings };
  throw refusal(
    withDetails(`${CONFIG} is not valid`, violations),
    "Correct the setting, or delete its line to use the default.",
  );
}

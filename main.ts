import { runCli } from "./lib/cli/run.ts";
import { endProcess, processSurroundings } from "./lib/cli/surroundings.ts";

runCli(Deno.args, processSurroundings()).then(endProcess);

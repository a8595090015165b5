import { runCli } from "./lib/cli/run.ts";
import { processSurroundings } from "./lib/cli/surroundings.ts";

// An explicit exit, since a wait for the lock that timed out cannot be cancelled.
runCli(Deno.args, processSurroundings()).then(Deno.exit);

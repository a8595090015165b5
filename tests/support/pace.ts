// The time between keys, as tests set it: the machine's load has no part in it.
import { systemHost } from "../../lib/store/host.ts";
import { PAUSE_MS } from "../../lib/views/shared/typing.ts";

const UNHURRIED_MS = 5000;

/** The time before each character of a text that is begun after a pause. */
export function gapsIn(text, gapMs) {
  return Array.from(text, (_, index) => index > 0 ? gapMs : UNHURRIED_MS);
}

/** A host's `sleep`, in which the wait for a pause is over at once if the next key is later. */
export function sleepBetweenKeys(nextGapMs = () => UNHURRIED_MS) {
  return (ms) => {
    if (ms !== PAUSE_MS) return systemHost().sleep(ms);
    return nextGapMs() < ms ? new Promise(() => {}) : Promise.resolve();
  };
}

/** Runs in a page. Each key is stamped with the next of `keyGaps`, or else comes after a pause. */
export function keyClock() {
  let now = 0;
  addEventListener("keydown", (event) => {
    now += globalThis.keyGaps?.shift() ?? 5000;
    Object.defineProperty(event, "timeStamp", { value: now });
  }, true);
}

/** None of these may give a verdict, whichever of their letters are keys. */
export const EVERYDAY_TYPING = [
  ...`ack ajar ajax aka also an and api are as ask at back bad bass cache cat done eBay edit exit
    fine good jar java json just kafka keep nice no node ok okay on or queue quick Reasonable retry
    sane skip tcp that the to tRPC undo v2 vCPU very xml yes zap Aaron A4 a11y 2nd k8s`
    .split(/\s+/),
  "a good one",
  "a 2nd look",
  "bad idea",
  "ask bob first",
  "are we sure",
  "this needs more thought",
  "retries look right",
  "RFC 9110 says so",
  "node 20",
  "just a nit",
  "2 retries are enough",
  "keep an eye on it",
  "I take a different view",
];

export const TYPING_GAPS_MS = [30, 120, 300, 550];

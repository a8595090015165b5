import { plural } from "../../../base/text.ts";
import { h } from "./dom.ts";

export function ageOf(ts: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(ts)) / 60_000);
  if (minutes < 60) return plural(Math.max(minutes, 1), "minute");
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? plural(hours, "hour") : plural(Math.floor(hours / 24), "day");
}

export function ago(ts: string): HTMLElement {
  return h("time", { dateTime: ts, title: ts }, `${ageOf(ts)} ago`);
}

export function day(ts: string): HTMLElement {
  return h("time", { dateTime: ts, title: ts }, ts.slice(0, 10));
}

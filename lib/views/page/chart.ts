// Decisions over time by tier, archive included. It ends at the newest record, not at today.
import { DAY_MS, formatDay } from "../../base/text.ts";
import type { Snapshot } from "../../model/snapshot.ts";
import { type Markup, markup } from "./html.ts";

const BARS = 30;
const PITCH = 10;
const HEIGHT = 56;
const TIERS = [1, 2, 3];

interface Bar {
  firstDay: string;
  /** By tier, from Tier 1. */
  counts: number[];
}

function barsOf(snapshot: Snapshot): { bars: Bar[]; daysEach: number; lastDay: string } {
  const byDay = new Map<string, number[]>();
  let day: string | undefined;
  let ofDay: number[] = [];
  snapshot.decisions.forEach(({ record }) => {
    // Consecutive records usually share a day, so its bucket is looked up once.
    if (!day || !record.ts.startsWith(day)) {
      day = record.ts.slice(0, 10);
      ofDay = byDay.get(day) ?? byDay.set(day, [0, 0, 0]).get(day)!;
    }
    ofDay[record.tier - 1]++;
  });
  const days = [...byDay.keys()].sort();
  const lastDay = days[days.length - 1];
  const end = Date.parse(lastDay);
  const daysBack = (day: string): number => (end - Date.parse(day)) / DAY_MS;
  const daysEach = Math.ceil((daysBack(days[0]) + 1) / BARS);
  const bars = Array.from({ length: BARS }, (_, back) => ({
    firstDay: formatDay(end - ((back + 1) * daysEach - 1) * DAY_MS),
    counts: [0, 0, 0],
  }));
  for (const [day, ofDay] of byDay) {
    const { counts } = bars[Math.floor(daysBack(day) / daysEach)];
    ofDay.forEach((count, index) => counts[index] += count);
  }
  return { bars: bars.reverse(), daysEach, lastDay };
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

function byTier(counts: number[]): string {
  return counts.map((count, index) => `${count} Tier ${index + 1}`).join(", ");
}

function drawBar({ firstDay, counts }: Bar, position: number, scale: number): Markup {
  const blocks = counts.map((count, index) => {
    const top = HEIGHT - sum(counts.slice(0, index + 1)) * scale;
    return count === 0 ? "" : markup`<rect class="tier${index + 1}" x="${position * PITCH}" \
y="${top.toFixed(1)}" width="${PITCH - 2}" height="${(count * scale).toFixed(1)}"/>`;
  });
  return markup`<g><title>${firstDay}: ${byTier(counts)}</title>${blocks}</g>`;
}

export function renderChart(snapshot: Snapshot): Markup {
  if (snapshot.decisions.size === 0) return markup``;
  const { bars, daysEach, lastDay } = barsOf(snapshot);
  const peak = Math.max(...bars.map(({ counts }) => sum(counts)));
  const totals = TIERS.map((tier) => sum(bars.map(({ counts }) => counts[tier - 1])));
  return markup`<figure class="chart">
<figcaption><span>Decisions per ${daysEach === 1 ? "day" : `${daysEach} days`}</span>
${TIERS.map((tier) => markup`<span class="legend tier${tier}">Tier ${tier}</span>`)}</figcaption>
<svg role="img" aria-label="Up to ${lastDay}: ${byTier(totals)}" preserveAspectRatio="none"
viewBox="0 0 ${BARS * PITCH - 2} ${HEIGHT}">
${bars.map((bar, position) => drawBar(bar, position, HEIGHT / peak))}</svg>
<p><span>${bars[0].firstDay}</span><span>peak ${peak}</span><span>${lastDay} UTC</span></p>
</figure>`;
}

import type { VNode } from 'preact';
import { MUTED, SERIES } from '../../shared/reporting/palette.ts';

const TURNS = 9;
const STEPS = 48 * TURNS;

/** One ridge that winds out from the core, a little oval and uneven. */
const RIDGE = `M${Array.from({ length: STEPS + 1 }, (_, step) => {
  const out = step / STEPS;
  const angle = 2 * Math.PI * TURNS * out;
  const radius = (3 + 50 * out) * (1 + 0.035 * out * Math.sin(3 * angle + 3 * out));
  return `${(0.82 * radius * Math.sin(angle)).toFixed(1)} ${(radius * Math.cos(angle)).toFixed(1)}`;
}).join(' ')}`;

/** The strongest topics have a colour each. */
export const COLOURED = 6;

export function pickColour(rank: number): string {
  return rank < COLOURED ? SERIES[rank] : MUTED;
}

/** A fingerprint drawn as one: each topic inks its share of the ridge, from the core outwards. */
export function Whorl({ shares }: { shares: readonly number[] }): VNode {
  const sumSharesBefore = (rank: number): number => shares.slice(0, rank).reduce((sum, share) => sum + share, 0);
  return (
    <svg class="whorl" viewBox="-50 -60 100 120" aria-hidden="true">
      <path d={RIDGE} stroke="var(--line)" />
      {shares.map((share, rank) => (
        <path
          d={RIDGE}
          pathLength={1}
          stroke={pickColour(rank)}
          style={{ strokeDasharray: `${share} 2`, strokeDashoffset: -sumSharesBefore(rank) }}
        />
      ))}
      <path d={RIDGE} class="creases" />
    </svg>
  );
}

import { type Activity, MAX_AHEAD_MS } from '../../domain/activity.ts';
import type { ResolvedIdentity } from '../../store/people/control.ts';
import { isErased, reaches } from '../../store/people/facts.ts';

/** How and when activity or links came. It must be the same on every retry. */
export interface Delivery {
  /** From `readSequence`, at acceptance. */
  sequence: number;
  /** The time of acceptance. */
  accepted: number;
  /** The app's table, a person's own upload, or live events. */
  origin: 'table' | 'own' | 'events';
  /** For part of a file: how many of the file's entries have been read by its end. */
  position?: number;
}

/** How far a clock that is kept right may be ahead. */
const SKEW_MS = 5 * 60_000;

/** Accepted before an erasure, or dated before it. A person's own later upload is taken whatever its dates. */
export function isUnwanted(
  { erasures }: Pick<ResolvedIdentity, 'erasures'>,
  { system, time }: Pick<Activity, 'system' | 'time'>,
  delivery: Delivery,
): boolean {
  if (!erasures.length) return false;
  const latest = findLatestTime(time, delivery);
  const predates = erasures.some((erasure) => erasure.time && latest < erasure.time && reaches(erasure, system));
  return predates || isErased(erasures, { system, sequence: delivery.sequence });
}

function findLatestTime(time: number, { origin, accepted }: Delivery): number {
  if (origin === 'own') return Infinity;
  // A time in the future does not show that something happened after an erasure.
  if (time > accepted + SKEW_MS) return 0;
  // An event that is dated to the second may have happened at the end of that second.
  return origin === 'events' && time % 1000 === 0 ? time + 999 : time;
}

/** Nothing has happened later than it was accepted. A row that is far ahead is undated, and so the same in every upload. */
export function settleTime(time: number, { origin, accepted }: Delivery): number {
  return origin !== 'events' && time > accepted + MAX_AHEAD_MS ? 0 : Math.min(time, accepted);
}

/** Ranks undated rows by their upload, and within it by their part of the file. */
export const toOrder = ({ sequence, position = 0 }: Delivery): number => sequence + position / 2 ** 32;

/** Facts without a time of their own share one. Where they disagree, the last one sent holds, and not the removal. */
export function keepLastSent<Fact extends Activity>(facts: Fact[], { origin, accepted }: Delivery): Fact[] {
  const isUndated = ({ time }: Fact): boolean => time === accepted || (time === 0 && origin !== 'events');
  const undated = facts.filter(isUndated);
  if (undated.every(({ verb, text }) => verb === undated[0].verb && text === undated[0].text)) return facts;
  const last = new Map(
    undated.map((fact) => [`${fact.time}\0${fact.account}\0${fact.system}\0${fact.resource}\0${fact.tag}`, fact]),
  );
  return [...facts.filter((fact) => !isUndated(fact)), ...last.values()];
}

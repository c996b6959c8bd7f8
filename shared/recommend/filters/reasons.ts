import type { Recommendations } from '../../contract/routes/recommendations.ts';

export type StatedReason = Recommendations['items'][number]['reasons'][number];

/** The tags that a reason names. A paper strategy's may name a second, as in `"a" often goes with "b", which…`. */
export function listNamedTags({ kind, text, subject }: StatedReason): string[] {
  if (kind !== 'tag' || subject === undefined) return [];
  const rest = text.startsWith(`"${subject}" `) ? text.slice(subject.length + 3) : '';
  const [, second] = /^[a-z ]+ "(.*)", /s.exec(rest) ?? [];
  return second === undefined ? [subject] : [subject, second];
}

export function withoutTags<T extends StatedReason>(reasons: T[], tags: ReadonlySet<string>): T[] {
  return tags.size ? reasons.filter((reason) => !listNamedTags(reason).some((tag) => tags.has(tag))) : reasons;
}

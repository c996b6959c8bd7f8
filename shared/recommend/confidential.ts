import { forEachTerm } from '../core/terms.ts';
import type { System } from '../domain/activity.ts';
import { isPublic } from '../model/support.ts';
import { explainTag } from './features/reasons.ts';
import type { Query, Reason } from './query/strategy.ts';

// For a caller who may not read profiles, a person's private systems only help `auto` to order resources.

const UNNAMED: Reason = { kind: 'resource', text: 'close to your interests' };

/** The query as it would be had the person done nothing in private systems. */
export function withoutPrivate(systems: readonly System[], query: Query): Query {
  return {
    ...query,
    foreign: new Map([...query.foreign].filter(([name]) => isPublic(systems, name))),
    likedSinceBuild: query.likedSinceBuild.filter(({ system }) => isPublic(systems, system)),
  };
}

/** Rewords reasons so that they name only the tags and words that `open`, a query without private systems, has. */
export function prepareRedaction(open: Query): (reasons: Reason[]) => Reason[] {
  const { own, foreign, picked, text, like } = open;
  const counted = [own, ...foreign.values(), ...(like ? [like] : [])];
  const hasTag = (tag: string): boolean => picked.includes(tag) || counted.some(({ tags }) => tags.has(tag));
  const asked = [text, like?.text ?? '', ...picked].join('\n').toLowerCase();
  const words = new Set<string>();
  forEachTerm(asked, (_term, start, end) => words.add(asked.slice(start, end)));
  const redact = (reason: Reason): Reason[] => {
    const { kind, subject } = reason;
    if (subject === undefined) return [reason];
    if (kind === 'tag') return hasTag(subject) ? [explainTag(open, subject, 'goes with')] : [];
    return kind === 'term' && (hasTag(subject) || words.has(subject)) ? [reason] : [];
  };
  return (reasons) => {
    const kept = reasons.flatMap(redact);
    const isPersonal = kept.some(({ kind }) => kind !== 'popular');
    return isPersonal || kept.length === reasons.length ? kept : [UNNAMED, ...kept];
  };
}

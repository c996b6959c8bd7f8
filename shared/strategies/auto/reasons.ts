import { columnsOf } from '../../arrays/sparse.ts';
import { type Dictionary, stringAt } from '../../arrays/strings.ts';
import { POPULAR } from '../popular.ts';
import type { Query, Reason } from '../strategy.ts';
import type { Features } from './features.ts';
import { logOddsOf, type Ranker } from './ranker.ts';
import type { Ground, Signal } from './signals.ts';
import type { Spaces } from './spaces.ts';

const GROUNDS: Ground[] = ['tags', 'words', 'interests', 'resources', 'popularity'];
/** A ground that adds less than this to the log-odds is named only if there is no stronger one. */
const NOTABLE = 0.2;
const MAX_TAGS_NAMED = 3;

export const SIMILAR_INTERESTS: Reason = { kind: 'neighbours', text: 'people with similar interests' };
const SAME_RESOURCES: Reason = { kind: 'neighbours', text: 'people who like the same things' };

/** The grounds that a candidate has, by how far its score would fall without each. */
export function groundsOf(ranker: Ranker, { values, grounds }: Features, row: number): Ground[] {
  const own = values.subarray(row * grounds.length, (row + 1) * grounds.length);
  const [whole] = logOddsOf(ranker, own);
  const weighed = GROUNDS.filter((ground) => own.some((value, f) => value > 0 && grounds[f] === ground))
    .map((ground) => {
      const [without] = logOddsOf(
        ranker,
        own.map((value, f) => (grounds[f] === ground ? 0 : value)),
      );
      return { ground, gain: whole - without };
    })
    .sort((a, b) => b.gain - a.gain);
  const personal = weighed.find(({ ground, gain }) => ground !== 'popularity' && gain > 0);
  return weighed.filter((entry) => entry === personal || entry.gain >= NOTABLE).map(({ ground }) => ground);
}

/** Puts grounds into words. They name the person's own tags and the target's, and nothing of anybody else's. */
export function reasonsFor(
  grounds: Ground[],
  { id, item }: { id: string; item: number },
  { query, names, spaces, signals }: { query: Query; names: Dictionary; spaces: Spaces; signals: Signal[] },
): Reason[] {
  /** The item's tags among those of a ground's signal, the weightiest first. */
  function tagsOn(ground: Ground): string[] {
    const { placed } = signals.find((signal) => signal.ground === ground)!;
    if (!placed) return [id];
    const own = columnsOf(spaces.content.rows, item);
    const shared = placed.index.filter((tag) => own.includes(tag));
    return shared.slice(0, MAX_TAGS_NAMED).map((tag) => stringAt(names, tag));
  }
  const reasons = grounds.flatMap((ground): Reason[] => {
    if (ground === 'popularity')
      return spaces[query.kind === 'tags' ? 'tags' : 'resources'].holders[item] > 1 ? [POPULAR] : [];
    if (ground === 'tags') return tagsOn(ground).map((tag) => tagReason(query, tag));
    if (ground !== 'words') return [ground === 'interests' ? SIMILAR_INTERESTS : SAME_RESOURCES];
    return grounds.includes('tags') ? [] : tagsOn(ground).slice(0, 1).map(wordReason);
  });
  return reasons.length ? reasons : [POPULAR];
}

function tagReason({ picked, like, system: target, own, foreign }: Query, tag: string): Reason {
  const reason = { kind: 'tag', subject: tag } as const;
  if (picked.includes(tag)) return { ...reason, text: `you picked ${tag}` };
  if (like) return { ...reason, text: `shares the tag ${tag}` };
  const [[system, { tagged, untagged }]] = [[target, own] as const, ...foreign].sort(
    ([, a], [, b]) => (b.tags.get(tag) ?? 0) - (a.tags.get(tag) ?? 0),
  );
  const verb = untagged.length ? 'like things tagged' : tagged.length ? 'tag' : 'are interested in';
  return { ...reason, system, text: `you ${verb} ${tag} on ${system}` };
}

function wordReason(tag: string): Reason {
  return { kind: 'tag', subject: tag, text: `${tag} is worded like what you look for` };
}

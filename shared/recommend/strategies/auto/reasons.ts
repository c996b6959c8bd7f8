import { type Dictionary, stringAt } from '../../../core/strings.ts';
import type { RankedItem } from '../../query/shortlist.ts';
import { POPULAR } from '../popular.ts';
import type { Query, Reason } from '../../query/strategy.ts';
import type { Features } from './features.ts';
import { logOddsOf, type Ranker } from './ranker.ts';
import { type Ground, GROUNDS, type Reading } from './signals.ts';
import { strongest } from './vector.ts';
import { columnsIn } from './weights.ts';

/** What a ground must add to the log-odds to be named, and what the strongest personal one must. */
const [NOTABLE, PERSONAL] = [0.2, 0.05];
const [MAX_GROUNDS, MAX_TAGS_NAMED] = [3, 3];

const PHRASES = {
  resources: { kind: 'resource', text: 'close to things that you like' },
  interests: { kind: 'neighbours', text: 'people with similar interests' },
  peers: { kind: 'neighbours', text: 'people who like the same things' },
  popularity: POPULAR,
} as const;

/** For a request that names a resource, and says nothing of what anybody likes. */
const LIKE_PHRASES = {
  ...PHRASES,
  resources: { kind: 'resource', text: 'tagged in a similar way' },
  interests: { kind: 'neighbours', text: 'liked by similar people' },
  peers: { kind: 'neighbours', text: 'liked by the same people' },
} as const;

/** The grounds that a candidate has, by how far its score would fall without each. */
export function groundsOf(ranker: Ranker, { values, grounds }: Features, row: number): Ground[] {
  const own = values.subarray(row * grounds.length, (row + 1) * grounds.length);
  const without = (ground?: Ground): number => {
    const left = own.map((value, f) => (ground && grounds[f] === ground ? 0 : value));
    return logOddsOf(ranker, left)[0];
  };
  const whole = without();
  const gains = GROUNDS.map((ground) => ({ ground, gain: whole - without(ground) })).sort((a, b) => b.gain - a.gain);
  const personal = gains.find(({ ground, gain }) => ground !== 'popularity' && gain >= PERSONAL);
  return gains.filter((entry) => entry === personal || entry.gain >= NOTABLE).map(({ ground }) => ground);
}

/** Puts grounds into words. They name the person's own tags and the target's, and nothing of anybody else's. */
export function reasonsFor(
  ranked: Ground[],
  entry: RankedItem,
  query: Query,
  reading: Reading,
  names: Dictionary,
): Reason[] {
  const phrases = query.like ? LIKE_PHRASES : PHRASES;
  /** The item's tags among those that a ground weighs, the weightiest first. */
  function tagsOn(ground: Ground, count: number): string[] {
    if (query.kind === 'tags') return [entry.id];
    const own = new Set(columnsIn(reading.spaces.borne, entry.item));
    const { weights } = reading.tastes.find((taste) => taste.ground === ground)!;
    return strongest(weights, count, (tag) => own.has(tag)).index.map((tag) => stringAt(names, tag));
  }
  // A picked tag decides a resource's place before the ranker does.
  const isPicked = query.kind === 'resources' && query.picked.length > 0 && tagsOn('tags', 1).length > 0;
  const grounds = [...new Set<Ground>(isPicked ? ['tags', ...ranked] : ranked)];
  // Beside the person's own tags, those that merely resemble them say nothing new.
  const isNews = (ground: Ground): boolean => !grounds.includes('tags') || !['words', 'related'].includes(ground);
  const reasons = grounds
    .filter(isNews)
    .slice(0, MAX_GROUNDS)
    .flatMap((ground) => {
      if (ground !== 'tags' && ground !== 'words' && ground !== 'related') return phrases[ground];
      return tagsOn(ground, ground === 'tags' ? MAX_TAGS_NAMED : 1).map((tag) => tagReason(query, tag, ground));
    });
  return reasons.length ? reasons : [POPULAR];
}

function tagReason({ picked, like, system: target, own, foreign }: Query, tag: string, ground: Ground): Reason {
  const reason = { kind: 'tag', subject: tag } as const;
  if (picked.includes(tag)) return { ...reason, text: `you picked ${tag}` };
  const [[system, { tags, tagged, untagged }]] = [[target, own] as const, ...foreign].sort(
    ([, a], [, b]) => (b.tags.get(tag) ?? 0) - (a.tags.get(tag) ?? 0),
  );
  const link = ground === 'words' ? 'is worded like' : 'goes with';
  if (!tags.has(tag)) return { ...reason, text: `${tag} ${link} what you look for` };
  if (like) return { ...reason, text: `shares the tag ${tag}` };
  const verb = untagged.length ? 'like things tagged' : tagged.length ? 'tag' : 'are interested in';
  return { ...reason, system, text: `you ${verb} ${tag} on ${system}` };
}

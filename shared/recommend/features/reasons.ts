import { rowColumns } from '../../core/sparse-matrix.ts';
import { takeTop } from '../../core/sparse-vector.ts';
import { stringAt } from '../../core/strings.ts';
import { POPULAR, type Query, type Reason } from '../query/strategy.ts';
import { matchContent } from '../signals/content.ts';
import { type RankingContext, identify } from '../signals/context.ts';
import { isTrusted } from '../signals/signals.ts';
import { ownProfile, relatedProfile, similarProfile, type TagSignal } from '../signals/tag-profiles.ts';

export type ExplainItem = (item: number) => Reason[];

/** Puts a kind of evidence into words. They name the user's own tags and the target's, and nothing of anybody else's. */
export interface ReasonKind {
  prepare(context: RankingContext): ExplainItem | Promise<ExplainItem>;
  /** A kind beside which this one says nothing new. */
  impliedBy?: ReasonKind;
}

export const OWN_TAGS = nameTags(ownProfile, 3, 'goes with');
export const SIMILAR_TAGS: ReasonKind = { ...nameTags(similarProfile, 1, 'is worded like'), impliedBy: OWN_TAGS };
export const RELATED_TAGS: ReasonKind = { ...nameTags(relatedProfile, 1, 'goes with'), impliedBy: OWN_TAGS };
export const LIKED_RESOURCES = phrase('resource', 'close to things that you like', 'tagged in a similar way');
export const SIMILAR_USERS = phrase('neighbours', 'people with similar interests', 'liked by similar people');
export const SHARED_RESOURCES = phrase('neighbours', 'people who like the same things', 'liked by the same people');
export const POPULARITY: ReasonKind = { prepare: () => () => [POPULAR] };

export const CONTENT: ReasonKind = {
  async prepare(context) {
    const match = await matchContent(context);
    return (item) => match?.explain(identify(context, item)) ?? [];
  },
};

/** `forLike` is for a request that names a resource, and says nothing of what anybody likes. */
function phrase(kind: Reason['kind'], forUser: string, forLike: string): ReasonKind {
  return { prepare: (context) => () => [{ kind, text: context.signals.query.like ? forLike : forUser }] };
}

/** Names the item's tags that weigh most in a profile. */
function nameTags(profile: TagSignal, count: number, relation: string): ReasonKind {
  function listTags(context: RankingContext, item: number): string[] {
    const { signals } = context;
    if (context.kind === 'tags') return [identify(context, item).id];
    const itemTags = new Set(rowColumns(signals.indexes.resourceTags, item));
    const heaviest = takeTop(profile(signals), count, (tag) => itemTags.has(tag) && isTrusted(signals, tag));
    return Array.from(heaviest.index, (tag) => stringAt(signals.tagNames, tag));
  }
  return {
    prepare: (context) => (item) =>
      listTags(context, item).map((tag) => explainTag(context.signals.query, tag, relation)),
  };
}

/** `relation` is how a tag that the user lacks bears on those that they have. */
export function explainTag({ picked, like, system: target, own, foreign }: Query, tag: string, relation = ''): Reason {
  const reason = { kind: 'tag', subject: tag } as const;
  if (picked.includes(tag)) return { ...reason, text: `you picked ${tag}` };
  const [[system, { tags, tagged, untagged }]] = [[target, own] as const, ...foreign].sort(
    ([, a], [, b]) => (b.tags.get(tag) ?? 0) - (a.tags.get(tag) ?? 0),
  );
  if (!tags.has(tag)) return { ...reason, text: `${tag} ${relation} what you look for` };
  if (like) return { ...reason, text: `shares the tag ${tag}` };
  const verb = untagged.length ? 'like things tagged' : tagged.length ? 'tag' : 'are interested in';
  return { ...reason, system, text: `you ${verb} ${tag} on ${system}` };
}

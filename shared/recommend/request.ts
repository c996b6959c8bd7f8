import type { RecommendationRequest } from '../contract/routes/recommendations.ts';
import { unknownSystem } from '../domain/corpus.ts';
import type { Profile } from '../domain/personomy.ts';
import { normaliseTags } from '../core/tag.ts';
import { loadContent, type LiveModel, type LiveCatalogue } from '../model/live.ts';
import { loadDistrustedTags } from '../model/distrusted-tags.ts';
import { tagsArtifact } from '../model/names.ts';
import { find } from '../core/strings.ts';
import { Problem } from '../core/problem.ts';
import { buildQuery } from './query/build-query.ts';
import type { Query } from './query/strategy.ts';

export async function resolveTarget(
  live: LiveModel,
  { system, from }: Pick<RecommendationRequest, 'system' | 'from'>,
): Promise<LiveCatalogue> {
  const unknown = from?.find((name) => !live.systems.some((known) => known.name === name));
  if (unknown !== undefined) throw unknownSystem(unknown, live.systems, 'from');
  const target = await live.catalogue(system);
  if (target.private) {
    const message = `${JSON.stringify(system)} is a private system: it informs profiles, and is never a target.`;
    throw new Problem(400, message, { field: 'system' });
  }
  return target;
}

export async function buildRequestQuery(
  live: LiveModel,
  request: RecommendationRequest,
  profile: Profile,
): Promise<Query> {
  const { user, tags = [], text = '', like, options } = request;
  const edited = [...profile.keys()].filter((system) => live.edited.has(system));
  const edits = await Promise.all(edited.map(async (system) => [system, await live.catalogue(system)] as const));
  return {
    ...(await buildQuery(live.model, request, profile, new Map(edits))),
    person: user,
    picked: normaliseTags(tags),
    text,
    like: like && (await describeLike(live, like)),
    options,
  };
}

/** The resource to resemble, without the tags that it would not lend. */
async function describeLike(live: LiveModel, like: NonNullable<RecommendationRequest['like']>): Promise<Query['like']> {
  const { text, tags } = await loadContent(live, like, 'like');
  const { model, changed, ids } = await live.catalogue(like.system);
  const [names, distrusted] = await Promise.all([model.artifact(tagsArtifact), loadDistrustedTags(model, like.system)]);
  const item = find(ids, like.id);
  const isTrusted = (tag: string): boolean =>
    item < 0 || !distrusted[find(names, tag)] || Boolean(changed.get(item)?.tags?.includes(tag));
  return { ...like, text, tags: new Map([...tags].filter(([tag]) => isTrusted(tag))) };
}

import type { RecommendationRequest } from '../api/routes/recommendations.ts';
import { unknownSystem } from '../folksonomy/corpus.ts';
import type { Profile } from '../folksonomy/personomy.ts';
import { normaliseTags } from '../folksonomy/tag.ts';
import { contentOf, type Live, type LiveCatalogue } from '../model/live.ts';
import { Problem } from '../problem.ts';
import { queryOf } from '../strategies/query.ts';
import type { Query } from '../strategies/strategy.ts';
import { withNewerResources } from './newer.ts';

export async function targetOf(
  live: Live,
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

export async function queryFor(
  live: Live,
  target: LiveCatalogue,
  request: RecommendationRequest,
  profile: Profile,
): Promise<Query> {
  const { user, tags = [], text = '', like, options } = request;
  return {
    ...(await queryOf(target.model, request, await withNewerResources(live, profile))),
    person: user,
    picked: normaliseTags(tags),
    text,
    like: like && { ...like, ...(await contentOf(live, like, 'like')) },
    options,
  };
}

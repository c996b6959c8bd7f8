import { memoise } from '../../core/memoise.ts';
import { columnSizes } from '../../core/sparse-matrix.ts';
import { find } from '../../core/strings.ts';
import { resourcePopularityArtifact, tagPopularityArtifact } from '../../model/counts.ts';
import { catalogueArtifact, tagsArtifact } from '../../model/names.ts';
import { Problem } from '../../core/problem.ts';
import { POPULAR, refuseOptions, type Strategy } from '../query/strategy.ts';

/** An item that nobody has touched scores less than this, so that a new catalogue still fills a list. */
const UNTOUCHED = 0.9;

/** Among those, the catalogue's votes decide. A tag has one from each resource that lists it. */
const byVotes = (votes?: number): number => UNTOUCHED * (1 - 0.5 / (1 + Math.log1p(votes || 0)));

const countTagVotes = memoise(columnSizes);

/** Ranks by number of users. */
export const popular: Strategy = async (model, query, shortlist) => {
  const { system, kind, fresh } = query;
  refuseOptions('popular', query);
  if (kind === 'users') throw new Problem(400, 'popular ranks resources and tags, not users.', { field: 'kind' });
  const { users, order } = await model.artifact(
    kind === 'tags' ? tagPopularityArtifact : resourcePopularityArtifact,
    system,
  );
  const catalogue = await model.artifact(catalogueArtifact, system);
  const votes = kind === 'tags' ? countTagVotes(catalogue.tags) : catalogue.votes;
  for (const item of order) {
    if ((users[item] || UNTOUCHED) < shortlist.floor) break;
    shortlist.offer(item, users[item] || byVotes(votes[item]));
  }
  if (kind === 'resources') for (const resource of fresh) shortlist.offerNew(resource.id, byVotes(resource.votes));
  else if (shortlist.floor < UNTOUCHED) {
    const names = await model.artifact(tagsArtifact);
    const listed = fresh.flatMap(({ tags = [] }) => tags);
    for (const [name, { length }] of Map.groupBy(listed, (tag) => tag)) {
      const tag = find(names, name);
      if (!users[tag] && !votes[tag]) shortlist.offerNew(name, byVotes(length));
    }
  }
  return () => [POPULAR];
};

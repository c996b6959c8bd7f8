import { resourcePopularityPart, tagPopularityPart } from '../model/counts.ts';
import { cataloguePart } from '../model/names.ts';
import { Problem } from '../problem.ts';
import type { Reason, Strategy } from './strategy.ts';

/** An item that nobody has touched scores less than this, so that a new catalogue still fills a list. */
const UNTOUCHED = 0.9;

/** Among those, the catalogue's votes decide. */
const byVotes = (votes?: number): number => UNTOUCHED * (1 - 0.5 / (1 + Math.log1p(votes || 0)));

export const POPULAR: Reason = { kind: 'popular', text: 'popular' };

/** Ranks by number of users. */
export const popular: Strategy = async (model, { system, kind, fresh }, shortlist) => {
  if (kind === 'users') throw new Problem(400, 'popular ranks resources and tags, not users.', { field: 'kind' });
  const { users, order } = await model.part(kind === 'tags' ? tagPopularityPart : resourcePopularityPart, system);
  const votes = kind === 'resources' ? (await model.part(cataloguePart, system)).votes : [];
  for (const item of order) {
    if ((users[item] || UNTOUCHED) < shortlist.floor) break;
    shortlist.offer(item, users[item] || byVotes(votes[item]));
  }
  if (kind === 'resources') for (const resource of fresh) shortlist.offerNew(resource.id, byVotes(resource.votes));
  return () => [POPULAR];
};

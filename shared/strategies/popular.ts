import { resourcePopularityPart, tagPopularityPart } from '../model/counts.ts';
import { Problem } from '../problem.ts';
import type { Reason, Strategy } from './strategy.ts';

/** What an item that nobody has touched scores, so that a new catalogue still fills a list. */
const UNTOUCHED = 0.5;

export const POPULAR: Reason = { kind: 'popular', text: 'popular' };

/** Ranks by number of users. */
export const popular: Strategy = async (model, { system, kind, fresh }, shortlist) => {
  if (kind === 'users') throw new Problem(400, 'popular ranks resources and tags, not users.', { field: 'kind' });
  const { users, order } = await model.part(kind === 'tags' ? tagPopularityPart : resourcePopularityPart, system);
  for (const item of order) {
    const score = users[item] || UNTOUCHED;
    if (score < shortlist.floor) break;
    shortlist.offer(item, score);
  }
  if (kind === 'resources') for (const { id } of fresh) shortlist.offerNew(id, UNTOUCHED);
  return () => [POPULAR];
};

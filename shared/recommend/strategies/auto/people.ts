import type { Strategy } from '../../query/strategy.ts';
import { evidenceOf } from './evidence.ts';
import { alikeTagsOf, likenesses, overall } from './signals.ts';
import { spacesOf } from './spaces.ts';
import { raise } from './vector.ts';

/** Ranks the target's people by a weighted mean of their cosines with the person. */
export const similarPeople: Strategy = async (model, query, shortlist) => {
  const spaces = await spacesOf(model, query.system);
  const evidence = await evidenceOf(model, spaces, query);
  // A text has no tags but those that are worded like it.
  const tags = evidence.tags.index.length ? evidence.tags : raise(alikeTagsOf(spaces, evidence), 4);
  const { index, value } = overall(spaces, likenesses(spaces, { ...evidence, tags }));
  index.forEach((user, i) => user !== evidence.self && shortlist.offer(user, value[i]));
  // What two people share may be in a private system, so it is never named.
  return () => [{ kind: 'neighbours', text: 'has similar interests' }];
};

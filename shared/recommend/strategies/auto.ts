import { aggregate, EMPTY_PERSONOMY } from '../../domain/personomy.ts';
import { type Query, refuseOptions, type Strategy } from '../query/strategy.ts';
import { content } from './content.ts';
import { fuse } from './fusion.ts';
import { learned } from './learned.ts';
import { similarUsers } from './similar-users.ts';

const MAX_STORED_PICKS = 10;

const NOTHING_ASKED = { own: EMPTY_PERSONOMY, foreign: new Map(), likedSinceBuild: [], picked: [], text: '' };

/** Ranks for each thing that a request gives (picked tags, a user, a resource to resemble, a text), and adds them up. */
export const auto: Strategy = async (model, query, shortlist) => {
  const { system, kind, own, foreign, likedSinceBuild, picked, like, text } = query;
  refuseOptions('auto', query);
  const rankings: [Strategy, Query][] = [];
  const rankFor = (part: Partial<Query>): void => {
    rankings.push([
      kind === 'users' ? similarUsers : learned,
      { ...query, ...NOTHING_ASKED, like: undefined, ...part },
    ]);
  };
  if (picked.length) rankFor({ picked });
  if (own !== EMPTY_PERSONOMY || foreign.size)
    rankFor({ own, foreign, likedSinceBuild, picked: listStoredPicks(query) });
  if (like) rankFor({ ...toProfile(like, system), like });
  if (kind === 'resources' && (text || like)) rankings.push([content, query]);
  else if (text) rankFor({ text });
  return fuse(model, rankings, shortlist);
};

/** A few stated interests, with nothing else known, are the picks of a sign-up form. */
function listStoredPicks({ own, foreign }: Query): string[] {
  const personomies = [own, ...foreign.values()];
  if (personomies.some(({ tagged, untagged }) => tagged.length + untagged.length > 0)) return [];
  const stated = [...aggregate(personomies.map(({ tags }) => tags)).keys()];
  return stated.length <= MAX_STORED_PICKS ? stated : [];
}

/** The profile of a user whose only activity is the resource. */
function toProfile({ system, id, tags }: NonNullable<Query['like']>, target: string): Partial<Query> {
  const personomy = { ...EMPTY_PERSONOMY, tags, tagged: [id] };
  return system === target ? { own: personomy } : { foreign: new Map([[system, personomy]]) };
}

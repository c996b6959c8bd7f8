import { mix, seededRandom } from '../../../core/hash.ts';
import { rowColumns } from '../../../core/sparse-matrix.ts';
import { type Corpus, findFolksonomy } from '../../../domain/corpus.ts';
import { EMPTY_PERSONOMY, type Personomy } from '../../../domain/personomy.ts';
import { isActive, keepRows, profileAt } from '../../../domain/rows.ts';
import { userResourcesArtifact } from '../../../model/counts.ts';
import type { LazyModel } from '../../../model/model.ts';
import { buildQuery } from '../../query/build-query.ts';
import type { Query } from '../../query/strategy.ts';
import type { Situation } from './evidence.ts';

/** A person of the target, put back into a situation in which less was known of them. */
export interface Scene {
  situation: Situation;
  user: number;
  query: Query;
  /** The activity in the target that the query was made from, which is not there to be found. */
  shown: Personomy;
}

/** A situation, the people fit for it, how many of them to take at most, and what each would have asked. */
type Script = [Situation, number[], number, (user: number) => Promise<Pick<Scene, 'query' | 'shown'>>];

/** A situation that fewer people are fit for is not staged. */
const MIN_PEOPLE = 30;

/** Takes up to `maxShare` of the people fit for each situation. `share` is the largest share that it took. */
export async function scenesOf(
  source: LazyModel,
  system: string,
  maxShare: number,
): Promise<{ scenes: Scene[]; share: number }> {
  const { corpus } = source;
  const { hashes } = corpus.users;
  const target = findFolksonomy(corpus, system);
  const liked = await source.artifact(userResourcesArtifact, system);
  const active = [...hashes.keys()].filter((user) => isActive(target, user)).sort((a, b) => hashes[a] - hashes[b]);
  const linked = active.filter((user) =>
    corpus.folksonomies.some((other) => other !== target && isActive(other, user)),
  );
  const returning = active.filter((user) => rowColumns(liked, user).length > 1);
  const early = earlyDays(corpus, system);
  const ask = (known: Corpus, user: number): Promise<Query> =>
    buildQuery(source, { system, kind: 'resources' }, profileAt(known, user));

  const newcomer = async (user: number) => ({
    query: { ...(await ask(early, user)), own: EMPTY_PERSONOMY },
    shown: EMPTY_PERSONOMY,
  });
  const regular = async (user: number) => {
    const query = await ask(early, user);
    return { query, shown: query.own };
  };
  // Until people link their systems, the tags of some of their activity here stand in for a profile from elsewhere.
  const stranger = async (user: number) => {
    const { query, shown } = await regular(user);
    const foreign = new Map([['', { ...EMPTY_PERSONOMY, tags: query.own.tags }]]);
    return { query: { ...query, own: EMPTY_PERSONOMY, foreign }, shown };
  };
  const picker = async (user: number) => {
    const query = await ask(corpus, user);
    const picked = pick(query.own.tags, hashes[user]);
    return { query: { ...query, own: EMPTY_PERSONOMY, foreign: new Map(), picked }, shown: EMPTY_PERSONOMY };
  };
  const scripts: Script[] = [
    linked.length >= MIN_PEOPLE ? ['cold', linked, 600, newcomer] : ['cold', returning, 400, stranger],
    ['warm', returning, 250, regular],
    ['picked', active, 200, picker],
  ];

  const scenes: Scene[] = [];
  let share = 0;
  for (const [situation, people, most, script] of scripts) {
    if (people.length < MIN_PEOPLE) continue;
    const cast = people.slice(0, Math.min(most, maxShare * people.length));
    share = Math.max(share, cast.length / people.length);
    for (const user of cast) scenes.push({ situation, user, ...(await script(user)) });
  }
  return { scenes, share };
}

/** The corpus with each person's activity in the target cut to some of their resources: at least one, and not all. */
function earlyDays(corpus: Corpus, system: string): Corpus {
  const { rows } = findFolksonomy(corpus, system);
  return keepRows(corpus, system, (user, row) => {
    const resource = rows.resource[row];
    const isFirst = resource === rows.resource[rows.start[user]];
    const isLast = resource === rows.resource[rows.start[user + 1] - 1];
    if (isFirst || isLast) return user % 2 ? isFirst : isLast;
    return mix(user, resource) / 2 ** 32 < 0.7 * (mix(user, -1) / 2 ** 32) ** 2;
  });
}

/** One to five of a person's tags, the more used the likelier. */
function pick(tags: Map<string, number>, seed: number): string[] {
  const random = seededRandom(seed);
  const drawn = [...tags].map(([tag, count]) => ({ tag, key: random() ** (1 / count) })).sort((a, b) => b.key - a.key);
  return drawn.slice(0, 1 + 5 * random()).map(({ tag }) => tag);
}

import { mix, seededRandom } from '../../core/hash.ts';
import { rowSize } from '../../core/sparse-matrix.ts';
import { type Corpus, findFolksonomy } from '../../domain/corpus.ts';
import { EMPTY_PERSONOMY, type Personomy, type Profile } from '../../domain/personomy.ts';
import { isActive, keepRows, extractProfile } from '../../domain/rows.ts';
import { userResourcesArtifact } from '../../model/counts.ts';
import type { LazyModel, Model } from '../../model/model.ts';
import { buildQuery } from '../query/build-query.ts';
import type { Query } from '../query/strategy.ts';
import type { Situation } from '../signals/signals.ts';

/** A user of the target, some or all of whose activity there is held out. */
export interface HoldoutCase {
  situation: Situation;
  user: number;
  /** `model` lacks the user's activity in the target. */
  ask(model: Model): Promise<HoldoutQuery>;
}

interface HoldoutQuery {
  query: Query;
  /** The activity in the target that the query was made from, which is not held out. */
  shown: Personomy;
}

/** How to simulate a situation: with which users, how many of them at most, and what each one asks. */
interface Simulation {
  situation: Situation;
  users: number[];
  limit: number;
  ask: (model: Model, user: number) => Promise<HoldoutQuery>;
}

/** A situation with fewer eligible users than this is not simulated. */
const MIN_USERS = 30;

/** Takes up to `maxShare` of the users who are eligible for each situation. `share` is the largest share that it took. */
export async function selectHoldoutCases(
  whole: LazyModel,
  system: string,
  maxShare: number,
): Promise<{ cases: HoldoutCase[]; share: number }> {
  const cases: HoldoutCase[] = [];
  let share = 0;
  for (const { situation, users, limit, ask } of await listSimulations(whole, system)) {
    if (users.length < MIN_USERS) continue;
    const taken = users.slice(0, Math.min(limit, maxShare * users.length));
    share = Math.max(share, taken.length / users.length);
    for (const user of taken) cases.push({ situation, user, ask: (model) => ask(model, user) });
  }
  return { cases, share };
}

async function listSimulations(whole: LazyModel, system: string): Promise<Simulation[]> {
  const { corpus } = whole;
  const { hashes } = corpus.users;
  const target = findFolksonomy(corpus, system);
  const liked = await whole.artifact(userResourcesArtifact, system);
  const active = [...hashes.keys()].filter((user) => isActive(target, user)).sort((a, b) => hashes[a] - hashes[b]);
  const linked = active.filter((user) =>
    corpus.folksonomies.some((other) => other !== target && isActive(other, user)),
  );
  const returning = active.filter((user) => rowSize(liked, user) > 1);
  const partial = sampleActivity(corpus, system);
  const build = (model: Model, profile: Profile): Promise<Query> =>
    buildQuery(model, { system, kind: 'resources' }, profile);

  const askAsNewcomer: Simulation['ask'] = async (model, user) => ({
    query: { ...(await build(model, extractProfile(partial, user))), own: EMPTY_PERSONOMY },
    shown: EMPTY_PERSONOMY,
  });
  const askWithHistory: Simulation['ask'] = async (model, user) => {
    const query = await build(model, extractProfile(partial, user));
    // The user's titles and posts cannot be cut to the sample, and those of held-out resources would leak their labels.
    return { query: { ...query, own: { ...query.own, text: '' } }, shown: query.own };
  };
  // Until users link their systems, the tags of some of their activity here stand in for a profile from elsewhere.
  const askUnlinked: Simulation['ask'] = async (model, user) => {
    const { query, shown } = await askWithHistory(model, user);
    const foreign = new Map([['', { ...EMPTY_PERSONOMY, tags: query.own.tags }]]);
    return { query: { ...query, own: EMPTY_PERSONOMY, foreign }, shown };
  };
  const askWithPicks: Simulation['ask'] = async (model, user) => {
    const query = await build(model, extractProfile(corpus, user));
    const picked = pickTags(query.own.tags, hashes[user]);
    return { query: { ...query, own: EMPTY_PERSONOMY, foreign: new Map(), picked }, shown: EMPTY_PERSONOMY };
  };
  return [
    linked.length >= MIN_USERS
      ? { situation: 'cold', users: linked, limit: 600, ask: askAsNewcomer }
      : { situation: 'cold', users: returning, limit: 400, ask: askUnlinked },
    { situation: 'warm', users: returning, limit: 250, ask: askWithHistory },
    { situation: 'picked', users: active, limit: 200, ask: askWithPicks },
  ];
}

/** The corpus with each user's activity in the target cut to some of their resources: at least one, and not all. */
function sampleActivity(corpus: Corpus, system: string): Corpus {
  const { rows } = findFolksonomy(corpus, system);
  return keepRows(corpus, system, (user, row) => {
    const resource = rows.resource[row];
    const isFirst = resource === rows.resource[rows.start[user]];
    const isLast = resource === rows.resource[rows.start[user + 1] - 1];
    if (isFirst || isLast) return user % 2 ? isFirst : isLast;
    return mix(user, resource) / 2 ** 32 < 0.7 * (mix(user, -1) / 2 ** 32) ** 2;
  });
}

/** One to five of a user's tags, by weighted sampling without replacement. */
function pickTags(tags: Map<string, number>, seed: number): string[] {
  const random = seededRandom(seed);
  const drawn = [...tags].map(([tag, count]) => ({ tag, key: random() ** (1 / count) })).sort((a, b) => b.key - a.key);
  return drawn.slice(0, 1 + 5 * random()).map(({ tag }) => tag);
}

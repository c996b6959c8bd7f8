import { mix, seededRandom } from '../../arrays/hash.ts';
import { columnsOf } from '../../arrays/sparse.ts';
import { find } from '../../arrays/strings.ts';
import { type Corpus, folksonomyOf } from '../../folksonomy/corpus.ts';
import { EMPTY_PERSONOMY, likedIn, type Personomy, type Profile } from '../../folksonomy/personomy.ts';
import { isActive, keepRows, profileAt } from '../../folksonomy/rows.ts';
import { resourceTagsPart, userResourcesPart, userTagsPart } from '../../model/counts.ts';
import { type Source, sourceOf } from '../../model/model.ts';
import { queryOf } from '../query.ts';
import type { Query } from '../strategy.ts';
import { candidatesOf } from './candidates.ts';
import { evidenceOf, type Situation } from './evidence.ts';
import { featuresOf } from './features.ts';
import { neighboursOf } from './neighbours.ts';
import type { Examples } from './ranker.ts';
import { ITEM_KINDS, type ItemKind, signalsOf } from './signals.ts';
import { type Spaces, spacesOf } from './spaces.ts';

/** One person's candidates, made as if the target had never seen the person, with what they really took to. */
export interface Lesson extends Examples {
  situation: Situation;
  kind: ItemKind;
  priors: number[];
  /** How many of the ten most popular items the person took to. */
  popularHits: number;
}

/** A person in a situation that the target's own data can stage. */
interface Scene {
  situation: Situation;
  user: number;
  query: Query;
  /** The target's resources that the query was made from, which are not there to be found. */
  shown: string[];
}

/** How many people each situation is staged with, at most. */
const CAST = { cold: 1500, picked: 300, warm: 400 };
/** With fewer people in a second system than this, cold starts are staged from the target's activity alone. */
const MIN_LINKED = 30;
/** No more than one in this many of the people fit for a situation are held out at a time. */
const FOLDS = 6;
const CANDIDATES = 100;

/** Stages the situations that requests come in, with the code that serves them. */
export async function rehearse(source: Source, system: string): Promise<Lesson[]> {
  const { corpus } = source;
  const { scenes, folds } = await cast(source, system);
  const people = [...new Set(scenes.map(({ user }) => user))];
  const lessons: Lesson[] = [];
  for (let fold = 0; fold < folds; fold++) {
    const hidden = new Set(people.filter((_, i) => i % folds === fold));
    const rest = sourceOf(
      keepRows(corpus, system, (user) => !hidden.has(user)),
      () => source.knowledge(),
    );
    const spaces = await spacesOf(rest, system);
    for (const scene of scenes) if (hidden.has(scene.user)) lessons.push(...(await play(source, spaces, scene)));
  }
  return lessons;
}

async function cast(source: Source, system: string): Promise<{ scenes: Scene[]; folds: number }> {
  const { corpus } = source;
  const target = folksonomyOf(corpus, system);
  const { hashes } = corpus.users;
  const liked = await source.part(userResourcesPart, system);
  const active = [...hashes.keys()].filter((user) => isActive(target, user)).sort((a, b) => hashes[a] - hashes[b]);
  const linked = active.filter((user) =>
    corpus.folksonomies.some((other) => other !== target && isActive(other, user)),
  );
  const returning = active.filter((user) => columnsOf(liked, user).length > 1);
  const early = earlyDays(corpus, system);
  const ask = (profile: Profile): Promise<Query> => queryOf(source, { system, kind: 'resources' }, profile);

  const scenes: Scene[] = [];
  let folds = 0;
  async function stage(
    situation: Situation,
    people: number[],
    size: number,
    script: (user: number) => Promise<Query | [Query, Personomy]>,
  ): Promise<void> {
    if (people.length < MIN_LINKED) return;
    folds = Math.max(folds, Math.ceil(FOLDS * Math.min(1, size / people.length)));
    for (const user of people.slice(0, size)) {
      const made = await script(user);
      const [query, { ...shown }] = Array.isArray(made) ? made : [made, made.own];
      scenes.push({ situation, user, query, shown: likedIn(shown) });
    }
  }
  if (linked.length >= MIN_LINKED) {
    await stage('cold', linked, CAST.cold, (user) =>
      ask(new Map([...profileAt(corpus, user)].filter(([name]) => name !== system))),
    );
  } else {
    await stage('cold', returning, CAST.warm, async (user) => {
      const query = await ask(profileAt(early, user));
      return [
        { ...query, own: EMPTY_PERSONOMY, foreign: new Map([['', { ...EMPTY_PERSONOMY, tags: query.own.tags }]]) },
        query.own,
      ];
    });
  }
  await stage('warm', returning, CAST.warm, (user) => ask(profileAt(early, user)));
  await stage('picked', active, CAST.picked, async (user) => {
    const query = await ask(profileAt(corpus, user));
    return { ...query, own: EMPTY_PERSONOMY, foreign: new Map(), picked: pick(query.own.tags, hashes[user]) };
  });
  return { scenes, folds };
}

/** The corpus with each person's activity in the target cut to some of their resources: at least one, and not all. */
function earlyDays(corpus: Corpus, system: string): Corpus {
  const { rows } = folksonomyOf(corpus, system);
  return keepRows(corpus, system, (user, row) => {
    const [first, last] = [rows.resource[rows.start[user]], rows.resource[rows.start[user + 1] - 1]];
    const [kept, dropped] = user % 2 ? [first, last] : [last, first];
    const share = 0.7 * (mix(user, 1) / 2 ** 32) ** 2;
    const resource = rows.resource[row];
    return resource === kept || (resource !== dropped && mix(user, resource) / 2 ** 32 < share);
  });
}

/** One to five of a person's tags, the more used the likelier. */
function pick(tags: Map<string, number>, seed: number): string[] {
  const random = seededRandom(seed);
  const drawn = [...tags].map(([tag, count]) => ({ tag, key: random() ** (1 / count) })).sort((a, b) => b.key - a.key);
  return drawn.slice(0, 1 + 5 * random()).map(({ tag }) => tag);
}

async function play(source: Source, spaces: Spaces, { situation, user, query, shown }: Scene): Promise<Lesson[]> {
  const { system } = query;
  const evidence = await evidenceOf(source, spaces, query);
  const neighbours = neighboursOf(spaces, evidence);
  const resourceTags = await source.part(resourceTagsPart, system);
  const asked = new Set(evidence.tags.index);
  const liked = columnsOf(await source.part(userResourcesPart, system), user);
  const taken = {
    // Somebody who picks tags wants what bears them, however much else they would like.
    resources: liked.filter(
      (item) => situation !== 'picked' || columnsOf(resourceTags, item).some((tag) => asked.has(tag)),
    ),
    tags: columnsOf(await source.part(userTagsPart, system), user),
  };
  const seen = {
    resources: new Set(shown.map((id) => find(folksonomyOf(source.corpus, system).resources, id))),
    tags: new Set([...query.own.tags.keys()].map((name) => find(source.corpus.tags, name))),
  };
  return ITEM_KINDS.map((kind) => {
    const { holders, commonest } = spaces[kind];
    // An item that nobody else has may be in the model only because of this person, which would give it away.
    const factor = (item: number): number =>
      Number(!seen[kind].has(item) && (holders[item] > 0 || (kind === 'tags' && asked.has(item))));
    const signals = signalsOf(spaces, evidence, neighbours, kind);
    const popular = commonest.filter(factor);
    const items = [
      ...new Set([...candidatesOf(spaces, signals, kind, CANDIDATES, { factor, maxFactor: 1 }), ...popular]),
    ];
    const { values, priors } = featuresOf(spaces, evidence, neighbours, signals, kind, items);
    const wanted = new Set(taken[kind]);
    const labels = Uint8Array.from(items, (item) => Number(wanted.has(item)));
    const popularHits = popular.slice(0, 10).filter((item) => wanted.has(item)).length;
    return { situation, kind, values, priors, labels, popularHits };
  });
}

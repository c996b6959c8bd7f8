import { describe, expect, test } from 'vitest';
import { recommendationsRoutes } from '../../shared/contract/routes/recommendations.ts';
import { pack } from '../../shared/core/pack.ts';
import { seededRandom } from '../../shared/core/hash.ts';
import { find } from '../../shared/core/strings.ts';
import { extractProfile } from '../../shared/domain/rows.ts';
import { overlayChanges } from '../../shared/model/live.ts';
import { createLazyModel } from '../../shared/model/model.ts';
import { recommend } from '../../shared/recommend/recommend.ts';
import { scoreHeldOut } from '../../shared/recommend/training/held-out.ts';
import { trainingSetArtifact } from '../../shared/recommend/training/training-set.ts';
import { rankersArtifacts } from '../../shared/recommend/training/rankers.ts';
import { corpusOf } from '../corpus.ts';
import { knowledge } from './knowledge.ts';

const GENRES = ['jazz', 'rock', 'folk', 'soul', 'punk', 'opera'];
const range = (size) => Array.from({ length: size }, (_, i) => i);
const genreOf = (id) => id.split('-')[0];

/** Twelve records of each genre, and one that everybody buys. */
const RECORDS = [
  ...GENRES.flatMap((genre) => range(12).map((i) => ({ id: `${genre}-${i}`, tags: [genre, `mood${i % 4}`] }))),
  { id: 'hit', tags: ['pop'] },
].map((record) => ({ system: 'shop', ...record }));

/** 90 people who each buy the hit and about half of one genre. `act` turns a purchase into rows. */
function buyers(act = (row) => row) {
  const random = seededRandom(1);
  return range(90).flatMap((n) => {
    const genre = GENRES[n % GENRES.length];
    const bought = ['hit', ...range(12).flatMap((i) => (random() < 0.5 ? `${genre}-${i}` : []))];
    return bought.flatMap((resource) => act({ system: 'shop', user: `${genre}-fan${n}`, resource }));
  });
}
const tagging = (row) => ({ ...row, tag: row.resource === 'hit' ? 'pop' : genreOf(row.resource) });
const elsewhere = (system, user, ...tags) => tags.map((tag, i) => ({ system, user, resource: `${user}/${i}`, tag }));

/** Words that go with each genre and share nothing with its name. */
const HOBBIES = { jazz: 'chess', rock: 'cars', folk: 'hiking', soul: 'baking', punk: 'skating', opera: 'wine' };
const hobbiesIn = (systemOf) =>
  range(90).flatMap((n) => elsewhere(systemOf(n), `${GENRES[n % 6]}-fan${n}`, HOBBIES[GENRES[n % 6]]));

function appOf(rows, resources = RECORDS, privateSystems = [], posted = []) {
  const corpus = corpusOf(rows, resources, privateSystems);
  const model = createLazyModel(corpus, async () => knowledge);
  const changes = posted.map((resource, position) => ({
    system: 'shop',
    added: 1,
    sequence: 1,
    position,
    ...resource,
  }));
  const live = overlayChanges(model, { systems: model.systems, changes, isErased: () => false });
  const ask = (request) => {
    const input = recommendationsRoutes.recommend.input.parse({ system: 'shop', ...request });
    const user = find(corpus.users, input.user ?? '');
    return recommend(live, input, user < 0 ? new Map() : extractProfile(corpus, user));
  };
  const idsOf = async (request) => (await ask(request)).items.map(({ id }) => id);
  /** The genres of the first five items, the hit aside. */
  const genresOf = async (request) => [
    ...new Set((await idsOf({ ...request, exclude: ['hit'], limit: 5 })).map(genreOf)),
  ];
  return { model, ask, idsOf, genresOf };
}

const NEWCOMERS = [...elsewhere('blog', 'ann', 'jazz', 'travel'), ...elsewhere('blog', 'bob', 'punk')];
const SIGN_UP = ['folk', 'soul', 'mood1'].map((tag) => ({ system: 'form', user: 'eve', tag }));
const EXTRAS = [
  { system: 'shop', id: 'three', tags: ['folk', 'soul', 'mood1'] },
  { system: 'shop', id: 'untouched', tags: ['zydeco'] },
  { system: 'shop', id: 'untagged', title: 'A lute recital' },
];
const STRANGERS = [...elsewhere('blog', 'cy', 'zydeco', 'opera'), ...elsewhere('blog', 'di', 'lute', 'opera')];

describe.each([
  ['a catalogue alone', []],
  ['three buyers', buyers().filter(({ user }) => /fan[012]$/.test(user))],
  ['buyers who never tag', buyers()],
  ['taggers, none of them in two systems', buyers(tagging)],
  ['taggers who are in two systems', [...buyers(tagging), ...hobbiesIn(() => 'blog')]],
])('with %s', (_, rows) => {
  const { ask, idsOf, genresOf } = appOf([...rows, ...NEWCOMERS, ...STRANGERS, ...SIGN_UP], [...RECORDS, ...EXTRAS]);

  test('a picked tag puts its resources first, ahead of the hit', async () => {
    const { items, personalised } = await ask({ tags: ['jazz'], limit: 5 });
    expect([personalised, ...new Set(items.map(({ id }) => genreOf(id)))]).toEqual([true, 'jazz']);
    expect(items[0].reasons).toContainEqual({ kind: 'tag', subject: 'jazz', text: 'you picked jazz' });
  });

  test.each([{ tags: ['folk', 'soul', 'mood1'] }, { user: 'eve' }])(
    'three picked tags of three beat one: %j',
    async (request) => {
      const ids = await idsOf({ ...request, limit: 100 });
      const withOne = ids.filter((id) => /^(folk|soul)-[0234]$|^rock-1$/.test(id));
      expect(withOne).toHaveLength(9);
      expect(ids.indexOf('three')).toBeLessThan(ids.indexOf(withOne[0]));
    },
  );

  test('newcomers with disjoint tastes get their own lists', async () => {
    expect([await genresOf({ user: 'ann' }), await genresOf({ user: 'bob' })]).toEqual([['jazz'], ['punk']]);
    const [{ reasons }] = (await ask({ user: 'ann', exclude: ['hit'] })).items;
    expect(reasons[0]).toEqual({ kind: 'tag', subject: 'jazz', system: 'blog', text: 'you tag jazz on blog' });
  });

  test('a resource that nobody has touched is found by its tags, or by its title', async () => {
    expect(await idsOf({ user: 'cy', limit: 15, fallback: false })).toContain('untouched');
    expect(await idsOf({ user: 'di', limit: 15, fallback: false })).toContain('untagged');
  });

  test('a newcomer is offered the tags that they use elsewhere', async () => {
    expect(await idsOf({ user: 'ann', kind: 'tags', limit: 3 })).toContain('jazz');
  });

  test('an unknown user gets popular items, marked as such', async () => {
    const { items, personalised } = await ask({ user: 'nobody' });
    expect([personalised, ...new Set(items.flatMap(({ reasons }) => reasons.map(({ kind }) => kind)))]).toEqual([
      false,
      'popular',
    ]);
  });

  test('a filter changes no score', async () => {
    const { items } = await ask({ user: 'ann', limit: 8 });
    const rest = await ask({ user: 'ann', limit: 5, exclude: items.slice(0, 3).map(({ id }) => id) });
    expect(rest.items.map(({ score }) => score)).toEqual(items.slice(3).map(({ score }) => score));
  });
});

describe('with people who also have hobbies in other systems', () => {
  const systemOf = (n) => ['blog', 'photos', 'diary'][Math.floor(n / 6) % 3];
  const rows = [
    ...buyers(tagging),
    ...hobbiesIn(systemOf),
    ...elsewhere('diary', 'jazz-fan0', 'secret', 'chess club'),
    ...elsewhere('diary', 'player', 'chess'),
    ...elsewhere('blog', 'torn', 'cars'),
    ...elsewhere('photos', 'torn', 'wine'),
    ...elsewhere('blog', 'convert', 'chess'),
    ...range(4).map((i) => tagging({ system: 'shop', user: 'convert', resource: `soul-${i}` })),
  ];
  const { model, ask, idsOf, genresOf } = appOf(rows, RECORDS, ['diary']);

  test('a tag that the target lacks leads to what people with that tag have', async () => {
    expect(await genresOf({ user: 'player' })).toEqual(['jazz']);
    const [{ reasons }] = (await ask({ user: 'player', exclude: ['hit'] })).items;
    expect(reasons).toContainEqual({ kind: 'neighbours', text: 'people with similar interests' });
  });

  test('every foreign system counts, unless `from` leaves it out', async () => {
    const both = await idsOf({ user: 'torn', exclude: ['hit'], limit: 24 });
    expect(new Set(both.map(genreOf))).toEqual(new Set(['rock', 'opera']));
    expect(await genresOf({ user: 'torn', from: ['photos'] })).toEqual(['opera']);
  });

  test('activity in the target soon outweighs a foreign profile', async () => {
    expect(await genresOf({ user: 'convert' })).toEqual(['soul']);
  });

  test('similar people share the taste, and never include the person', async () => {
    expect(await genresOf({ user: 'player', kind: 'users' })).toEqual(['jazz']);
    expect(await genresOf({ tags: ['opera'], kind: 'users' })).toEqual(['opera']);
    expect(await idsOf({ user: 'jazz-fan0', kind: 'users', limit: 100 })).not.toContain('jazz-fan0');
  });

  test("no answer names another person, or shows anything of anybody else's private system", async () => {
    for (const request of [{ user: 'player' }, { tags: ['chess'] }, { text: 'chess' }, { user: 'jazz-fan6' }]) {
      for (const kind of ['resources', 'tags']) {
        const answer = await ask({ ...request, kind, limit: 500 });
        expect(answer.items.length).toBeGreaterThan(0);
        expect(JSON.stringify(answer)).not.toMatch(/fan\d|secret|club/);
      }
    }
  });

  test('the build scores itself on people held out, beside popularity', async () => {
    const [resources, tags] = await scoreHeldOut(model, 'shop');
    expect([resources, tags]).toMatchObject(['resources', 'tags'].map((kind) => ({ kind, situation: 'cold' })));
    // The hit and half of nine more is the best that can be expected. Popularity finds the hit and a sixth as many.
    expect(resources.auto).toBeGreaterThan(0.45);
    expect(resources.auto).toBeLessThan(0.6);
    expect(resources.popular).toBeLessThan(0.25);
  });

  test('the same data gives the same ranker, in whatever order it came', async () => {
    const [first, again] = await Promise.all(
      [model, appOf(rows.toReversed(), RECORDS.toReversed(), ['diary']).model].map((one) =>
        one.artifact(rankersArtifacts.resources, 'shop'),
      ),
    );
    expect(Object.keys(first).filter((situation) => first[situation])).toEqual(['cold', 'picked', 'warm']);
    expect(pack(again).equals(pack(first))).toBe(true);
  });
});

test('purchases alone, with no tags anywhere, lead to what the same people bought', async () => {
  const { genresOf } = appOf([...buyers(), { system: 'shop', user: 'new', resource: 'folk-3' }], []);
  expect(await genresOf({ user: 'new' })).toEqual(['folk']);
});

test.each([
  ['machinelearning', 'machine learning'],
  ['node.js', 'nodejs'],
])('the tag %s finds %s', async (picked, tag) => {
  const { idsOf } = appOf([], [...RECORDS, { system: 'shop', id: 'wanted', tags: [tag] }]);
  expect(await idsOf({ tags: [picked], fallback: false, limit: 1 })).toEqual(['wanted']);
});

test('a narrow filter reaches past the most popular resources with a common tag', async () => {
  const many = range(1500).map((i) => ({
    system: 'shop',
    id: `r${i}`,
    tags: i % 500 ? ['jazz'] : ['jazz', 'live', 'rare'],
    labels: i % 500 ? [] : ['sale'],
  }));
  const request = { tags: ['jazz'], filter: { labels: { all: ['sale'] } } };
  const { items } = await appOf([], many).ask(request);
  expect(items.map(({ id, reasons }) => `${id}: ${reasons[0].text}`).sort()).toEqual(
    ['r0', 'r1000', 'r500'].map((id) => `${id}: you picked jazz`),
  );
});

test('a resource that is newer than the model comes first if it alone has every picked tag', async () => {
  const many = range(400).map((i) => ({ system: 'shop', id: `r${i}`, tags: [i % 2 ? 'jazz' : 'live'] }));
  const posted = [
    {
      id: 'both',
      tags: ['jazz', 'live'],
      text: range(200)
        .map((i) => `word${i}`)
        .join(' '),
    },
  ];
  const { items } = await appOf([], many, [], posted).ask({ tags: ['jazz', 'live'], limit: 1 });
  expect(items).toMatchObject([{ id: 'both', reasons: { 0: { text: 'you picked jazz' } } }]);
});

test('picking a tag that only a private system has changes the scores no more than an unknown one does', async () => {
  const { ask } = appOf(elsewhere('diary', 'zed', 'secret'), RECORDS, ['diary']);
  const scoresFor = async (tag) => (await ask({ tags: ['jazz', tag] })).items.map(({ score }) => score);
  expect(await scoresFor('secret')).toEqual(await scoresFor('nosuch'));
});

describe('with titles', () => {
  const titled = RECORDS.map((record) => ({ ...record, title: `${genreOf(record.id)} record${record.id}` }));
  const manuals = range(20).map((i) => ({ system: 'shop', id: `manual-${i}`, title: `Record player repair ${i}` }));
  const catalogue = [...titled, ...manuals];
  const { model, ask, genresOf } = appOf([...buyers(), ...NEWCOMERS], catalogue);

  test('an untouched resource with a stray word in common stays below what similar people bought', async () => {
    expect([await genresOf({ user: 'ann' }), await genresOf({ user: 'jazz-fan0' })]).toEqual([['jazz'], ['jazz']]);
  });

  test('a text outweighs the profile of whoever typed it', async () => {
    expect(await genresOf({ user: 'jazz-fan0', text: 'rock' })).toEqual(['rock']);
  });

  test('a picked tag that only titles have finds them', async () => {
    const { items } = await ask({ tags: ['repair'], limit: 3 });
    expect(items.map(({ id, reasons }) => [genreOf(id), reasons[0].text])).toEqual(
      range(3).map(() => ['manual', 'mentions repair']),
    );
  });

  test("people's posts about held-out resources do not reach their training examples", async () => {
    const posting = buyers((row) => ({ ...row, text: `I liked record${row.resource}` }));
    const [silent, talkative] = await Promise.all(
      [model, appOf([...posting, ...NEWCOMERS], catalogue).model].map((one) =>
        one.artifact(trainingSetArtifact, 'shop'),
      ),
    );
    expect(pack(talkative).equals(pack(silent))).toBe(true);
  });
});

test('too few people leave the prior weights, and no score', async () => {
  const { model } = appOf(buyers().slice(0, 50));
  expect(Object.values(await model.artifact(rankersArtifacts.resources, 'shop')).filter(Boolean)).toEqual([]);
  expect(await scoreHeldOut(model, 'shop')).toEqual([]);
});

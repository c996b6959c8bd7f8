import { expect, test } from 'vitest';
import { recommendationsRoutes } from '../../shared/contract/routes/recommendations.ts';
import { decodeStrings } from '../../shared/core/strings.ts';
import { extractProfile } from '../../shared/domain/rows.ts';
import { holdingsArtifact } from '../../shared/model/holdings.ts';
import { loadContent, overlayChanges } from '../../shared/model/live.ts';
import { createLazyModel, UnavailableArtifact } from '../../shared/model/model.ts';
import { browse } from '../../shared/recommend/listing.ts';
import { recommend } from '../../shared/recommend/recommend.ts';
import { preparePrune } from '../../shared/services/batch/prune.ts';
import { corpusOf } from '../corpus.ts';
import { knowledge } from '../recommend/knowledge.ts';

// Whatever only ann and amy have in `marks` or `photos` is spelt with "secret".
const row = (system, user, resource, tag = '', verb = 'add') => ({ system, user, resource, tag, verb });
const ROWS = [
  row('marks', 'ann', 'https://secret.example/cv', 'secretcv'),
  row('marks', 'ann', 'secret-dislike', '', 'dislike'),
  row('marks', 'ann', '', 'secret-interest'),
  ...['ann', 'amy'].flatMap((user) => [
    row('marks', user, 'secret-shared', 'jazz'),
    row('marks', user, 'r1', 'jazzsecret'),
    row('marks', user, 'r1', 'jazz'),
    row('marks', user, 'r2', 'jazzsecret'),
    row('photos', user, 'p1', 'secret-photo'),
    row('photos', user, 'p1', 'jazz'),
  ]),
  row('marks', 'ann', 'bare', 'catalogued'),
  row('marks', 'ann', 'unloved'),
  row('blog', 'ann', 'essay', 'prose'),
  row('marks', 'bob', 'r1', 'jazz'),
  row('marks', 'bob', 'unloved', '', 'dislike'),
  row('photos', 'bob', 'p2', 'owl'),
  // cy is lent the crowd's tags of r1.
  row('marks', 'cy', 'r1'),
  row('marks', 'di', 'r2', 'rock'),
  row('marks', 'di', 'r3', 'jazz'),
];
const CATALOGUE = [
  { system: 'marks', id: 'bare' },
  { system: 'marks', id: 'r4', title: 'Jazz piano', tags: ['catalogued'] },
];
const modelOf = (rows) => createLazyModel(corpusOf(rows, CATALOGUE, ['photos']), async () => knowledge);
const built = modelOf(ROWS);
const rebuilt = modelOf(ROWS.filter(({ user }) => !['ann', 'amy'].includes(user)));
const BOTH = [{ key: 'ann' }, { key: 'amy' }];

function serve(people, { model = built, changes = [] } = {}) {
  const erasures = { people, toKey: (person) => person };
  return overlayChanges(model, { systems: model.systems, changes, isErased: () => false, erasures });
}

async function ask(live, request) {
  const user = decodeStrings(built.corpus.users).indexOf(request.user);
  const input = recommendationsRoutes.recommend.input.parse({ system: 'marks', limit: 50, ...request });
  return (await recommend(live, input, user < 0 ? new Map() : extractProfile(built.corpus, user))).items;
}

const idsOf = async (live, request) =>
  (await ask(live, { strategy: 'popular', ...request })).map(({ id }) => id).sort();
const list = (live, search = {}) => Array.fromAsync(browse(live, search, []), ({ id }) => id);

const PAPER = ['all:tfidf@all', 'all:tf@all+rules', 'all:tf@all+similar', 'crowd:tf@crowd', 'crowd:tf@own'];
const REQUESTS = [{ user: 'bob' }, { user: 'cy' }, { tags: ['jazz'] }, { like: { system: 'marks', id: 'r1' } }].flatMap(
  (whose) => [
    ...['auto', 'popular', ...PAPER].map((strategy) => ({ ...whose, strategy, kind: 'tags', includeSeen: true })),
    ...['auto', 'popular', 'text', 'fingerprint', ...PAPER].map((strategy) => ({
      ...whose,
      strategy,
      kind: 'resources',
    })),
  ],
);

test('what only erased people had is in no answer of any strategy, before the next build', async () => {
  const [before, after] = [serve([]), serve(BOTH)];
  for (const request of REQUESTS) {
    expect(JSON.stringify(await ask(before, request))).toContain('secret');
    expect(JSON.stringify(await ask(after, request)), JSON.stringify(request)).not.toContain('secret');
  }
  expect(await list(after)).toEqual(await list(serve([], { model: rebuilt })));
  expect(await list(after, { tag: 'jazzsecret' })).toEqual([]);
  expect([...(await loadContent(after, { system: 'marks', id: 'r1' }, 'like')).tags.keys()]).toEqual(['jazz']);
  await expect(loadContent(after, { system: 'marks', id: 'secret-shared' }, 'like')).rejects.toMatchObject({
    status: 404,
  });
});

test('what the catalogue or somebody else has stays', async () => {
  expect(await idsOf(serve(BOTH), {})).toEqual(['bare', 'r1', 'r2', 'r3', 'r4', 'unloved']);
  expect(await idsOf(serve(BOTH), { kind: 'tags' })).toEqual(['catalogued', 'jazz', 'rock']);
  expect(await idsOf(serve([{ key: 'ann' }]), {})).toContain('secret-shared');
  expect(await idsOf(serve([{ key: 'ann' }]), { kind: 'tags' })).toContain('jazzsecret');
  const changes = [{ system: 'marks', id: 'secret-shared', tags: ['secretcv'], added: 1, sequence: 1, position: 0 }];
  expect(await idsOf(serve(BOTH, { changes }), {})).toContain('secret-shared');
  expect(await idsOf(serve(BOTH, { changes }), { kind: 'tags' })).toContain('secretcv');
});

test("erasing one system hides that system's resources and tags alone", async () => {
  const live = serve(BOTH.map(({ key }) => ({ key, system: 'marks' })));
  expect(await list(live)).toEqual(['essay', 'bare', 'r1', 'r2', 'r3', 'r4', 'unloved']);
  expect(await idsOf(live, { kind: 'tags' })).toEqual(['catalogued', 'jazz', 'rock']);
  expect(await idsOf(live, { kind: 'tags', system: 'blog' })).toEqual(['prose']);
});

test('a model that has no holdings hides what its counts show to be orphaned', async () => {
  const artifact = (wanted, system) =>
    wanted === holdingsArtifact ? Promise.reject(new UnavailableArtifact()) : built.artifact(wanted, system);
  const ids = await idsOf(serve(BOTH, { model: { ...built, artifact } }), {});
  expect(ids).toEqual(expect.arrayContaining(['r1', 'r2', 'r3', 'r4']));
  expect(ids).not.toContain('secret-shared');
});

test('a saved list loses what the rebuilt model lacks, and nothing that the old one has', async () => {
  for (const request of REQUESTS) {
    const items = await ask(serve([]), request);
    for (const target of [{ system: 'marks', kind: request.kind }, undefined]) {
      expect((await preparePrune(built, [], target))(items)).toEqual(items);
      const pruned = (await preparePrune(rebuilt, [], target))(items);
      expect(JSON.stringify(pruned), JSON.stringify(request)).not.toContain('secret');
      expect(pruned.map(({ id }) => id)).toEqual(items.map(({ id }) => id).filter((id) => !/secret|prose/.test(id)));
    }
  }
});

test("a saved list keeps what was posted since the build, and the person's own private tags", async () => {
  const posted = [{ system: 'marks', id: 'new', title: 'Kilns', tags: ['glaze'] }];
  const reasons = [
    { kind: 'tag', subject: 'glaze', text: 'glaze goes with what you look for' },
    { kind: 'term', subject: 'kiln', text: 'mentions kiln' },
    { kind: 'tag', subject: 'jazz', text: '"jazz" often goes with "owl", which you use in photos', system: 'photos' },
  ];
  const gone = { kind: 'tag', subject: 'jazz', text: '"jazz" is spelt like "jazzsecret", which you use in marks' };
  const prune = await preparePrune(rebuilt, posted, { system: 'marks', kind: 'resources' });
  expect(prune([{ id: 'new', reasons: [gone, ...reasons] }])).toEqual([{ id: 'new', reasons }]);
});

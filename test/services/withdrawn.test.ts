import { expect, test, vi } from 'vitest';
import { recommendationsRoutes } from '../../shared/contract/routes/recommendations.ts';
import { decodeStrings } from '../../shared/core/strings.ts';
import { borrowedArtifact } from '../../shared/model/borrowed.ts';
import { createLazyModel } from '../../shared/model/model.ts';
import { ARTIFACT_GROUPS, MANIFEST } from '../../shared/recommend/artifacts.ts';
import { recommend } from '../../shared/recommend/recommend.ts';
import { withModel } from '../../shared/services/serving/served.ts';
import { publish } from '../../shared/store/builds.ts';
import { cachedLog } from '../../shared/store/log.ts';
import { saveArtifact } from '../../shared/store/snapshot.ts';
import { readState } from '../../shared/store/state.ts';
import { declareSystem, dropSystem, ensureSystems } from '../../shared/store/systems.ts';
import { corpusOf } from '../corpus.ts';
import { knowledge } from '../recommend/knowledge.ts';
import { newStore } from '../store.ts';

// No function is behind this store's queues, so the model is never rebuilt.

vi.mock('../../shared/store/knowledge.ts', async (original) => ({
  ...(await original()),
  loadKnowledge: async () => knowledge,
}));

const ROWS = [
  ...['zqxsecret', 'jazz'].map((tag) => ({ system: 'diary', user: 'ann', resource: 'page', tag })),
  { system: 'shop', user: 'ann', resource: 'book', tag: 'qzxleeds' },
];
const DIARIST = new Map([
  ['diary', { tags: new Map([['zqxsecret', 1]]), tagged: [], untagged: [], disliked: [], text: '' }],
]);
const store = await newStore();

test.each([
  ['made private', (app) => declareSystem(store, app, { name: 'diary', private: true })],
  ['deleted', (app) => dropSystem(store, app, 'diary')],
])('what a model learnt from a system is gone as soon as that is %s', async (id, withdraw) => {
  const app = { id: id.replace(' ', '-'), secret: 'secret' };
  const model = createLazyModel(corpusOf(ROWS), async () => knowledge);
  const withLive = async (use) => withModel(store, app, use, await cachedLog(store, app, await readState(store, app)));
  await ensureSystems(store, app, model.systems);
  for (const artifact of ARTIFACT_GROUPS.flat()) {
    for (const system of artifact.scope === 'app' ? [''] : ['diary', 'shop']) {
      await saveArtifact(store, app, { buildVersion: 1, artifact, system }, await model.artifact(artifact, system));
    }
  }
  await publish(store, app, { buildVersion: 1, sequence: 0, systems: model.systems, manifest: MANIFEST });
  const observe = () =>
    withLive(async (live) => {
      const ask = async (request, profile = new Map()) => {
        const input = recommendationsRoutes.recommend.input.parse({ system: 'shop', fallback: false, ...request });
        const { items, strategy } = await recommend(live, input, profile);
        expect(strategy).toBe(input.strategy);
        return items.map((item) => item.id);
      };
      return {
        neighbours: await ask({ tags: ['zqxsecret'] }),
        rules: await ask({ strategy: 'foreign:tf@foreign+rules' }, DIARIST),
        borrowing: decodeStrings((await live.model.artifact(borrowedArtifact)).tags).includes('zqxsecret'),
      };
    });
  expect(await observe()).toEqual({ neighbours: ['book'], rules: ['book'], borrowing: true });
  await withdraw(app);
  expect(await observe()).toEqual({ neighbours: [], rules: [], borrowing: false });
});

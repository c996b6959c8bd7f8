import { expect, test } from 'vitest';
import { MANIFEST } from '../../shared/recommend/artifacts.ts';
import { publish } from '../../shared/store/builds.ts';
import { cachedLog } from '../../shared/store/log.ts';
import { withModel } from '../../shared/services/serving/served.ts';
import { readState } from '../../shared/store/state.ts';
import { dropSystem, ensureSystems } from '../../shared/store/systems.ts';
import { newStore } from '../store.ts';

const app = { id: 'app', secret: 'secret' };
const systems = ['blog', 'shop'].map((name) => ({ name, private: false }));

test('a system that is deleted and made again is not served from a model that was built before', async () => {
  const store = await newStore();
  const built = async () => {
    const served = await cachedLog(store, app, await readState(store, app));
    return withModel(store, app, async ({ model }) => model.systems.map(({ name }) => name), served);
  };
  await ensureSystems(store, app, systems);
  await publish(store, app, { buildVersion: 1, sequence: 0, systems, manifest: MANIFEST });
  await dropSystem(store, app, 'shop');
  await ensureSystems(store, app, systems);
  expect(await built()).toEqual(['blog']);
  await publish(store, app, { buildVersion: 2, sequence: 1, systems, manifest: MANIFEST });
  expect(await built()).toEqual(['blog', 'shop']);
});

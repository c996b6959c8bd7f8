import { expect, test, vi } from 'vitest';
import { recommendationsRoutes } from '../../shared/contract/routes/recommendations.ts';
import { FORMAT_1_MANIFEST, intersectManifests } from '../../shared/model/manifest.ts';
import { MANIFEST } from '../../shared/recommend/artifacts.ts';
import { recommend } from '../../shared/recommend/recommend.ts';
import { rebuildIfOutdated } from '../../shared/services/builds/outdated.ts';
import { withModel } from '../../shared/services/serving/served.ts';
import { listApps } from '../../shared/store/apps.ts';
import { markFailed, publish } from '../../shared/store/builds.ts';
import { cachedLog } from '../../shared/store/log.ts';
import { readCachedProfile } from '../../shared/store/people/profiles.ts';
import { readState } from '../../shared/store/state.ts';
import { newStore } from '../store.ts';
import { restoreFixture } from './fixture.ts';

// No function is behind this store's queues, so the stored model stays for as long as a test needs it.

const store = await newStore();
const fixture = await restoreFixture(1, store, store.endpoints.dynamodb, store.names.Table);
const [app] = await listApps(store);
const { model: released } = await readState(store, app);
const NEWCOMER = { system: 'courses', user: 'newcomer-1', limit: 3, fallback: false };
const ASTRONOMY = ['astrophotography', 'black-holes', 'first-telescope', 'night-sky'];

async function ask(request) {
  const input = recommendationsRoutes.recommend.input.parse(request);
  const { profile = new Map() } = input.user ? await readCachedProfile(store, app, input.user) : {};
  const served = await cachedLog(store, app, await readState(store, app));
  return withModel(store, app, (live) => recommend(live, input, profile), served);
}

let buildVersion = 100;

/** Serves a copy of the stored model as if other code had built it, with garbage for the artifacts that `isLater`. */
async function serveFromOtherCode(isLater, padding = 0) {
  const [from, to] = [released.buildVersion, ++buildVersion].map((version) => `models/${app.id}/${version}/`);
  const artifacts = { ...FORMAT_1_MANIFEST.artifacts };
  for (const name of Object.keys(artifacts).filter(isLater)) artifacts[name] = 99;
  for await (const { key } of store.bucket.list(from)) {
    const name = key.slice(from.length).replace(/-\w+$/, '');
    await store.bucket.write(key.replace(from, to), artifacts[name] === 1 ? await store.bucket.read(key) : 'garbage');
  }
  await store.bucket.write(`${to}padding`, Buffer.alloc(padding));
  await publish(store, app, { ...released, buildVersion, manifest: { artifacts, features: {} } });
}

async function expectAnswerAndBuild(strategy) {
  const answer = await ask(NEWCOMER);
  expect(answer).toMatchObject({ strategy, items: { length: 3 }, personalised: strategy !== 'popular' });
  if (answer.personalised) expect(ASTRONOMY).toEqual(expect.arrayContaining(answer.items.map(({ id }) => id)));
  expect(await store.drain('build')).toEqual([{ app: app.id, after: buildVersion }]);
}

test("a model of format 1 gives auto's items and scores as its release did, and asks for one build", async () => {
  expect(fixture.auto).toHaveLength(4);
  for (const { request, items } of fixture.auto) {
    const answer = await ask(request);
    expect(answer.items.map(({ id }) => id)).toEqual(items.map(({ id }) => id));
    // The release added a little for content to each chance, which its rankers have no weight for.
    items.forEach(({ score }, i) => expect(Math.abs(answer.items[i].score - score)).toBeLessThan(0.02));
  }
  expect(await store.drain('build')).toEqual([{ app: app.id, after: released.buildVersion }]);
});

test('a resource that is newer than that model is still found', async () => {
  const { items } = await ask({ system: 'courses', tags: ['kiln'], limit: 1, fallback: false });
  expect(items).toMatchObject([{ id: 'pottery' }]);
});

test('a request is answered when the queue fails, and leaves a failed build to the sweep', async () => {
  await serveFromOtherCode(() => false);
  {
    using _ = vi.spyOn(store.buildQueue, 'send').mockRejectedValue(new Error('Unreachable'));
    expect((await ask(NEWCOMER)).items).toHaveLength(3);
  }
  await expectAnswerAndBuild('auto');
  await serveFromOtherCode(() => false);
  await markFailed(store, app, { buildVersion: ++buildVersion, message: 'No memory' });
  await ask(NEWCOMER);
  expect(await store.drain('build')).toEqual([]);
});

test('rankers of an unknown version give way to the prior weights', async () => {
  await serveFromOtherCode((name) => name.startsWith('auto-rankers'));
  await expectAnswerAndBuild('auto');
});

test('a model too large to derive indexes from answers by the cosine of tags', async () => {
  await serveFromOtherCode(() => false, 65 * 2 ** 20);
  await expectAnswerAndBuild('all:tfidf@all');
});

test('a model whose counts of tags are unknown answers by popularity', async () => {
  await serveFromOtherCode((name) => ['user-tags', 'tag-counts'].includes(name));
  await expectAnswerAndBuild('popular');
});

test('a model of which nothing can be read still serves what was posted since', async () => {
  await serveFromOtherCode(() => true);
  expect((await ask({ ...NEWCOMER, fallback: true })).items).toMatchObject([{ id: 'pottery' }]);
  expect(await store.drain('build')).toHaveLength(1);
});

test('a model is rebuilt when its features differ, or when two releases shared its build, and not otherwise', async () => {
  const countBuilds = async (manifest) => {
    await rebuildIfOutdated(store, app, { ...released, manifest });
    return (await store.drain('build')).length;
  };
  expect(await countBuilds({ ...MANIFEST, features: { ...MANIFEST.features, retired: 1 } })).toBe(1);
  expect(await countBuilds(intersectManifests(FORMAT_1_MANIFEST, MANIFEST))).toBe(1);
  expect(await countBuilds(intersectManifests(MANIFEST, MANIFEST))).toBe(0);
});

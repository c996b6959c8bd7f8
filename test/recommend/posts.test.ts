import { expect, test } from 'vitest';
import { assemble } from '../../shared/domain/assemble.ts';
import { SHOWN } from '../../shared/domain/corpus.ts';
import { toFacts } from '../../shared/domain/events.ts';
import { ShardBuilder } from '../../shared/domain/shard.ts';
import { createLazyModel } from '../../shared/model/model.ts';
import { catalogueArtifact } from '../../shared/model/names.ts';
import { corpusOf } from '../corpus.ts';
import { serve } from './app.ts';

const OWN_ID = 'post:0123456789abcdef';
const post = (user, text, resource) =>
  toFacts({ type: 'post', system: 'shop', text, resource }, 1).map((fact) => ({ ...fact, user }));
const POSTS = [...post('ann', 'I love #jazz'), ...post('bob', 'I love #jazz'), ...post('cy', 'No tags at all')];
const ALBUM = { system: 'shop', id: 'album', tags: ['jazz'], added: 0 };
const ask = serve(corpusOf([...POSTS, ...post('di', 'Live #jazz', OWN_ID)], [ALBUM]));

test.each(['auto', 'popular', 'text', 'fingerprint', 'crowd:tf@crowd', 'all:tf@all'])(
  "%s offers a post only under the app's own id",
  async (strategy) => {
    const items = await ask({ strategy, user: 'ann', includeSeen: true });
    expect(items.map(({ id }) => id).sort()).toEqual(['album', OWN_ID]);
  },
);

test('a post without a resource still counts for its author and for its tags', async () => {
  expect((await ask({ user: 'ann' }))[0].reasons[0].text).toBe('you tag jazz on shop');
  expect(await ask({ strategy: 'popular', kind: 'tags' })).toMatchObject([{ id: 'jazz', score: 3 }]);
});

test('a shard and a catalogue of format 1 show no such post either', async () => {
  const builder = new ShardBuilder();
  builder.add({ id: 'ann', activity: post('ann', 'I love #jazz') });
  const shard = builder.finish();
  delete shard.systems[0].posts;
  const model = createLazyModel(assemble([{ name: 'shop', private: false }], [shard], [ALBUM]), async () => undefined);
  const built = await model.artifact(catalogueArtifact, 'shop');
  const upgraded = await catalogueArtifact.upgrades[1](
    { ...built, state: built.state.map(() => SHOWN) },
    model,
    'shop',
  );
  for (const { state } of [built, upgraded]) expect(Array.from(state, (one) => one === SHOWN)).toEqual([true, false]);
});

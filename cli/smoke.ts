import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, createClient } from '../client/client.ts';
import { Problem } from '../shared/core/problem.ts';
import { importSample, NEWCOMER } from './sample.ts';

/** S3's notifications can take over a minute. */
const PATIENCE_MS = 5 * 60_000;
const ASTRONOMY = ['night-sky', 'first-telescope', 'astrophotography', 'black-holes'];

/** Takes the sample through the gateway, the bucket, the queues and a build, in an app that it deletes afterwards. */
export async function smokeTest({ url, key }: { url: string; key: string }): Promise<void> {
  const operator = createClient({ url, key });
  const app = await operator.createApp({ name: 'smoke test' });
  try {
    for (const [name, check] of Object.entries(listChecks(createClient({ url, key: app.key }), url))) {
      const holds = await Promise.race([check(), sleep(PATIENCE_MS, false, { ref: false })]);
      if (!holds) throw new Error(`The smoke test failed at: ${name}`);
      console.error(`✓ ${name}`);
    }
  } finally {
    await operator.deleteApp({ id: app.id });
  }
}

function listChecks(client: Client, url: string): Record<string, () => Promise<unknown>> {
  return {
    'A wrong key is refused': () =>
      createClient({ url, key: 'wrong' })
        .recommend(NEWCOMER)
        .then(
          () => false,
          (error: unknown) => error instanceof Problem && error.status === 401,
        ),
    'An upload is imported, built and served': () => importSample(client).then(() => true),
    async 'A newcomer gets what suits their tags elsewhere'() {
      const { items, personalised } = await client.recommend(NEWCOMER);
      return personalised && ASTRONOMY.includes(items[0].id);
    },
    async 'An event is seen by the next call'() {
      await client.postEvents({ events: [{ type: 'tag', system: 'photos', user: 'visitor', tags: ['sourdough'] }] });
      return (await client.getProfile({ user: 'visitor' })).systems.photos.tags[0].tag === 'sourdough';
    },
    'Calls are metered': async () => (await client.getUsage()).calls.recommendations === 1,
  };
}

import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { type Client, pages } from '../../client/client.ts';
import { sendFile } from '../../client/upload.ts';

/** Runs calls as a careful app would: again, until they are acknowledged. */
export type Persist = <T>(calls: (client: Client) => Promise<T>) => Promise<T>;

const TAGS = ['jazz', 'piano', 'bread', 'stars', 'moon', 'owl', 'rome'];
/** Whatever is theirs alone has their id in it. One is erased amid the work, and one when half has expired. */
export const [LEAVER, LATE_LEAVER] = ['first-leaver', 'late-leaver'];
const USERS = [...Array.from({ length: 10 }, (_, i) => `u${i}`), LATE_LEAVER, LEAVER];
const day = (n: number) => new Date(Date.UTC(2020, 0, 1 + n)).toISOString();

const ACTIVITY = USERS.flatMap((user, u) =>
  [0, 1, 2, 3, 4, 5].map((i) => [i % 2 ? 'shop' : 'blog', user, `r${(u + i * i) % 11}`, TAGS[(u * i + u) % 7], day(i)]),
).concat([LEAVER, LATE_LEAVER].map((user) => ['shop', user, `${user}-cv`, `${user}-tag`, day(0)]));

/** Enough of these take a profile past what one item holds. */
const longIds = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, i) => `${prefix}-${hash('sha256', prefix + i)}`);

const tag = (user: string, resource: string, tags: string[], n: number, type: 'tag' | 'untag' = 'tag') =>
  ({ type, system: 'shop', user, resource, tags, time: day(n) }) as const;

/** Asks less often as time passes, so that waiting does not load a slow machine further. */
export async function until<T>(ask: () => Promise<T>): Promise<T> {
  for (const start = Date.now(); ; await sleep(300 + (Date.now() - start) / 4)) {
    const answer = await ask();
    if (answer) return answer;
  }
}

async function upload(persist: Persist, lines: string[], options = {}): Promise<void> {
  const { id } = await persist((client) => sendFile(client, new Blob([lines.join('\n')]), options));
  await until(async () => {
    const { state, error } = await persist((client) => client.getUpload({ id }));
    if (state === 'failed') throw new Error(`An upload failed: ${error}`);
    return state === 'served';
  });
}

/** Gives the leaver a large profile, a linked account and a merged visitor. */
export async function fillLeaver(persist: Persist): Promise<void> {
  const account = { system: 'diary', account: `${LEAVER}-account` };
  const entries = longIds(LEAVER, 520).map((resource) => ({ ...account, type: 'interact', resource, time: day(1) }));
  await persist((client) => client.linkAccount({ ...account, user: LEAVER }));
  await persist((client) => client.postEvents({ events: [...entries, tag(`${LEAVER}-visitor`, 'r2', ['owl'], 2)] }));
  await persist((client) => client.mergeUsers({ from: `${LEAVER}-visitor`, into: LEAVER }));
}

/** Erases somebody as the refresh of their last event falls due, and checks the next answers. Gives the receipt's id. */
export async function erase(persist: Persist, user = LEAVER, pause = 0): Promise<string> {
  await persist((client) => client.postEvents({ events: [tag(user, 'r3', [`${user}-secret`], 14)] }));
  await sleep(pause);
  const { id } = await persist((client) => client.eraseUser({ user }));
  expect(await answersOf(persist)).not.toContain(user);
  return id;
}

/** The lists that may name a person or their words. */
export async function answersOf(persist: Persist): Promise<string> {
  const lists = ['resources', 'tags', 'users'].map((kind) =>
    persist((client) => client.recommend({ system: 'shop', user: 'u1', kind, limit: 100 })),
  );
  return JSON.stringify(await Promise.all(lists));
}

const exportAll = async (persist: Persist) =>
  (await persist((client) => Array.fromAsync(pages(client.exportApp, {})))).flatMap(({ records }) => records);

/** An export amid the work holds all of the table that nothing changes. */
async function checkExport(persist: Persist): Promise<void> {
  const facts = (await exportAll(persist)).flatMap(({ system, user, resource, tags = [] }) =>
    tags.map((name) => String([system, user, resource, name])),
  );
  const unchanged = ACTIVITY.filter(([, user]) => user.startsWith('u')).map((row) => String(row.slice(0, 4)));
  expect(facts).toEqual(expect.arrayContaining(unchanged));
}

export const untilErased = (persist: Persist, id: string) =>
  until(async () => (await persist((client) => client.getErasure({ id }))).state === 'done');

export const importTable = (persist: Persist) =>
  upload(persist, ['system,user,resource,tag,time', ...ACTIVITY.map(String)]);

/** Strands that run side by side. Any interleaving of them leads to one state. */
export function strandsOf(persist: Persist): (() => Promise<unknown>)[] {
  const post = (...events: object[]) =>
    persist(async (client) => {
      const { rejected } = await client.postEvents({ events: events as never });
      if (rejected.length) throw new Error(rejected[0].message);
    });
  return [
    // Enough for one user's segments to be compacted while more arrive.
    async () => {
      for (let batch = 0; batch < 4; batch++) {
        const ids = longIds(`post${batch}`, 130);
        await post(...ids.map((id, i) => ({ ...tag('u0', id, [TAGS[i % 7]], i), system: 'blog' })));
      }
    },
    () => post(...USERS.slice(0, 8).map((user) => tag(user, 'r1', ['jazz', 'new'], 10))),
    () => post(tag('u1', 'r1', ['jazz'], 11, 'untag'), tag('u2', 'r1', ['new'], 9, 'untag')),
    () => post(tag('visitor', 'r2', ['moon'], 12)),
    () => persist((client) => client.mergeUsers({ from: 'visitor', into: 'u3' })),
    () => post({ type: 'tag', system: 'photos', account: 'a1', resource: 'p1', tags: ['stars'], time: day(13) }),
    async () => {
      await persist((client) => client.putSystem({ name: 'photos', private: true }));
      await persist((client) => client.linkAccount({ user: 'u4', system: 'photos', account: 'a1' }));
    },
    async () => {
      const wrong = { system: 'diary', account: 'a2' };
      await post({ ...wrong, type: 'tag', resource: 'p2', tags: ['rome'], time: day(13) });
      await persist((client) => client.linkAccount({ ...wrong, user: 'u2' }));
      await persist((client) => client.unlinkAccount(wrong));
    },
    () => checkExport(persist),
    async () => {
      const post = (fields: object) =>
        persist((client) => client.postResources({ resources: [{ system: 'shop', id: 'r4', ...fields }] }));
      await post({ title: 'First', labels: ['kept'] });
      await post({ title: 'Second' });
      await persist((client) => client.deleteResource({ system: 'shop', id: 'r5' }));
    },
    () =>
      upload(persist, ['resource,tag,time', `b1,owl,${day(15)}`, `b2,rome,${day(16)}`], {
        user: 'u5',
        system: 'bookmarks',
      }),
  ];
}

export const BATCH = { type: 'batch', system: 'shop', strategy: 'all:tfidf@all' };

/** Gives the state that it ends in. */
export async function runJob(persist: Persist, job = { type: 'build' }): Promise<string> {
  const { id } = await persist((client) => client.startJob(job));
  return until(async () => {
    const { state } = await persist((client) => client.getJob({ id }));
    return state === 'done' || state === 'failed' ? state : '';
  });
}

export const recommend = (client: Client, user: string, strategy = 'foreign:tfidf@foreign') =>
  client.recommend({ system: 'shop', user, strategy });

/** Without the time of acceptance, and with its fields in order. */
const canonical = ({ added: _time, ...record }: Record<string, unknown>) =>
  JSON.stringify(record, Object.keys(record).sort());

/** Everything that an app can see of its data. */
export async function stateOf(persist: Persist) {
  const exported = await exportAll(persist);
  const { builtAt: _time, systems, ...counts } = await persist((client) => client.listSystems());
  const ofEach = <T>(read: (client: Client, user: string) => Promise<T>) =>
    Promise.all(USERS.slice(0, 6).map((user) => persist((client) => read(client, user))));
  return {
    records: exported.map(canonical).sort(),
    systems: Object.fromEntries(systems.map((system) => [system.name, system])),
    counts,
    profiles: await ofEach((client, user) => client.getProfile({ user })),
    lists: await ofEach(async (client, user) => (await recommend(client, user)).items),
  };
}

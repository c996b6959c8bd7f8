import { expect, test } from 'vitest';
import { until } from '../faults/workload.ts';
import { newApp } from '../stack.ts';

test("an erased person's URL and tag leave answers at once and batches by the receipt, and a merged visitor's stay", async () => {
  const { client } = await newApp();
  const run = async (params) => {
    const { id } = await client.startJob(params);
    await until(async () => (await client.getJob({ id })).state === 'done');
    return id;
  };
  const download = async (id) => (await fetch(Object.values((await client.getJob({ id })).files)[0])).text();
  const rows = [
    'ann https://ann.example/cv ann-cv',
    'ann r1 jazz',
    'bob r1 jazz',
    'cy r2 rock',
    'visitor guide tourism',
  ];
  const events = rows
    .map((text) => text.split(' '))
    .map(([user, resource, tag]) => ({ type: 'tag', system: 'marks', user, resource, tags: [tag] }));
  await client.postEvents({ events });
  await run({ type: 'build' });
  const batches = await Promise.all(['resources', 'tags'].map((kind) => run({ type: 'batch', system: 'marks', kind })));
  const readAnswers = async () => [
    JSON.stringify(await client.recommend({ system: 'marks', user: 'bob' })),
    JSON.stringify(await client.recommend({ system: 'marks', user: 'bob', kind: 'tags' })),
    JSON.stringify(await client.listResources({})),
  ];
  for (const text of [...(await readAnswers()), ...(await Promise.all(batches.map(download)))])
    expect(text).toMatch(/ann[.-]/);

  await client.mergeUsers({ from: 'visitor', into: 'cy' });
  const { id } = await client.eraseUser({ user: 'ann' });
  const answers = await readAnswers();
  await until(async () => (await client.getErasure({ id })).state === 'done');
  for (const text of [...answers, ...(await Promise.all(batches.map(download)))]) {
    expect(text).not.toContain('ann');
    expect(text).toMatch(/guide|tourism/);
  }
});

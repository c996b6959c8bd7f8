import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newApp } from '../stack.ts';

const linesOf = (text: string) => text.trimEnd().split('\n').sort();

test.concurrent('an export imports into another app as the same state', async () => {
  const [app, copy] = await Promise.all([newApp(), newApp()]);
  const { client } = app;
  await client.putSystem({ name: 'survey', private: true });
  await client.putSystem({ name: 'open', private: false });
  const ann = { system: 'shop', user: ' ann, "007" ' };
  await client.postEvents({
    events: [
      {
        ...ann,
        type: 'tag',
        resource: '=1+1',
        tags: ['a, b', 'c|d', 'e f', 'x;y'],
        text: ' A title\r\nof #two lines ',
      },
      { ...ann, type: 'tag', resource: 'null', tags: ['early'], time: '1970-01-01T00:00:00.001Z' },
      { ...ann, type: 'tag', resource: '007', tags: ['undated', 'null'], time: 0 },
      { ...ann, type: 'untag', resource: '007', tags: ['gone'], time: '2021-01-01' },
      { ...ann, type: 'interact', resource: 'liked', value: 1 },
      { ...ann, type: 'interact', resource: 'disliked', value: -1 },
      { ...ann, type: 'tag', system: 'survey', tags: ['stated'] },
      { type: 'post', system: 'blog', account: 'linked', text: 'No tags here' },
      { type: 'post', system: 'open', account: 'unlinked', resource: 'p', text: 'About #jazz' },
      { type: 'tag', system: 'shop', user: 'visitor', resource: 'r', tags: ['jazz'] },
    ],
  });
  await client.linkAccount({ user: ann.user, system: 'blog', account: 'linked' });
  await client.linkAccount({ user: 'quiet', system: 'blog', account: 'unused' });
  await client.mergeUsers({ from: 'visitor', into: ann.user });
  const whole = {
    title: ' T ',
    text: 'Text',
    url: 'https://x.test',
    tags: ['a, b'],
    labels: ['L|1'],
    score: -1.5,
    votes: 0,
  };
  await client.postResources({
    resources: [
      { system: 'shop', id: 'whole', ...whole },
      { system: 'shop', id: 'hidden', hidden: true },
      { system: 'shop', id: 'deleted', title: 'Gone' },
    ],
  });
  await client.deleteResource({ system: 'shop', id: 'deleted' });

  await app.cli('export', '--out', 'all.jsonl');
  const file = join(app.folder, 'all.jsonl');
  const exported = linesOf(readFileSync(file, 'utf8'));
  expect(exported).toHaveLength(4 + 10 + 3 + 3);
  await copy.cli('import', file);
  expect(linesOf(await copy.cli('export'))).toEqual(exported);
  expect(await copy.client.getProfile({ user: 'visitor' })).toEqual(await client.getProfile({ user: 'visitor' }));
});

test.concurrent('links and merges come in bulk from tables', async () => {
  const app = await newApp();
  const files = {
    'links.csv': 'user,system,account\nann,photos,a1\nbob,photos,a2\nbob,photos,a1\n',
    'merges.csv': 'from,into\nvisitor,ann\n',
    'activity.csv': 'system,account,resource,tag\nphotos,a1,p,alps\nphotos,a2,p,sea\n',
  };
  const { stdout, stderr } = await app.run(
    'import',
    ...Object.entries(files).map(([name, text]) => app.file(name, text)),
  );
  expect(stdout + stderr).toContain('line 4: The account already belongs to another user');
  const tagsOf = async (user) => (await app.client.getProfile({ user })).systems.photos.tags.map(({ tag }) => tag);
  expect([await tagsOf('visitor'), await tagsOf('bob')]).toEqual([['alps'], ['sea']]);
});

import { beforeAll, expect, test } from 'vitest';
import { newApp } from '../stack.ts';

/** Clears the screen, sets the window's title, starts a sequence in eight bits, and turns the line around. */
const HOSTILE = '\u001b[2J\u001b]0;x\u0007\u009b31m\u202e<img src=x onerror=alert(1)>';
// oxlint-disable-next-line no-control-regex
const RAW = /[\0-\t\v-\u001f\u007f-\u009f\u202e]/;

let app;
beforeAll(async () => {
  app = await newApp();
  const rows = ['ann', 'bob', HOSTILE].flatMap((user, i) =>
    ['shop', HOSTILE].map((system) => [system, user, `${HOSTILE}${i}`, HOSTILE]),
  );
  app.file('bad.csv', `system,user,resource,tag,time,${HOSTILE}\nshop,cy,r,t,,\nshop,cy,r,t,${HOSTILE},`);
  const catalogue = app.file('titles.csv', `system,resource,title\nshop,${HOSTILE}0,${HOSTILE}`);
  await app.cli('import', app.file('tags.csv', ['system,user,resource,tag', ...rows].join('\n')), catalogue);
  await app.client.createKey({ scopes: ['read'], name: HOSTILE });
});

test.each([
  ['recommend', '--system', 'shop', '--tags', HOSTILE],
  ['recommend', '--system', `no${HOSTILE}`],
  ['profile', HOSTILE],
  ['users'],
  ['export'],
  ['systems'],
  ['keys'],
  ['analyse'],
  ['import', '--dry-run', 'bad.csv'],
])('%s shows users’ text, and none of its control characters (%#)', async (...args) => {
  const { stdout, stderr } = await app.run(...args);
  expect(stdout + stderr).toContain('<img src=x');
  expect(stdout + stderr).not.toMatch(RAW);
});

test('JSON has no control character either, and reads back the same', async () => {
  const json = await app.cli('profile', HOSTILE, '--json');
  expect(json).not.toMatch(RAW);
  expect(JSON.parse(json).user).toBe(HOSTILE);
});

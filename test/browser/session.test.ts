import { beforeAll, expect, test } from 'vitest';
import { newApp } from '../stack.ts';
import { button, card, cellsOf, expectUsable, ORIGIN, settled, turnTo, visit } from './visit.ts';

const PAGES = ['People', 'Data', 'Reports', 'Usage and keys', 'API reference', 'Try it'];

let app;
beforeAll(async () => {
  app = await newApp();
});

test('a link signs in, leaves no key in the address, and lasts until signing out', async () => {
  const page = await visit(app.key);
  await page.getByRole('heading', { name: 'Try it' }).waitFor();
  expect(page.url()).toBe(`${ORIGIN}/`);
  await page.reload();
  await button(page, 'Sign out').click();
  await page.getByLabel('Admin key').waitFor();
  expect(await page.evaluate('JSON.stringify([sessionStorage, localStorage, document.cookie])')).not.toContain(app.key);
});

test('the form says why a key is of no use, and takes one that is', async () => {
  const page = await visit();
  const signIn = async (key) => {
    await page.getByLabel('Admin key').fill(key);
    await page.keyboard.press('Enter');
  };
  await signIn('tp_wrong');
  expect(await page.getByRole('alert').innerText()).toMatch(/key/i);
  await expectUsable(page);
  await signIn((await app.client.createKey({ scopes: ['read'] })).key);
  await page.getByText('needs a key with the admin scope').waitFor();
  await signIn(` ${app.key} `);
  await page.getByRole('heading', { name: 'Try it' }).waitFor();
});

test('a link with several keys switches between their apps, and skips a key that is refused', async () => {
  const other = await newApp();
  const page = await visit('tp_wrong', app.key, other.key);
  await turnTo(page, 'Usage and keys');
  await page.getByText(app.keyId).waitFor();
  await page.getByLabel('App', { exact: true }).selectOption({ index: 1 });
  await page.getByText(other.keyId).waitFor();
  expect(await cellsOf(page, 'Keys')).toHaveLength(1);
});

test('the policy stops inline script, markup from strings, and calls to other origins', async () => {
  const policy = (await fetch(ORIGIN)).headers.get('content-security-policy');
  const { url } = await (await newApp()).client.createUpload({});
  expect(policy!.split('; ')).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      "script-src 'self'",
      `connect-src 'self' ${new URL(url).origin}`,
      "require-trusted-types-for 'script'",
    ]),
  );
  expect(policy).not.toMatch(/unsafe|\*/);
});

test('only the files of the page are served', async () => {
  for (const path of ['nothing.js', '..%2Fconsole.mjs']) {
    expect((await fetch(`${ORIGIN}/assets/${path}`)).status).toBe(404);
  }
});

test('an empty app says what to do next, and still makes a fingerprint', async () => {
  const page = await visit(app.key);
  await page.getByText('No public system yet').waitFor();
  await card(page, 'Your fingerprint').getByText('Science', { exact: true }).waitFor();
  await turnTo(page, 'People');
  await page.getByRole('link', { name: 'import their activity' }).click();
  await page.getByText('No model yet').waitFor();
  await settled(page);
  await expectUsable(page);
  await turnTo(page, 'Reports');
  await page.getByText('No reports yet').waitFor();
});

test('every page shows that it is loading, says why it failed, and tries again', async () => {
  const page = await visit(app.key);
  await page.getByText('No public system yet').waitFor();
  for (const title of PAGES) {
    const { promise: released, resolve: release } = Promise.withResolvers<void>();
    await page.route('**/v1/**', async (route) => {
      await released;
      await route.fulfill({ status: 500, json: { message: 'Internal Server Error' } });
    });
    await turnTo(page, title);
    await page.getByRole('status', { name: 'Loading' }).first().waitFor();
    release();
    await settled(page);
    expect(await page.getByRole('alert').first().innerText()).toContain('500');
  }
  await expectUsable(page);
  await page.unrouteAll({ behavior: 'wait' });
  await button(page, 'Try again').click();
  await page.getByText('No public system yet').waitFor();
});

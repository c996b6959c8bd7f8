import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { importSample } from '../../cli/sample.ts';
import { routes } from '../../shared/services/api/routes.ts';
import { newApp } from '../stack.ts';
import { button, card, cellsOf, expectUsable, ORIGIN, settled, turnTo, visit } from './visit.ts';

let app;
beforeAll(async () => {
  app = await newApp();
  await importSample(app.client);
});

const titlesIn = (page, side) => card(page, `${side} ranking`).locator('.title').allInnerTexts();

async function titlesFor(request) {
  const { items } = await app.client.recommend({ system: 'courses', limit: 5, ...request });
  return items.map(({ title }) => title);
}

test('Try it opens on an example, and shows what the API says of the tags that are picked', async () => {
  const page = await visit(app.key);
  await card(page, 'First ranking').getByText('Personal', { exact: true }).waitFor();
  await settled(page);
  await expectUsable(page);

  for (const tag of await page.locator('.picked').allInnerTexts()) await button(page, `Remove ${tag.trim()}`).click();
  await page.getByLabel('Add a tag').fill('astronomy, jazz');
  await page.keyboard.press('Enter');
  await button(page, 'Remove jazz').waitFor();
  await settled(page);
  const suggestion = page.getByRole('group', { name: 'Suggested tags' }).getByRole('button').first();
  const tags = ['astronomy', 'jazz', (await suggestion.innerText()).trim()];
  await suggestion.click();
  await page.getByLabel('Second strategy').selectOption('fingerprint');
  await settled(page);
  expect(await titlesIn(page, 'First')).toEqual(await titlesFor({ tags }));
  expect(await titlesIn(page, 'Second')).toEqual(await titlesFor({ tags, strategy: 'fingerprint' }));
  expect(await card(page, 'First ranking').innerText()).toContain('you picked astronomy');

  const print = card(page, 'Your fingerprint');
  const { topics } = await app.client.fingerprint({ tags });
  await button(print, 'Show all 23 topics').click();
  expect(await print.locator('.topic').count()).toBe(23);
  await print.locator('summary', { hasText: `Science${(100 * topics.Science).toFixed(1)}%` }).click();
  await print.locator('.subtopics').getByText('Astronomy', { exact: true }).waitFor();
});

test('a pasted text is shown whole, with its entities marked', async () => {
  const page = await visit(app.key);
  const text = '🎸 I play the guitar,\nand then I bake sourdough.';
  await page.getByLabel('Paste a text').check();
  await page.getByLabel('Text', { exact: true }).fill(text);
  await page.locator('.marked mark', { hasText: 'guitar' }).waitFor();
  await settled(page);
  const shown = await page.locator('.marked').evaluate((marked) => {
    const copy = marked.cloneNode(true) as HTMLElement;
    for (const gloss of copy.querySelectorAll('small')) gloss.remove();
    return { text: copy.textContent, marks: [...copy.querySelectorAll('mark')].map((mark) => mark.textContent) };
  });
  const { entities } = await app.client.fingerprint({ text });
  expect(shown).toEqual({ text, marks: entities.map(({ start, end }) => text.slice(start, end)) });
  expect(await titlesIn(page, 'First')).toEqual(await titlesFor({ text }));
});

test('Data shows the systems, the model, and the catalogue by topic', async () => {
  const page = await visit(app.key);
  await turnTo(page, 'Data');
  await page.getByRole('link', { name: 'courses' }).waitFor();
  expect((await cellsOf(page, 'Systems')).find(([name]) => name === 'courses')![2]).toBe('32');
  expect((await cellsOf(page, 'Held-out scores')).map(([system, kind]) => [system, kind])).toContainEqual([
    'courses',
    'resources',
  ]);

  await page.getByRole('link', { name: 'courses' }).click();
  await page.getByRole('link', { name: 'Science', exact: true }).click();
  await page.locator('[aria-current=true]', { hasText: 'Science' }).waitFor();
  await settled(page);
  const { resources } = await app.client.listResources({ system: 'courses', topic: 'Science' });
  expect(await page.locator('summary .title').allInnerTexts()).toEqual(resources.map(({ title }) => title));
  await page.getByText('Gravity and black holes').click();
  await page.locator('.topic').getByText('Science', { exact: true }).waitFor();
  await expectUsable(page);
});

test('Data imports files, lists their rejected rows, and deletes a system', async () => {
  const fresh = await newApp();
  const page = await visit(fresh.key);
  await turnTo(page, 'Data');
  await page
    .getByLabel('Drop files here')
    .setInputFiles([
      fresh.file('posts.csv', 'resource,title\np1,On tea\n'),
      fresh.file('tags.csv', 'user,resource,tag\nann,p1,tea\n,p1,tea\nbob,p2,cake\n'),
    ]);
  await page.getByLabel('For rows that name none').fill('blog');
  // As with a large file, the second is listed while it is still on its way.
  const listed = page.locator('summary', { hasText: 'tags.csv' });
  let sent = 0;
  await page.route(
    ({ origin }) => origin !== ORIGIN,
    async (route) => {
      if (sent++) await listed.waitFor();
      await route.continue();
    },
  );
  await button(page, 'Import').click();
  await listed.getByText('served').waitFor();
  await settled(page);
  expect(await page.locator('.disclosure[open]').count()).toBe(2);
  expect(await cellsOf(page, 'Rejected rows')).toEqual([['3', expect.stringContaining('user')]]);
  expect((await cellsOf(page, 'Systems'))[0].slice(0, 5)).toEqual(['blog', '2', '2', '2', '2']);
  await expectUsable(page);

  await button(page, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await page.getByText('No systems yet').waitFor();
  expect((await fresh.client.listSystems({})).systems).toEqual([]);
});

test('Reports runs each job and draws its charts, whose code is fetched only then', async () => {
  const page = await visit(app.key);
  const hasChartCode = async () => {
    const urls = await page.evaluate<string[]>("performance.getEntriesByType('resource').map(({ name }) => name)");
    const scripts = urls.filter((url) => url.endsWith('.js')).map(async (url) => (await fetch(url)).text());
    return (await Promise.all(scripts)).some((code) => code.includes('--plot-background'));
  };
  await turnTo(page, 'Reports');
  await settled(page);
  await expectUsable(page);
  expect(await hasChartCode()).toBe(false);
  await page.getByLabel('Protocol').selectOption('leave-one-out');
  for (const start of ['Evaluate', 'Analyse', 'Compare topics']) {
    await button(page, start).click();
    await page.locator('.report, [role=alert]').first().waitFor();
    expect(await page.getByRole('alert').allInnerTexts(), start).toEqual([]);
    expect(await page.locator('.report .chart').count(), start).toBeGreaterThan(0);
    const { report } = await app.client.getJob({ id: page.url().split('job=')[1] });
    const html = await (await fetch(report)).text();
    expect(await page.locator('.report svg').count()).toBe(html.match(/<svg/g)!.length);
    await expectUsable(page);
    await page.getByRole('link', { name: 'All reports' }).click();
  }
  expect(await hasChartCode()).toBe(true);
  expect((await cellsOf(page, 'Recent reports')).map((cells) => cells.at(-1))).toEqual(['done', 'done', 'done']);
});

test('Usage counts calls by day, and a key is made and revoked by keyboard alone', async () => {
  const fresh = await newApp();
  for (const text of ['jazz', 'tea', 'owl']) await fresh.client.fingerprint({ text });
  const page = await visit(fresh.key);
  const tabTo = async (target) => {
    await target.waitFor();
    while (!(await target.evaluate((element) => element === document.activeElement))) await page.keyboard.press('Tab');
  };
  await page.locator('mark').first().waitFor();
  await tabTo(page.getByRole('link', { name: 'Usage and keys' }));
  await page.keyboard.press('Enter');
  // The first page made one more.
  const days = await cellsOf(page, 'Usage by day');
  expect(days.reduce((sum, cells) => sum + Number(cells[3]), 0)).toBe(4);

  await tabTo(page.getByLabel('Name'));
  await page.keyboard.type('sign-up\n');
  const key = await page.getByRole('status').locator('pre').innerText();
  expect((await fresh.request('POST', '/v1/fingerprints', { text: 'tea' }, key)).status).toBe(200);
  await button(page, 'Revoke').waitFor();
  await settled(page);
  await expectUsable(page);

  await tabTo(button(page, 'Revoke'));
  await page.keyboard.press('Enter');
  await tabTo(button(page.getByRole('dialog'), 'Revoke'));
  await page.keyboard.press('Enter');
  await page.getByRole('cell', { name: 'sign-up', exact: true }).waitFor({ state: 'detached' });
  expect((await fresh.client.listKeys({})).keys.map(({ id }) => id)).toEqual([fresh.keyId]);
});

test('the reference describes every call', async () => {
  const page = await visit(app.key);
  await turnTo(page, 'API reference');
  await settled(page);
  await page.locator('details').evaluateAll((all) => all.forEach((details) => details.setAttribute('open', '')));
  await page
    .locator('pre')
    .nth(Object.keys(routes).length - 1)
    .waitFor();
  await page.getByLabel('Search the calls').fill('/v1/recommendations');
  await page.locator('details').nth(1).waitFor({ state: 'detached' });
  expect(await page.locator('pre').innerText()).toContain(`--json '{"system":"SYSTEM","tags":["jazz","guitar"]}'`);
  const fields = await page.locator('.schema code').allInnerTexts();
  expect(fields).toEqual(expect.arrayContaining(['system', 'diversity', 'none', 'items', 'reasons']));
  await expectUsable(page);
});

// Last, because it changes the app.
test('People finds a person, shows their profiles, exports and erases them', async () => {
  const events = [
    { type: 'tag', system: 'photos', user: 'Ada 007', resource: 'p', tags: ['moon', 'stars', 'owl', 'jazz'] },
    { type: 'tag', system: 'courses', user: 'Ada 007', resource: 'night-sky', tags: ['stars', 'astronomy'] },
  ];
  await app.client.postEvents({ events });
  const page = await visit(app.key);
  await turnTo(page, 'People');
  expect(await cellsOf(page, 'People')).toHaveLength(20);
  await button(page, 'Show more').click();
  await page.locator('tbody tr').nth(39).waitFor();
  await page.getByLabel('Search by id').fill('ada 0');
  await page.locator('tbody tr').nth(1).waitFor({ state: 'detached' });
  await page.getByRole('link', { name: 'Ada 007' }).click();

  // One tag of five is in both, and four tags that are used once each are two bits.
  expect(await card(page, 'Overlap').innerText()).toContain('20.0% of 5 tags');
  expect(await card(page, 'In photos').innerText()).toContain('2.00 bits');
  await card(page, 'Fingerprint').getByText('Science', { exact: true }).waitFor();
  await settled(page);
  expect(await titlesIn(page, 'First')).toHaveLength(5);
  await expectUsable(page);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(await app.cli('export', '--user', 'Ada 007'));

  await button(page, 'Erase').click();
  await button(page.getByRole('dialog'), 'Erase').click();
  await card(page, 'Erasure').getByText('deleted').first().waitFor();
  await expect(app.client.getProfile({ user: 'Ada 007' })).rejects.toMatchObject({ status: 404 });
});

import { expect, test } from 'vitest';
import { stack } from '../stack.ts';
import { button, card, settled, turnTo, visit } from './visit.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
/** Would also break out of a fragment's query, and is too long for a phone's line. */
const ID = `${MARKUP}&key=#?%/=1+1${'w'.repeat(80)}`;

test('markup in any name stays text on every page', async () => {
  const { key } = await stack.operator.createApp({ name: MARKUP });
  const page = await visit(key);
  const expectText = async (within, text = MARKUP) => {
    await within.getByText(text).filter({ visible: true }).first().waitFor();
    await settled(page);
    expect(await page.locator('img, a[href^="javascript"]').count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
  };
  const people = [ID, 'ann', 'bob'];
  const lines = [
    ...people.flatMap((user, i) =>
      [MARKUP, '=1+1'].map((system) => ({ system, user, resource: `${MARKUP}${i}`, tags: [MARKUP, '=1+1', 'jazz'] })),
    ),
    { system: MARKUP, resource: `${MARKUP}1`, title: MARKUP, text: `${MARKUP} jazz`, url: 'javascript:alert(1)' },

    { system: MARKUP, user: 'di', resource: 'r', tags: ['tea'] },
  ];
  const buffer = Buffer.from(lines.map((line) => JSON.stringify(line)).join('\n'));

  await turnTo(page, 'Usage and keys');
  await page.setViewportSize({ width: 360, height: 740 });
  await expectText(page.getByRole('banner'));
  await page.getByLabel('Name').fill(MARKUP);
  await button(page, 'Create a key').click();
  await expectText(card(page, 'Keys'));

  await turnTo(page, 'Data');
  await page.getByLabel('Drop files here').setInputFiles({ name: `${MARKUP}.jsonl`, mimeType: 'text/plain', buffer });
  await button(page, 'Import').click();
  await page.getByText('served', { exact: true }).waitFor();
  await expectText(card(page, 'Recent imports'));
  await page.getByRole('link', { name: MARKUP }).click();
  await page.locator('summary', { hasText: `${MARKUP} jazz` }).click();
  await expectText(page.locator('.facts'), 'javascript:alert(1)');

  await turnTo(page, 'Try it');
  await expectText(card(page, 'First ranking'));
  await page.getByLabel('Paste a text').check();
  await page.getByLabel('Text', { exact: true }).fill(`${MARKUP} jazz`);
  await expectText(page.locator('.marked'), '<img');

  await turnTo(page, 'People');
  await page.getByRole('link', { name: ID }).click();
  await page.getByRole('heading', { level: 1, name: ID }).waitFor();
  await expectText(card(page, 'In =1+1'));

  await turnTo(page, 'Reports');
  await button(page, 'Analyse').click();
  await expectText(page.locator('.report .chart'));
  await page.goto((await page.getByRole('link', { name: 'report.html' }).getAttribute('href'))!);
  await expectText(page.locator('.report'));
});

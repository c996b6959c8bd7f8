import { execFileSync } from 'node:child_process';
import axe from 'axe-core';
import { chromium, type Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { stack } from '../stack.ts';

const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
afterAll(() => browser.close());

/** Where the console is. */
export const ORIGIN: string = stack.url;

const PHONE = { width: 360, height: 740 };

/**
 * Opens the console by a link that signs in with these keys. Whatever the test then does, it fails if the page throws,
 * opens an alert, breaches its policy, calls a host outside the stack, or puts a key in a URL.
 */
export async function visit(...keys: string[]): Promise<Page> {
  const context = await browser.newContext({ reducedMotion: 'reduce' });
  // This only ends a wait that hangs, in time to say which it was.
  context.setDefaultTimeout(150_000);
  const page = await context.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error.stack)));
  page.on('dialog', (dialog) => {
    faults.push(`A dialog said ${dialog.message()}`);
    void dialog.dismiss();
  });
  context.on('request', (request) => {
    const url = request.url();
    if (new URL(url).hostname !== '127.0.0.1' || url.split('#')[0].includes('tp_')) faults.push(`Requested ${url}`);
  });
  await page.exposeFunction('breached', (directive) => faults.push(`Breached ${directive}`));
  await page.addInitScript("addEventListener('securitypolicyviolation', (event) => breached(event.violatedDirective))");

  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${ORIGIN}/#${keys.map((key) => `key=${key}`).join('&')}`);
  return page;
}

export function settled(page: Page): Promise<void> {
  return page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
}

export async function turnTo(page: Page, title: string): Promise<void> {
  await page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name: title }).click();
  await page.getByRole('heading', { level: 1, name: title }).waitFor();
}

export const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const button = (within, name: string) => within.getByRole('button', { name, exact: true });

/** The texts of a table's cells, row by row. */
export async function cellsOf(page: Page, name: string): Promise<string[][]> {
  const rows = page.getByRole('group', { name, exact: true }).locator('tbody tr');
  await rows.first().waitFor();
  return rows.evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.innerText.trim())));
}

/** Axe finds nothing serious on a light desktop or a dark phone, and the page never scrolls sideways. */
export async function expectUsable(page: Page): Promise<void> {
  const desktop = page.viewportSize()!;
  await page.evaluate(`${axe.source}; undefined`);
  for (const [colorScheme, viewport] of [
    ['dark', PHONE],
    ['light', desktop],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const { violations } = await page.evaluate<axe.AxeResults>(
      "axe.run({ resultTypes: ['violations'], preload: false })",
    );
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(viewport.width);
  }
}

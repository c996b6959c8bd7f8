import { execFile } from 'node:child_process';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { generateSource } from 'oazapfts';
import { expect, test } from 'vitest';
import { CACHE, ROOT } from '../../infra/folders.ts';
import { newApp } from '../stack.ts';

const PROGRAM = `
import { ok } from '@oazapfts/runtime';
import { postEvents, recommend, startJob, getJob } from './api.ts';

export async function firstItem(baseUrl: string, key: string): Promise<string> {
  const options = { baseUrl, headers: { 'x-api-key': key } };
  const liked = (resource: string, tag: string) =>
    ({ type: 'tag' as const, system: 'shop', user: resource, resource, tags: [tag] });
  await ok(postEvents({ events: [liked('loaf', 'bread'), liked('record', 'jazz')] }, options));
  const { id } = await ok(startJob({ type: 'build' }, options));
  while (!(await ok(getJob(id, options))).finishedAt) await new Promise((wake) => setTimeout(wake, 200));
  const { items } = await ok(recommend({ system: 'shop', tags: ['jazz'], limit: 1 }, options));
  return items[0].id;
}

// @ts-expect-error A request needs its target.
export const refused = () => recommend({ tags: ['jazz'] });`;

const run = promisify(execFile);

test('a client generated from the served OpenAPI document type-checks, and gets a recommendation', async () => {
  const { url, key } = await newApp();
  // Within the project, where the client finds its runtime.
  await using folder = await mkdtempDisposable(join(CACHE, 'client-'));
  const document = await (await fetch(new URL('/v1/openapi.json', url))).json();
  const program = join(folder.path, 'program.ts');
  await writeFile(join(folder.path, 'api.ts'), await generateSource(document));
  await writeFile(program, PROGRAM);

  const flags = ['--ignoreConfig', '--strict', '--noEmit', '--skipLibCheck', '--allowImportingTsExtensions'];
  const checked = await run(join(ROOT, 'node_modules/.bin/tsc'), [...flags, program]).catch((failure) => failure);
  expect(checked.stdout).toBe('');
  expect(await (await import(program)).firstItem(url, key)).toBe('record');
});

import { globSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../infra/folders.ts';
import { openApiDocument } from '../../shared/contract/openapi.ts';
import { routes } from '../../shared/services/api/routes.ts';
import { JOBS } from '../../shared/services/jobs/jobs.ts';
import { runCli } from '../cli.ts';

const jobs = JOBS.map(({ definition }) => definition);
const startJob = openApiDocument(routes).paths['/v1/jobs'].post.requestBody.content['application/json'].schema;

test('every job that is defined is registered, under a type of its own', async () => {
  const files = globSync('shared/**/job.ts', { cwd: ROOT });
  const exported = (await Promise.all(files.map((file) => import(join(ROOT, file))))).flatMap(Object.values);
  const defined = exported.filter((value) => value.definition);
  expect(JOBS).toEqual(expect.arrayContaining(defined));
  const types = jobs.map(({ type }) => type);
  expect(types).toEqual(expect.arrayContaining(['analyse', 'batch', 'build', 'evaluate', 'topics']));
  expect(new Set(types).size).toBe(types.length);
});

test('the definitions load no package but zod, and no module of Node', async () => {
  const entry = 'shared/services/jobs/registry.ts';
  const options = { bundle: true, packages: 'external', format: 'esm', write: false, metafile: true } as const;
  const { inputs } = (await build({ absWorkingDir: ROOT, entryPoints: [entry], ...options })).metafile;
  const loaded = new Set([entry]);
  for (const file of loaded) {
    for (const { path, kind } of inputs[file]?.imports ?? []) if (kind === 'import-statement') loaded.add(path);
  }
  expect([...loaded].filter((path) => !/^(shared\/|zod\b)/.test(path))).toEqual([]);
});

describe.each(jobs)('$type', ({ type, params }) => {
  const names = Object.keys(params);

  test('is in the OpenAPI document, with its parameters', () => {
    const { properties } = startJob.oneOf.find((variant) => variant.properties.type.const === type);
    expect(Object.keys(properties)).toEqual(['type', ...names]);
  });

  test('has a command, with a flag for each parameter', async () => {
    const { stdout } = await runCli([type, '--help']);
    const flags = [...stdout.matchAll(/^ {2}--(?:no-)?([\w-]+)/gm)].map(([, flag]) => flag.replaceAll('-', ''));
    expect(stdout).toContain(`Usage: tagprint ${type}`);
    expect(flags.filter((flag) => flag !== 'out')).toEqual([...names.map((name) => name.toLowerCase()), 'json']);
  });
});

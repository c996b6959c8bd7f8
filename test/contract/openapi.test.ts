import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { ROOT } from '../../infra/folders.ts';
import { batchOf } from '../../shared/contract/batch-of.ts';
import { openApiDocument } from '../../shared/contract/openapi.ts';
import { routes } from '../../shared/services/api/routes.ts';

const documentOf = (table) => JSON.parse(JSON.stringify(openApiDocument(table)));
const document = documentOf(routes);

test('is valid OpenAPI 3.1, and every reference resolves', async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  expect(() => validator.resolveRefs()).not.toThrow();
});

test('describes every route once', () => {
  const operations = Object.values(document.paths).flatMap(Object.values);
  expect(operations.map(({ operationId }) => String(operationId)).toSorted()).toEqual(Object.keys(routes).toSorted());
});

test('the manual lists every route with its scope, and says which are free', () => {
  const manual = readFileSync(join(ROOT, 'docs/api.md'), 'utf8');
  const rows = [...manual.matchAll(/^\| `(\w+) (\S+)` +\| `(\w+)` +\| (\w+) +\| (yes)?/gm)];
  expect(
    Object.fromEntries(rows.map(([, method, path, name, scope, free]) => [name, [method, path, scope, !!free]])),
  ).toEqual(
    Object.fromEntries(Object.entries(routes).map(([name, r]) => [name, [r.method, r.path, r.scope, !!r.essential]])),
  );
});

test('puts each field in the path, the query or the body', () => {
  const { post } = document.paths['/v1/keys/{id}/rotate'];
  expect(post.parameters).toMatchObject([{ name: 'id', in: 'path', required: true }]);
  expect(Object.keys(post.requestBody.content['application/json'].schema.properties)).toEqual(['app', 'graceSeconds']);
  expect(document.paths['/v1/apps'].delete.parameters).toMatchObject([{ name: 'id', in: 'query', required: true }]);
});

test("describes a batch's entries, though the route lets bad ones through", () => {
  const input = z.object({ list: batchOf(z.object({ size: z.number() })) });
  const { paths } = documentOf({ add: { method: 'POST', path: '/v1/x', scope: 'write', input, output: z.object() } });
  const { schema } = paths['/v1/x'].post.requestBody.content['application/json'];
  expect(schema.properties.list.items).toMatchObject({ required: ['size'] });
  expect(input.parse({ list: [null, 3] })).toEqual({ list: [null, 3] });
});

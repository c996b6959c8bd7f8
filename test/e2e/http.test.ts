import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { newApp, stack } from '../stack.ts';

let app;
beforeAll(async () => void (app = await newApp()));

async function send(method, path, body?, headers = {}) {
  const response = await fetch(app.url + path, { method, headers: { 'x-api-key': app.key, ...headers }, body });
  return { ...(await response.json()), status: response.status, headers: response.headers };
}

test('describes itself without a key', async () => {
  const document = await (await fetch(`${app.url}/v1/openapi.json`)).json();
  expect(document.paths['/v1/recommendations'].post.operationId).toBe('recommend');
});

test.each([
  ['br, gzip;q=0.5', 'gzip'],
  ['gzip;q=0, br', null],
  ['identity', null],
])('compresses a long answer only if the caller accepts that: %s', async (accepted, encoding) => {
  const response = await fetch(`${app.url}/v1/openapi.json`, { headers: { 'accept-encoding': accepted } });
  expect([response.headers.get('content-encoding'), (await response.json()).openapi]).toEqual([encoding, '3.1.0']);
});

test('tells an unknown path from a wrong method', async () => {
  const [unknown, wrong] = await Promise.all([send('GET', '/v1/nothing'), send('PUT', '/v1/keys')]);
  expect(unknown).toMatchObject({ status: 404, type: 'about:blank', title: 'Not Found' });
  expect(unknown.headers.get('content-type')).toBe('application/problem+json');
  expect([wrong.status, wrong.headers.get('allow')]).toEqual([405, 'GET, POST']);
});

test.each([
  ['{}', 'scopes', 'Required'],
  ['{"scopes":["read","root"]}', 'scopes[1]', 'expected one of'],
  ['{"scopes":["read"],"nmae":"x"}', 'nmae', 'Unknown field'],
  ['{"scopes":["read"],"name":"a\\u0000"}', 'name', 'without a NUL'],
  ['{"scopes":["read"],"name":"\\ud800"}', 'name', 'Unicode'],
  ['{"scopes":', undefined, 'not JSON'],
  ['[]', undefined, 'JSON object'],
  [Buffer.from('{"name":"café"}', 'latin1'), undefined, 'UTF-8'],
])('names the field and the cause for the body %s', async (body, field, cause) => {
  const problem = await send('POST', '/v1/keys', body);
  expect([problem.status, problem.field, problem.detail]).toEqual([400, field, expect.stringContaining(cause)]);
});

test('reads JSON that starts with a byte order mark', async () => {
  expect((await send('POST', '/v1/keys', '\uFEFF{"scopes":["read"]}')).status).toBe(201);
});

test('says that a compressed body is the cause', async () => {
  const problem = await send('POST', '/v1/keys', gzipSync('{"scopes":["read"]}'), { 'content-encoding': 'gzip' });
  expect(problem).toMatchObject({ status: 415, field: 'content-encoding' });
});

test('refuses a body past the limit, and survives a deeply nested one', async () => {
  expect(await send('POST', '/v1/events', ' '.repeat(5_000_001))).toMatchObject({
    status: 413,
    detail: expect.stringContaining('5 MB'),
  });
  const nested = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;
  expect((await send('POST', '/v1/keys', `{"scopes":${nested}}`)).status).toBe(400);
});

test('ids come through a query as they were', async () => {
  const users = ['007', '7', '__proto__', 'a+b', 'a b', 'a,b', ' a', '..', '100%', 'https://a.example/?b=c&d#e', '😀'];
  await app.client.postEvents({
    events: users.map((user, i) => ({ type: 'tag', system: 's', user, tags: [`t${i}`] })),
  });
  for (const [i, user] of users.entries()) {
    expect(await app.client.getProfile({ user })).toMatchObject({ user, systems: { s: { tags: [{ tag: `t${i}` }] } } });
  }
});

test.each(['user=a&user=b', 'user=%ED%A0%80', 'user=100%', 'user=%00'])('refuses the query %s', async (query) => {
  expect((await send('GET', `/v1/profiles?${query}`)).status).toBe(400);
});

test('a DELETE does not ignore a body that would have narrowed it', async () => {
  expect(await send('DELETE', '/v1/users?user=007', '{"system":"other"}')).toMatchObject({
    status: 404,
    field: 'system',
  });
});

test('logs a call under its request id, without the key or the user', async () => {
  const { requestId } = await send('GET', '/v1/profiles?user=someone-private');
  const log = () => readFileSync(stack.log, 'utf8');
  await expect.poll(log, { timeout: 60_000 }).toContain(requestId);
  const line = log()
    .split('\n')
    .find((text) => text.includes(requestId));
  expect(JSON.parse(line)).toMatchObject({ route: 'getProfile', app: app.id, key: app.keyId, status: 404 });
  expect(log()).not.toMatch(/someone-private|tp_\w+_[\da-f]{48}/);
});

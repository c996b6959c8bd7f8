import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { createClient, pages } from '../../client/client.ts';

/** A server that gives these answers in turn, and records what it was asked. */
async function scripted(...answers) {
  const asked = [];
  const server = createServer((request, response) => {
    const [status, body, headers] = answers[asked.length];
    asked.push(`${request.method} ${request.url}`);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { asked, server, url, client: createClient({ url: `${url}/v1/`, key: 'k', retries: 2 }) };
}

const soon = { 'retry-after': '0.01' };

test('repeats a call that was turned away', async () => {
  const { client } = await scripted([429, {}, soon], [503, {}, soon], [201, { id: 'made' }]);
  expect(await client.createKey({ scopes: ['read'] })).toEqual({ id: 'made' });
});

test('gives up after its retries, and when asked to wait long', async () => {
  const busy = [429, { detail: 'Slow down' }, soon];
  const { client, asked } = await scripted(busy, busy, busy, [429, {}, { 'retry-after': '600' }]);
  await expect(client.listKeys()).rejects.toMatchObject({ status: 429, message: 'Slow down' });
  await expect(client.listKeys()).rejects.toMatchObject({ status: 429, retryAfter: 600 });
  expect(asked).toHaveLength(4);
});

test('does not repeat a call that may have had an effect', async () => {
  const { client, asked } = await scripted([500, { message: 'Internal Server Error' }]);
  await expect(client.createKey({ scopes: ['read'] })).rejects.toThrow(/answered 500 Internal Server Error/);
  expect(asked).toHaveLength(1);
});

test('does not carry the key along a redirect', async () => {
  const elsewhere = await scripted([200, {}]);
  const { client } = await scripted([307, {}, { location: elsewhere.url }]);
  await expect(client.listKeys()).rejects.toMatchObject({ status: 307 });
  expect(elsewhere.asked).toEqual([]);
});

test('says when the server is not a deployment, or is gone', async () => {
  const { client, server, url } = await scripted([200, 'hello', { 'content-type': 'text/html', connection: 'close' }]);
  await expect(client.listKeys()).rejects.toThrow(/did not answer with JSON/);
  server.on('connection', (socket) => socket.destroy());
  await expect(client.listKeys()).rejects.toThrow(`No answer from ${url}`);
});

test('walks a listing to its end', async () => {
  const { client, asked } = await scripted([200, { keys: [1], next: 'a+b' }], [200, { keys: [2] }]);
  const all = await Array.fromAsync(pages(client.listKeys, { limit: 1 }));
  expect(all.flatMap(({ keys }) => keys)).toEqual([1, 2]);
  expect(asked).toEqual(['GET /v1/keys?limit=1', 'GET /v1/keys?limit=1&cursor=a%2Bb']);
});

test.each([undefined, '', '..', 'a/b'])('does not send the id %s, which would reach another path', async (id) => {
  const { client, asked } = await scripted();
  await expect(client.revokeKey({ id })).rejects.toMatchObject({ status: 400, field: 'id' });
  expect(asked).toEqual([]);
});

test('refuses a bad URL or key without quoting the key', () => {
  expect(() => createClient({ url: 'example', key: 'k' })).toThrow(/must start with http/);
  expect(() => createClient({ url: 'http://127.0.0.1', key: 'sec\nret' })).toThrow(/^The key is empty, or has/);
});

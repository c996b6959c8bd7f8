import { expect, test } from 'vitest';
import { newApp } from '../stack.ts';

test("a path with no route gets API Gateway's own 404", async () => {
  const response = await (await newApp()).request('POST', '/v2/recommendations', {});
  expect([response.status, await response.json()]).toEqual([404, { message: 'Not Found' }]);
});

test('a body that would not fit in a Lambda event is refused', async () => {
  const response = await (await newApp()).request('POST', '/v1/fingerprints', { text: '"'.repeat(2 * 2 ** 20) });
  expect(response.status).toBe(413);
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { measureStartSize } from '../../bench/start-size.ts';
import { bundleFunctions } from '../../infra/bundle.ts';

// A chart library or all of zod would take it past the limit. `bench/cold-start.ts` times the loading.
test('the code that the API function loads at its start stays under 1.6 MB', async () => {
  expect(await measureStartSize(join(await bundleFunctions(), 'api/api.mjs'))).toBeLessThan(1_600_000);
});

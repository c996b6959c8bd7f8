import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bundleFunctions } from '../../infra/bundle.ts';

// A chart library or all of zod would take it past the limit. `bench/cold-start.ts` times the loading.
test("the API function's code stays under 1.6 MB", async () => {
  expect(statSync(join(await bundleFunctions(), 'api/api.mjs')).size).toBeLessThan(1_600_000);
});

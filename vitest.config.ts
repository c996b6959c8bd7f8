import { defineConfig } from 'vitest/config';

// No test is timed. These limits only end one that hangs.
const limits = { testTimeout: 180_000, hookTimeout: 180_000 };

export default defineConfig({
  cacheDir: '.cache/vite',
  test: {
    maxWorkers: 2,
    projects: [
      { test: { ...limits, name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/{e2e,browser}/**'] } },
      { test: { ...limits, name: 'e2e', include: ['test/e2e/**/*.test.ts'], globalSetup: 'test/harness/setup.ts' } },
      {
        test: { ...limits, name: 'browser', include: ['test/browser/*.test.ts'], globalSetup: 'test/harness/setup.ts' },
      },
    ],
  },
});

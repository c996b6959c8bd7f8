import * as z from 'zod';
import { listSettings } from '../../contract/routes/recommendations.ts';
import { defineStoredJob } from '../stored-job.ts';

export const batchJob = defineStoredJob({
  type: 'batch',
  title: 'Batch recommendations',
  description: 'Save recommendations for every user as JSON Lines',
  params: { ...listSettings, kind: z.enum(['resources', 'tags']).default('resources').describe('What to recommend') },
  check: async ({ strategy }) => (await import('../../recommend/strategies/index.ts')).strategyNamed(strategy),
  run: async () => (await import('./run.ts')).batch,
  command: { table: ({ users, personalised }) => ({ head: ['users', 'personalised'], rows: [[users, personalised]] }) },
});

import { defineJob } from '../job.ts';
import { topicsParams } from './params.ts';

/** Sections 5 and 6 of Kawase et al.: which topics each system covers, and how they go with an outcome. */
export const topicsJob = defineJob({
  type: 'topics',
  title: 'Topic coverage and impact',
  description: 'Compare the topics that systems cover, and their impact on an outcome',
  params: topicsParams.shape,
  run: () => import('./run.ts'),
  report: async (result) => (await import('./report.ts')).topicsReport(result),
  form: {
    lead: 'What is each system about, and which topics go with a higher score for a resource?',
    submit: 'Compare topics',
  },
});

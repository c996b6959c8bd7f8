import { defineJob } from '../job.ts';
import { evaluateParams } from './params.ts';

/** Section 4 of Abel et al.: which strategy would have served newcomers best? */
export const evaluateJob = defineJob({
  type: 'evaluate',
  title: 'Cold-start evaluation',
  description: 'Find out which strategy serves newcomers best, on your own data',
  params: evaluateParams.shape,
  check: async (params, systems) => (await import('./check.ts')).checkEvaluation(params, systems),
  run: () => import('./run.ts'),
  report: async (result) => (await import('./report.ts')).evaluationReport(result),
  form: { lead: 'Which strategy serves newcomers best? It hides people, and predicts what they did.' },
});

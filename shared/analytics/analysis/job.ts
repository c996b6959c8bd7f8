import { defineJob } from '../job.ts';
import { analyseParams } from './params.ts';

/** Section 3 of Abel et al.: what do people's profiles look like, in each system and across them? */
export const analyseJob = defineJob({
  type: 'analyse',
  title: 'Profile analysis',
  description: "Describe people's tag profiles, within each system and across them",
  params: analyseParams.shape,
  run: () => import('./run.ts'),
  report: async (result) => (await import('./report.ts')).analysisReport(result),
  command: { alias: 'analyze' },
  form: {
    lead: 'What does a second system add? It compares the profiles that people have in each.',
    points: [
      'How large and how varied profiles are',
      'How much of a profile two systems share',
      'What joining them adds in entropy',
      'How many people share each tag',
    ],
  },
});

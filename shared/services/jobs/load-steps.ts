import type { StoredJob } from '../stored-job.ts';
import { findJob } from './jobs.ts';

export type AnyJob = StoredJob<unknown, unknown, unknown, unknown>;

/** A job's steps, of which `reduce` also saves the report. */
export async function loadSteps(type: string): Promise<AnyJob> {
  const job = findJob(type);
  const steps = (await job.run()) as Partial<AnyJob> & Pick<AnyJob, 'reduce'>;
  return {
    plan: () => [],
    work: (_context, task) => task,
    ...steps,
    async reduce(context, partials) {
      const result = await steps.reduce(context, partials);
      if (!job.report) return result;
      const { renderHtml } = await import('../../reporting/html.ts');
      await context.save('report.html', renderHtml(await job.report(result)));
      return result;
    },
  };
}

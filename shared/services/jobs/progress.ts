import type { JobRecord } from '../../store/jobs.ts';

/** From 0 to 1. Reading counts for the first fifth. */
export function estimateProgress(job: JobRecord): number {
  if (job.state !== 'reading' && job.state !== 'working') return Number(job.state === 'done');
  const stage = job.state === 'reading' ? /^read\d/ : /^work\d/;
  const share = Object.keys(job).filter((name) => stage.test(name)).length / ((job.tasks ?? 0) + 1);
  return job.state === 'reading' ? 0.2 * share : 0.2 + 0.8 * share;
}

/** The milliseconds that its steps took together. */
export function sumStepTimes(job: JobRecord): number {
  return Object.entries(job).reduce((sum, [name, value]) => sum + (/\d$/.test(name) ? Number(value) : 0), 0);
}

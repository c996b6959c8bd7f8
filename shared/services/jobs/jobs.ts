import type { Job } from '../../analytics/job.ts';
import * as registry from './registry.ts';

export type JobInput = (typeof registry)[keyof typeof registry]['input'];

export const JOBS: Job<JobInput>[] = Object.values(registry);

/** @internal */
export function findJob(type: string): Job['definition'] {
  const job = JOBS.find(({ definition }) => definition.type === type);
  if (!job) throw new Error(`There is no job of type ${type}`);
  return job.definition;
}

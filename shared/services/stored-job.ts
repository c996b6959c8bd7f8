import type { App } from '../store/app.ts';
import type { JobRecord } from '../store/jobs.ts';
import type { Store } from '../store/store.ts';
import { type DefineJob, defineJob } from '../analytics/job.ts';
import type { JobContext, Steps } from '../analytics/steps.ts';

export interface JobRun {
  store: Store;
  app: App;
  id: string;
}

export interface Hooks<Params> {
  /** Reading the catalogue also compacts it. */
  compactsCatalogue?: boolean;
  /** Runs before any data is read. What it returns is added to the parameters. */
  begin?(run: JobRun): Promise<object>;
  /** For a job whose lines have `items`: what those are, so that erasure can look them up. */
  target?(params: Params): JobRecord['target'];
  /** Runs last, perhaps more than once. A job that failed before it had begun has no `params`. */
  end?(run: JobRun, failure?: { message: string; params?: Params }): Promise<void>;
}

/** The steps of a job that also uses the store. */
export type StoredJob<Params, Task, Partial, Result> = Required<
  Steps<JobContext<Params> & JobRun, Task, Partial, Result>
> &
  Hooks<Params>;

/** Defines a job whose steps use the store. The runner gives every job a `JobRun`. */
export const defineStoredJob = defineJob as DefineJob<JobRun>;

import type { App } from '../../store/app.ts';
import type { Store } from '../../store/store.ts';
import type { Job, JobContext } from '../../analytics/job.ts';

export interface JobRun {
  store: Store;
  app: App;
  id: string;
}

export interface Hooks<Params> {
  /** Runs before any data is read. What it returns is added to the parameters. */
  begin?(run: JobRun): Promise<object>;
  /** Runs last, perhaps more than once. A job that failed before it had begun has no `params`. */
  end?(run: JobRun, failure?: { message: string; params?: Params }): Promise<void>;
}

/** A job that also uses the store. */
export type StoredJob<Params, Task, Partial, Result> = Job<Params, Task, Partial, Result, JobContext<Params> & JobRun> &
  Hooks<Params>;

import type { App } from '../store/app.ts';
import type { Store } from '../store/store.ts';
import type { JobContext } from './job.ts';

export interface Run {
  store: Store;
  app: App;
  id: string;
}

/** A `Job` as the runner sees it, which may also use the store. */
export interface StoredJob<Params, Task, Partial, Result> {
  /** Runs before any data is read. What it returns is added to the parameters. */
  begin?(run: Run): Promise<object>;
  plan(context: JobContext<Params> & Run): Task[] | Promise<Task[]>;
  work(context: JobContext<Params> & Run, task: Task): Partial | Promise<Partial>;
  reduce(context: JobContext<Params> & Run, partials: Partial[]): Result | Promise<Result>;
  /** Runs last, perhaps more than once. A job that failed before it had begun has no `params`. */
  end?(run: Run, failure?: { message: string; params?: Params }): Promise<void>;
}

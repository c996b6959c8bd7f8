import type { Corpus } from '../domain/corpus.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';

export interface JobContext<Params> {
  params: Params;
  /** The app's data when the job started. */
  corpus: Corpus;
  knowledge: () => Promise<Knowledge>;
  /**
   * Stores a file of the job's report, such as `report.csv`. The job's status links to it. People may be named only
   * in a `.jsonl` file, as each line's `user`, from where erasure removes them.
   */
  save: (name: string, body: string | Uint8Array) => Promise<void>;
}

/**
 * A job is planned, worked on in parallel, and reduced. Each call is a Lambda invocation of its own, may be repeated,
 * and should take well under 15 minutes. Tasks and partial results travel through `pack`. A `Problem` fails the job
 * with its message, and is not retried.
 */
export interface Steps<Context, Task, Partial, Result> {
  /** At most `MAX_TASKS`. Each task costs an invocation and a load of the corpus. A quick job needs none. */
  plan?(context: Context): Task[] | Promise<Task[]>;
  work?(context: Context, task: Task): Partial | Promise<Partial>;
  /** The result is JSON of at most 1 MB, with nobody's id in it. */
  reduce(context: Context, partials: Partial[]): Result | Promise<Result>;
}

/** Keeps an execution's history under the 25,000 events that Step Functions allows. */
export const MAX_TASKS = 500;

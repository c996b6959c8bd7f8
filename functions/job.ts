import middy from '@middy/core';
import { runStep, type Step } from '../shared/services/jobs/runner.ts';
import { loadApp } from '../shared/store/apps.ts';
import type { JobRef } from '../shared/store/aws/state-machine.ts';
import { openStore } from '../shared/store/store.ts';
import { timeLimit } from './time-limit.ts';
import { requestIds } from './telemetry.ts';

/** What Step Functions caught. For an error that the function threw, `Cause` is Lambda's JSON. */
interface Caught {
  Error: string;
  Cause: string;
}

const store = openStore();

export const handler = middy<JobRef & Step & { error?: Caught }, { tasks: number[] }>()
  .use([requestIds(), timeLimit()])
  .handler(async ({ job, step, task, error, ...event }) => {
    const app = await loadApp(store, event.app);
    const failure = error && describeFailure(error, job);
    return { tasks: app ? await runStep({ store, app, id: job }, { step, task, failure }) : [] };
  });

function describeFailure({ Error: name, Cause }: Caught, job: string): string {
  if (name === 'Problem') return (JSON.parse(Cause) as { errorMessage: string }).errorMessage;
  if (/Timedout|Timeout|OutOfMemory/.test(name)) return 'A step of the job ran out of time or memory.';
  return `The job failed on the service's side. The operator finds the cause under execution ${job}.`;
}

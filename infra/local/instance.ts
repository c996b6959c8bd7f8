import { devNull } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import type { Resources } from './resources.ts';
import { REGION } from './template.ts';

export interface Invocation {
  payload: string;
  deadline: number;
}

export type InvocationOutcome = { payload: string } | { error: { name: string; message: string; stack?: string } };

export interface Surroundings {
  /** The folder of all bundles. */
  bundles: string;
  /** By service, as `AWS_ENDPOINT_URL_<SERVICE>` names them. */
  endpoints: Record<string, string>;
  log: (line: string) => void;
}

type FunctionSettings = Resources['AWS::Lambda::Function'];

/** Nothing is inherited: neither the user's credentials nor their AWS configuration. */
export function buildEnvironment(
  name: string,
  settings: FunctionSettings,
  around: Surroundings,
): Record<string, string> {
  const urls = Object.entries(around.endpoints).map(([service, url]) => [
    `AWS_ENDPOINT_URL_${service.toUpperCase()}`,
    url,
  ]);
  return {
    ...settings.Environment.Variables,
    ...(Object.fromEntries(urls) as object),
    AWS_REGION: REGION,
    AWS_ACCESS_KEY_ID: name,
    AWS_SECRET_ACCESS_KEY: 'local',
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_LAMBDA_FUNCTION_NAME: name,
    AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(settings.MemorySize),
    LAMBDA_TASK_ROOT: join(around.bundles, name),
  };
}

export function failure(name: string, message: string): InvocationOutcome {
  return { error: { name, message } };
}

/** One instance of a function: a thread that takes one invocation at a time, and is ended if that takes too long. */
export class Instance {
  isAlive = true;
  readonly #seconds: number;
  readonly #thread: Worker;
  #settle?: (outcome: InvocationOutcome) => void;

  constructor(settings: FunctionSettings, env: Record<string, string>, log: Surroundings['log']) {
    this.#seconds = settings.Timeout;
    this.#thread = new Worker(new URL('runtime-thread.ts', import.meta.url), {
      workerData: join(env.LAMBDA_TASK_ROOT, `${env.AWS_LAMBDA_FUNCTION_NAME}.mjs`),
      env,
      stdout: true,
      stderr: true,
      resourceLimits: { maxOldGenerationSizeMb: settings.MemorySize },
    })
      .on('message', (outcome: InvocationOutcome) => this.#settle?.(outcome))
      .on('error', (error: Error) => this.end(failure('Runtime.ExitError', error.stack ?? String(error))))
      .on('exit', () => this.end());
    for (const input of [this.#thread.stdout, this.#thread.stderr]) createInterface({ input }).on('line', log);
  }

  invoke(payload: string): Promise<InvocationOutcome> {
    const ms = this.#seconds * 1000;
    const timer = setTimeout(
      () => this.end(failure('Sandbox.Timedout', `Task timed out after ${this.#seconds} s`)),
      ms,
    );
    this.#thread.postMessage({ payload, deadline: Date.now() + ms } satisfies Invocation);
    return new Promise<InvocationOutcome>((settle) => (this.#settle = settle)).finally(() => clearTimeout(timer));
  }

  /** At once, whatever it is doing. */
  end(outcome = failure('Runtime.ExitError', 'Runtime exited without providing a reason')): void {
    this.isAlive = false;
    this.#settle?.(outcome);
    void this.#thread.terminate();
  }
}

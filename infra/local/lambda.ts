import { devNull } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Worker } from 'node:worker_threads';
import type { Resources } from './resources.ts';
import { REGION } from './template.ts';

export const MAX_PAYLOAD_BYTES = 6 * 2 ** 20;
const IDLE_MS = 60_000;

export interface Invocation {
  payload: string;
  deadline: number;
}

export type Outcome = { payload: string } | { error: { name: string; message: string; stack?: string } };

export interface LambdaOptions {
  /** The folder of all bundles. */
  bundles: string;
  /** By service, as `AWS_ENDPOINT_URL_<SERVICE>` names them. */
  endpoints: Record<string, string>;
  maxInstances: number;
  /** How many instances stay when there is nothing to do. */
  keptWarm: number;
  log: (line: string) => void;
}

interface Call {
  payload: string;
  settle: (outcome: Outcome) => void;
}

interface Instance {
  thread: Worker;
  call?: Call;
  /** The call's timeout, or else the end of the idle time. */
  timer?: NodeJS.Timeout;
}

/** A function whose instances are threads, with Lambda's timeout and payload limits. A call waits for a free one. */
export class Lambda {
  readonly name: string;
  readonly #settings: Resources['AWS::Lambda::Function'];
  readonly #options: LambdaOptions;
  readonly #instances = new Set<Instance>();
  readonly #idle: Instance[] = [];
  readonly #waiting: Call[] = [];
  #isStarting = false;
  #isStopped = false;

  constructor(settings: Resources['AWS::Lambda::Function'], options: LambdaOptions) {
    this.name = settings.Handler.split('.')[0];
    this.#settings = settings;
    this.#options = options;
    if (options.keptWarm > 0) this.#start();
  }

  /** Rejects with an error named as Lambda would name it. */
  async invoke<Result>(event: unknown): Promise<Result> {
    const outcome = await this.#run(JSON.stringify(event));
    if ('payload' in outcome) return JSON.parse(outcome.payload) as Result;
    const { name, message, stack } = outcome.error;
    const level = name === 'Problem' ? 'WARN' : 'ERROR';
    if (!this.#isStopped) this.#options.log(JSON.stringify({ level, service: this.name, name, message, stack }));
    throw Object.assign(new Error(message), { name });
  }

  /** Ends every instance at once, whatever it is doing. */
  async crash(): Promise<void> {
    await Promise.all([...this.#instances].map(({ thread }) => thread.terminate()));
  }

  /** Calls in progress never settle, as when the machine goes down. */
  stop(): Promise<void> {
    this.#isStopped = true;
    return this.crash();
  }

  async #run(payload: string): Promise<Outcome> {
    if (isTooLarge(payload)) return failure('RequestEntityTooLargeException', 'The event is over 6 MB');
    const outcome = await new Promise<Outcome>((settle) => {
      this.#waiting.push({ payload, settle });
      this.#dispatch();
    });
    if ('error' in outcome || !isTooLarge(outcome.payload)) return outcome;
    return failure('Function.ResponseSizeTooLarge', 'The response is over 6 MB');
  }

  #dispatch(): void {
    if (this.#isStopped) return;
    while (this.#waiting.length > 0 && this.#idle.length > 0) {
      // The instance used last has the warmest caches.
      const instance = this.#idle.pop()!;
      const { Timeout } = this.#settings;
      instance.call = this.#waiting.shift()!;
      this.#retireAfter(
        instance,
        Timeout * 1000,
        failure('Sandbox.Timedout', `Task timed out after ${Timeout} seconds`),
      );
      instance.thread.postMessage({ payload: instance.call.payload, deadline: Date.now() + Timeout * 1000 });
    }
    if (this.#waiting.length > 0 && !this.#isStarting && this.#instances.size < this.#options.maxInstances)
      this.#start();
  }

  #start(): void {
    const instance: Instance = { thread: this.#createThread() };
    this.#instances.add(instance);
    this.#isStarting = true;
    let isReady = false;
    const die = (message: string): void => {
      if (!this.#instances.has(instance)) return;
      // An instance that cannot start fails the call that it was started for.
      if (!isReady) [this.#isStarting, instance.call] = [false, this.#waiting.shift()];
      this.#retire(instance, failure('Runtime.ExitError', message));
    };
    instance.thread
      .on('error', (error: Error) => die(error.stack ?? String(error)))
      .on('exit', (code) => die(`Runtime exited with code ${code}`))
      .on('message', (outcome: Outcome) => {
        if (!this.#instances.has(instance)) return;
        if (!isReady) [this.#isStarting, isReady] = [false, true];
        instance.call?.settle(outcome);
        this.#release(instance);
      });
  }

  #release(instance: Instance): void {
    instance.call = undefined;
    this.#idle.push(instance);
    clearTimeout(instance.timer);
    instance.timer = setTimeout(() => this.#instances.size > this.#options.keptWarm && this.#retire(instance), IDLE_MS);
    this.#dispatch();
  }

  #retireAfter(instance: Instance, ms: number, outcome: Outcome): void {
    clearTimeout(instance.timer);
    instance.timer = setTimeout(() => this.#retire(instance, outcome), ms);
  }

  #retire(instance: Instance, outcome?: Outcome): void {
    clearTimeout(instance.timer);
    this.#instances.delete(instance);
    if (this.#idle.includes(instance)) this.#idle.splice(this.#idle.indexOf(instance), 1);
    void instance.thread.terminate();
    if (outcome && !this.#isStopped) instance.call?.settle(outcome);
    this.#dispatch();
  }

  #createThread(): Worker {
    const { Environment, MemorySize } = this.#settings;
    const { bundles, endpoints, log } = this.#options;
    const root = join(bundles, this.name);
    const urls = Object.entries(endpoints).map(([service, url]) => [`AWS_ENDPOINT_URL_${service.toUpperCase()}`, url]);
    // Nothing is inherited: neither the user's credentials nor their AWS configuration.
    const env = {
      ...Environment.Variables,
      ...(Object.fromEntries(urls) as object),
      AWS_REGION: REGION,
      AWS_ACCESS_KEY_ID: this.name,
      AWS_SECRET_ACCESS_KEY: 'local',
      AWS_CONFIG_FILE: devNull,
      AWS_SHARED_CREDENTIALS_FILE: devNull,
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_LAMBDA_FUNCTION_NAME: this.name,
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(MemorySize),
      LAMBDA_TASK_ROOT: root,
    };
    const thread = new Worker(new URL('runtime-thread.ts', import.meta.url), {
      workerData: join(root, `${this.name}.mjs`),
      env,
      stdout: true,
      stderr: true,
      resourceLimits: { maxOldGenerationSizeMb: MemorySize },
    });
    for (const input of [thread.stdout, thread.stderr]) createInterface({ input }).on('line', log);
    return thread;
  }
}

function isTooLarge(payload: string): boolean {
  return Buffer.byteLength(payload) > MAX_PAYLOAD_BYTES;
}

function failure(name: string, message: string): Outcome {
  return { error: { name, message } };
}

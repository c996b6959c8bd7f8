import { availableParallelism } from 'node:os';
import { buildEnvironment, failure, Instance, type InvocationOutcome, type Surroundings } from './instance.ts';
import type { Resources } from './resources.ts';

export const MAX_PAYLOAD_BYTES = 6 * 2 ** 20;

// Each instance has its own copy of the models and warms up on its own, so quick calls do better to wait for one.
const EAGER_INSTANCES = Math.min(4, availableParallelism());
const MAX_INSTANCES = 10;
/** When no call has ended for this long, those that wait get one more instance. */
const STALL_MS = 500;
const IDLE_MS = 30_000;

/** A function, with Lambda's payload limits. */
export class Lambda {
  readonly name: string;
  readonly environment: Record<string, string>;
  readonly #settings: Resources['AWS::Lambda::Function'];
  readonly #surroundings: Surroundings;
  readonly #busy = new Set<Instance>();
  readonly #waiting: ((instance: Instance) => void)[] = [];
  readonly #ticker = setInterval(() => this.#tick(), STALL_MS);
  /** The one used last, which has the warmest caches, comes last. */
  #idle: { instance: Instance; since: number }[] = [];
  #hasStalled = false;
  #keptWarm = 0;
  #isStopped = false;

  constructor(settings: Resources['AWS::Lambda::Function'], surroundings: Surroundings) {
    this.name = settings.Handler.split('.')[0];
    this.environment = buildEnvironment(this.name, settings, surroundings);
    this.#settings = settings;
    this.#surroundings = surroundings;
  }

  /** Starts an instance, and keeps one however long it is idle. */
  keepWarm(): void {
    this.#keptWarm = 1;
    this.#release(this.#start());
  }

  /**
   * Rejects with an error named as Lambda would name it. After `stop` it never settles, as when a machine goes down.
   * A queue's batch need not wait for an instance that another queue's is using, since each mapping has its own cap.
   */
  async invoke<Result>(event: unknown, { mayWait = true } = {}): Promise<Result> {
    const outcome = await this.#run(JSON.stringify(event), mayWait ? EAGER_INSTANCES : MAX_INSTANCES);
    if (this.#isStopped) return new Promise(() => {});
    if ('payload' in outcome) return JSON.parse(outcome.payload) as Result;
    const { name, message, stack } = outcome.error;
    const level = ['Problem', 'RequestEntityTooLargeException'].includes(name) ? 'WARN' : 'ERROR';
    this.#surroundings.log(JSON.stringify({ level, service: this.name, name, message, stack }));
    throw Object.assign(new Error(message), { name });
  }

  /** Ends every instance. */
  crash(): void {
    for (const instance of [...this.#busy, ...this.#idle.map((idle) => idle.instance)]) instance.end();
  }

  stop(): void {
    this.#isStopped = true;
    clearInterval(this.#ticker);
    this.crash();
  }

  async #run(payload: string, instances: number): Promise<InvocationOutcome> {
    if (isTooLarge(payload)) return failure('RequestEntityTooLargeException', 'The event is over 6 MB');
    const instance = await new Promise<Instance>((take) => {
      this.#waiting.push(take);
      this.#dispatch(instances);
    });
    const outcome = await instance.invoke(payload);
    this.#release(instance);
    if ('error' in outcome || !isTooLarge(outcome.payload)) return outcome;
    return failure('Function.ResponseSizeTooLarge', 'The response is over 6 MB');
  }

  #start(): Instance {
    return new Instance(this.#settings, this.environment, this.#surroundings.log);
  }

  #release(instance: Instance): void {
    this.#hasStalled = false;
    this.#busy.delete(instance);
    this.#idle.push({ instance, since: Date.now() });
    this.#dispatch(EAGER_INSTANCES);
  }

  /** Gives waiting calls an instance each, until this many are busy. */
  #dispatch(limit: number): void {
    this.#idle = this.#idle.filter(({ instance }) => instance.isAlive);
    while (this.#waiting.length > 0 && !this.#isStopped && (this.#idle.length > 0 || this.#busy.size < limit)) {
      const instance = this.#idle.pop()?.instance ?? this.#start();
      this.#busy.add(instance);
      this.#waiting.shift()!(instance);
    }
  }

  #tick(): void {
    this.#dispatch(this.#hasStalled ? Math.min(MAX_INSTANCES, this.#busy.size + 1) : 0);
    this.#hasStalled = this.#waiting.length > 0;
    const [oldest] = this.#idle;
    if (this.#idle.length > this.#keptWarm && oldest.since < Date.now() - IDLE_MS) oldest.instance.end();
  }
}

function isTooLarge(payload: string): boolean {
  return Buffer.byteLength(payload) > MAX_PAYLOAD_BYTES;
}

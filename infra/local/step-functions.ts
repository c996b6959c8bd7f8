import { mkdirSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { json } from 'node:stream/consumers';
import type { StateMachineDefinition } from 'aws-local-stepfunctions';
import type { Lambda } from './lambda.ts';
import { sendJson } from './listen.ts';
import { checkFields } from './resources.ts';

const MAX_STATE_BYTES = 256 * 1024;

/** The interpreter silently ignores what it does not know. */
const FIELDS: Record<string, string> = {
  Task: 'Type Next End Resource Parameters ResultPath Retry Catch TimeoutSeconds',
  Map: 'Type Next End ItemsPath ItemSelector ItemProcessor MaxConcurrency ResultPath Catch',
  Fail: 'Type',
};

interface States {
  States: Record<string, { Type: string; Resource?: string; ItemProcessor?: States & { ProcessorConfig?: object } }>;
}

type Execution = { name: string; input: string };

/** Runs a standard state machine. Each task's result is recorded, so that a restart carries on where it was. */
export class StepFunctions {
  readonly #definition: States;
  readonly #tasks: [state: string, lambda: Lambda][];
  readonly #journal: DatabaseSync;

  constructor(definition: string, folder: string, lambdaAt: (arn: string) => Lambda) {
    this.#definition = JSON.parse(definition) as States;
    checkFields('a state machine', this.#definition, 'StartAt States');
    this.#tasks = listTaskStates(this.#definition).map(([state, arn]) => [state, lambdaAt(arn)]);
    mkdirSync(folder, { recursive: true });
    this.#journal = new DatabaseSync(join(folder, 'journal.db'));
    this.#journal.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS executions (name PRIMARY KEY, input, running);
      CREATE TABLE IF NOT EXISTS results (name, task, result, PRIMARY KEY (name, task))`);
    const running = this.#journal.prepare('SELECT name, input FROM executions WHERE running').all();
    for (const execution of running as Execution[]) void this.#run(execution);
  }

  /** Answers `StartExecution`, the only call that the store makes. */
  readonly listener: RequestListener = (request, response) => {
    const refuse = (__type: string): void => sendJson(response, 400, { __type, message: __type });
    if (request.headers['x-amz-target'] !== 'AWSStepFunctions.StartExecution') return refuse('UnknownOperation');
    json(request)
      .then((body) => {
        const { name, input, stateMachineArn } = body as Execution & { stateMachineArn: string };
        const refusal = this.#start({ name, input });
        if (refusal) refuse(refusal);
        else sendJson(response, 200, { executionArn: `${stateMachineArn}:${name}`, startDate: Date.now() / 1000 });
      })
      .catch(() => refuse('InvalidExecutionInput'));
  };

  stop(): void {
    this.#journal.close();
  }

  /** Returns the name of the error, if there is one. */
  #start({ name, input }: Execution): string | undefined {
    if (!/^[\w-]{1,80}$/.test(name)) return 'InvalidName';
    if (Buffer.byteLength(input) > MAX_STATE_BYTES) return 'ValidationException';
    const known = this.#journal.prepare('SELECT * FROM executions WHERE name = ?').get(name);
    if (known) return known.running && known.input === input ? undefined : 'ExecutionAlreadyExists';
    this.#journal.prepare('INSERT INTO executions VALUES (?, ?, TRUE)').run(name, input);
    void this.#run({ name, input });
    return undefined;
  }

  async #run({ name, input }: Execution): Promise<void> {
    const { StateMachine } = await import('aws-local-stepfunctions');
    const machine = new StateMachine(this.#definition as StateMachineDefinition, {
      validationOptions: { noValidate: true },
    });
    const handlers = this.#tasks.map(([state, lambda]) => [state, (event: unknown) => this.#task(name, lambda, event)]);
    const overrides = { taskResourceLocalHandlers: Object.fromEntries(handlers) };
    // The function has logged why an execution failed.
    await machine.run(JSON.parse(input), { overrides }).result.catch(() => {});
    if (!this.#journal.isOpen) return;
    this.#journal.prepare('UPDATE executions SET running = FALSE WHERE name = ?').run(name);
    this.#journal.prepare('DELETE FROM results WHERE name = ?').run(name);
  }

  async #task(name: string, lambda: Lambda, event: unknown): Promise<unknown> {
    const task = withinLimit(event);
    const recorded = this.#journal.prepare('SELECT result FROM results WHERE name = ? AND task = ?').get(name, task);
    if (recorded) return JSON.parse(recorded.result as string);
    const result = await lambda.invoke(event).catch(({ name: errorType, message: errorMessage }: Error) => {
      // Step Functions gives Lambda's whole error document as the cause.
      throw Object.assign(new Error(JSON.stringify({ errorType, errorMessage })), { name: errorType });
    });
    this.#journal.prepare('REPLACE INTO results VALUES (?, ?, ?)').run(name, task, withinLimit(result));
    return result;
  }
}

function listTaskStates({ States }: States): [state: string, arn: string][] {
  return Object.entries(States).flatMap(([name, state]): [string, string][] => {
    checkFields(`the ${state.Type} state ${name}`, state, FIELDS[state.Type] ?? '');
    checkFields(`the Map state ${name}`, state.ItemProcessor?.ProcessorConfig ?? {}, 'Mode');
    if (state.ItemProcessor) return listTaskStates(state.ItemProcessor);
    return state.Resource ? [[name, state.Resource]] : [];
  });
}

/** On AWS, `States.ALL` neither retries nor catches this error. */
function withinLimit(state: unknown): string {
  const text = JSON.stringify(state);
  if (Buffer.byteLength(text) <= MAX_STATE_BYTES) return text;
  const error = { name: 'States.DataLimitExceeded', isRetryable: false, isCatchable: false };
  throw Object.assign(new Error('The state is over 256 KiB'), error);
}

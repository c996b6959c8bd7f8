import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SFNClient, StartExecutionCommand } from '@aws-sdk/client-sfn';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { clientConfig } from '../../infra/local/emulators.ts';
import { Lambda } from '../../infra/local/lambda.ts';
import { close, listen } from '../../infra/local/listen.ts';
import { StepFunctions } from '../../infra/local/step-functions.ts';
import { resolveTemplate } from '../../infra/local/template.ts';
import { newStore } from '../store.ts';

const folder = mkdtempSync(join(tmpdir(), 'tagprint-limits-'));
mkdirSync(join(folder, 'toy'));
writeFileSync(
  join(folder, 'toy/toy.mjs'),
  `export async function handler({ spin, length }) {
    while (spin);
    return length ? 'x'.repeat(length) : process.env;
  }`,
);
afterAll(() => rmSync(folder, { recursive: true }));

function toy(Timeout = 100) {
  const settings = { Handler: 'toy.handler', Timeout, MemorySize: 128, Role: '', Environment: { Variables: {} } };
  const lambda = new Lambda(settings, { bundles: folder, endpoints: {}, log() {} });
  onTestFinished(() => lambda.stop());
  return lambda;
}

test('a function that overruns its timeout is ended, however busy', async () => {
  await expect(toy(0.2).invoke({ spin: true })).rejects.toMatchObject({ name: 'Sandbox.Timedout' });
});

test('an event or a response over 6 MB is refused', async () => {
  const [lambda, limit] = [toy(), 6 * 2 ** 20];
  expect(await lambda.invoke({ length: limit - 2 })).toHaveLength(limit - 2);
  await expect(lambda.invoke({ length: limit })).rejects.toMatchObject({ name: 'Function.ResponseSizeTooLarge' });
  await expect(lambda.invoke('é'.repeat(limit / 2))).rejects.toMatchObject({ name: 'RequestEntityTooLargeException' });
});

test("a function inherits none of the user's environment", async () => {
  const environment = await toy().invoke({});
  expect(environment).toMatchObject({ AWS_SECRET_ACCESS_KEY: 'local', AWS_EC2_METADATA_DISABLED: 'true' });
  expect(environment).not.toHaveProperty('PATH');
});

test('a message over 1 MiB is refused', async () => {
  const { refreshQueue } = await newStore();
  const room = 2 ** 20 - JSON.stringify({ app: '', format: 1 }).length;
  await refreshQueue.send([{ app: 'x'.repeat(room) }]);
  await expect(refreshQueue.send([{ app: 'x'.repeat(room + 1) }])).rejects.toThrow(/SQS refused|longer|size/i);
});

test('a state over 256 KiB ends its execution, and is not caught', async () => {
  const task = (Resource: string, more: object) => ({ Type: 'Task', Resource, ...more });
  const States = {
    grow: task('grow', { Next: 'after', Catch: [{ ErrorEquals: ['States.ALL'], Next: 'after' }] }),
    after: task('after', { End: true }),
  };
  const reached = [];
  const lambdas = {
    grow: async ({ length }) => 'x'.repeat(length),
    after: async (state) => reached.push(state.length),
  };
  const definition = JSON.stringify({ StartAt: 'grow', States });
  const machine = new StepFunctions(definition, join(folder, 'sfn'), (name) => ({ invoke: lambdas[name] }));
  const server = createServer(machine.listener);
  onTestFinished(() => [close(server), machine.stop()]);
  const client = new SFNClient(clientConfig(await listen(server)));
  const start = (name: string, input: object) =>
    client.send(new StartExecutionCommand({ stateMachineArn: 'any', name, input: JSON.stringify(input) }));

  for (const length of [256 * 1024, 255 * 1024]) {
    await start(`of-${length}`, { length });
    // The name of an execution that has ended cannot be used again.
    const again = () => start(`of-${length}`, { length }).catch(({ name }) => name);
    await expect.poll(again, { timeout: 60_000 }).toBe('ExecutionAlreadyExists');
  }
  expect(reached).toEqual([255 * 1024]);
  await expect(start('large', { text: 'x'.repeat(256 * 1024) })).rejects.toThrow('ValidationException');
});

test.for([
  [{ Type: 'AWS::Kinesis::Stream' }, 'AWS::Kinesis::Stream'],
  [{ Type: 'AWS::SQS::Queue', Properties: { FifoQueue: true } }, 'FifoQueue of AWS::SQS::Queue'],
  [{ Type: 'AWS::SQS::Queue', Properties: { VisibilityTimeout: { 'Fn::If': ['a', 1, 2] } } }, 'Fn::If'],
])('a template with %j is refused', ([resource, named]) => {
  expect(() => resolveTemplate({ Resources: { resource }, Outputs: {} }, { api: '', sqs: '' })).toThrow(named);
});

test('a state machine with a field that would be ignored is refused', () => {
  const definition = JSON.stringify({ StartAt: 'each', States: { each: { Type: 'Map', ItemBatcher: {} } } });
  expect(() => new StepFunctions(definition, folder, toy)).toThrow('ItemBatcher');
});

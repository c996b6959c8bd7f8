// One instance of a function. Like Lambda's runtime, it takes one JSON event at a time.
import { randomUUID } from 'node:crypto';
import { enableCompileCache, flushCompileCache } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import type { Invocation, InvocationOutcome } from './instance.ts';

const bundle = workerData as string;
enableCompileCache(join(bundle, '../../compiled'));
const { handler } = (await import(pathToFileURL(bundle).href)) as {
  handler: (event: unknown, context: object) => Promise<unknown>;
};
flushCompileCache();

async function run({ payload, deadline }: Invocation): Promise<InvocationOutcome> {
  const { AWS_LAMBDA_FUNCTION_NAME: functionName, AWS_LAMBDA_FUNCTION_MEMORY_SIZE: memoryLimitInMB } = process.env;
  const context = {
    awsRequestId: randomUUID(),
    functionName,
    functionVersion: '$LATEST',
    memoryLimitInMB,
    getRemainingTimeInMillis: () => deadline - Date.now(),
  };
  try {
    return { payload: JSON.stringify((await handler(JSON.parse(payload), context)) ?? null) };
  } catch (error) {
    const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
    return { error: { name, message, stack } };
  }
}

parentPort!.on(
  'message',
  (invocation: Invocation) => void run(invocation).then((outcome) => parentPort!.postMessage(outcome)),
);

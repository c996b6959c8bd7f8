import { join, resolve } from 'node:path';
import { operatorKey } from '../infra/local/operator-key.ts';
import { startLocalStack } from '../infra/local/stack.ts';
import { printable } from './output.ts';
import { announce } from './running-stacks.ts';

export interface DevOptions {
  data: string;
  port: number;
  empty?: boolean;
  json?: boolean;
}

/** Returns once the stack is ready, and leaves it running. */
export async function dev({ port, json, ...options }: DevOptions): Promise<void> {
  // Nothing needs putting away: the stack is made to be killed at any moment.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
  const data = resolve(options.data);
  if (!json) console.error('Starting the local stack…');
  const stack = await startLocalStack({ data, port, onError: (line) => console.error(printable(line)) });
  try {
    const { url } = stack;
    const key = await operatorKey(stack, data);
    announce({ url, key, data });
    if (json) return console.log(JSON.stringify({ url, key }));
    console.log(`Tagprint is running at ${url}\n  Operator key  ${key}\n  Data          ${data}`);
    console.log(`  Logs          ${join(data, 'functions.log')}`);
  } catch (error) {
    await stack.stop();
    throw error;
  }
}

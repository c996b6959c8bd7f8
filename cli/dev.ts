import { join, resolve } from 'node:path';
import { keptKey, operatorKey } from '../infra/local/operator-key.ts';
import { startLocalStack } from '../infra/local/stack.ts';
import { createClient } from '../client/client.ts';
import { printable, printTable } from './output.ts';
import { announce } from './running-stacks.ts';
import { importSample, NEWCOMER } from './sample.ts';

export interface DevOptions {
  data: string;
  port: number;
  maxMegabytes?: number;
  empty?: boolean;
  json?: boolean;
}

/** Returns once the stack is ready, and leaves it running. */
export async function dev({ port, maxMegabytes, empty, json, ...options }: DevOptions): Promise<void> {
  // The stack may be killed at any moment without losing data, but stopping it also clears what was erased from its files.
  let stop: (() => Promise<void>) | undefined;
  let stopping: Promise<void> | undefined;
  // One Ctrl-C arrives several times, since npm and the launcher pass it on.
  const exit = (): void => void (stopping ??= Promise.resolve(stop?.()).then(() => process.exit()));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, exit);
  const data = resolve(options.data);
  if (!json) console.error('Starting the local stack…');
  const stack = await startLocalStack({ data, port, maxMegabytes, onError: (line) => console.error(printable(line)) });
  stop = () => stack.stop();
  const { url, stage } = stack;
  const key = await operatorKey(stage, data).catch(async (error: unknown) => {
    await stack.stop();
    throw error;
  });
  announce({ url, key, data, stage });

  const places = `  Data          ${data}\n  Logs          ${join(data, 'functions.log')}`;
  console.log(json ? JSON.stringify({ url, key }) : `Tagprint is running at ${url}\n  Operator key  ${key}\n${places}`);
  if (empty) return json ? undefined : showConsole(url, [key]);
  try {
    const sampleKey = await keptKey(join(data, 'sample.key'), () => createSample(url, key));
    if (json) return;
    await showSample(url, sampleKey);
    showConsole(url, [sampleKey, key]);
  } catch (error) {
    // Its app may have been changed or deleted, which is no reason to stop the stack.
    console.error(`The sample cannot be shown: ${printable((error as Error).message)}`);
  }
}

/** A browser never sends the URL's fragment. The console opens on the first key's app, and can switch to the others. */
function showConsole(url: string, keys: string[]): void {
  console.log(
    `\nOpen the console, signed in:\n\n  ${url}/#${keys.map((key) => `key=${key}`).join('&')}\n\nCtrl-C stops the stack.`,
  );
}

async function createSample(url: string, operator: string): Promise<string> {
  const { key } = await createClient({ url, key: operator }).createApp({ name: 'sample' });
  await importSample(createClient({ url, key }));
  return key;
}

async function showSample(url: string, key: string): Promise<void> {
  const client = createClient({ url, key });
  const { systems } = await client.getProfile({ user: NEWCOMER.user });
  const { items } = await client.recommend(NEWCOMER);
  const tags = systems.photos.tags.map(({ tag }) => tag).join(', ');
  console.log(`\nIn the made-up sample, ${NEWCOMER.user} has never taken a course, but has tagged photos with`);
  console.log(`${printable(tags)}. Tagprint recommends:`);
  printTable(
    ['Course', 'Why'],
    items.map(({ id, title, reasons }) => [title ?? id, reasons[0]?.text]),
  );
  console.log(`
Try it, with the key of the sample's app:

  curl ${url}/v1/recommendations -H 'x-api-key: ${key}' -H 'content-type: application/json' -d '{"system":"courses","tags":["jazz","guitar"]}'

Other tagprint commands use the default app, which is for your own data. To use the sample instead:

  export TAGPRINT_URL=${url} TAGPRINT_KEY=${key}`);
}

import { openAsBlob } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { operatorKey } from '../infra/local/operator-key.ts';
import { type LocalOptions, type LocalStack, startLocalStack } from '../infra/local/stack.ts';
import { type Client, createClient } from '../client/client.ts';
import { awaitUpload, sendFile, type UploadStatus } from '../client/upload.ts';

export interface BenchStack extends AsyncDisposable {
  stack: LocalStack;
  /** A temporary folder for the benchmark's files, which also holds the stack's data. */
  folder: string;
  /** An app whose rate limit is out of reach. */
  app: { id: string; key: string };
  client: Client;
  operator: Client;
}

/** A local stack in this process, which is removed with its data at the end of the scope. */
export async function benchStack(options: Pick<LocalOptions, 'through' | 'maxMegabytes'> = {}): Promise<BenchStack> {
  await using cleanUp = new AsyncDisposableStack();
  const { path: folder } = cleanUp.use(await mkdtempDisposable(join(tmpdir(), 'tagprint-bench-')));
  const data = join(folder, 'data');
  const stack = await startLocalStack({ data, port: 0, ...options, onError: console.error });
  cleanUp.defer(() => stack.stop());
  const operator = createClient({ url: stack.url, key: await operatorKey(stack.stage, data) });
  const app = await operator.createApp({ name: 'bench', rate: 1_000_000 });
  const client = createClient({ url: stack.url, key: app.key });
  const started = cleanUp.move();
  return { stack, folder, app, client, operator, [Symbol.asyncDispose]: () => started.disposeAsync() };
}

/** Imports files one after another, and returns once the last is stored. Its build has then been asked for. */
export async function storeFiles(client: Client, [path, ...rest]: string[]): Promise<UploadStatus> {
  const { id } = await sendFile(client, await openAsBlob(path), { more: rest.length > 0 });
  const status = await awaitUpload(client, id, { until: 'stored' });
  if (status.error) throw new Error(status.error);
  return rest.length ? storeFiles(client, rest) : status;
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { createClient } from '../client/client.ts';
import { randomId } from '../shared/store/id.ts';
import { runCli } from './cli.ts';
import { control } from './harness/forked-stack.ts';
import { storeAt } from './store.ts';

const running = inject('stack');
const { url, key: operatorKey, endpoints, outputs, data } = running;

/** The stack that the tests in `test/e2e` share. `store` reaches its table, bucket and queues directly. */
export const stack = {
  url,
  operatorKey,
  operator: createClient({ url, key: operatorKey }),
  store: storeAt(endpoints, outputs),
  endpoints,
  outputs,
  log: join(data, 'functions.log'),
  /** Runs the hourly sweep now. */
  sweep: () => control(running, 'invoke', 'sweep'),
};

/** An app of its own for a test, with an admin key, and a folder in which its commands run. */
export async function newApp() {
  const { id, key, keyId } = await stack.operator.createApp({ name: `test-${randomId()}` });
  const folder = join(data, 'tests', id);
  mkdirSync(folder, { recursive: true });
  const run = (...args: string[]) => runCli(args, { cwd: folder, env: { TAGPRINT_URL: url, TAGPRINT_KEY: key } });
  return {
    id,
    url,
    key,
    keyId,
    folder,
    client: createClient({ url, key }),
    /** Gives the exit code and both outputs. */
    run,
    /** Gives standard output, and throws if the command fails. */
    async cli(...args: string[]): Promise<string> {
      const { code, stdout, stderr } = await run(...args);
      if (code !== 0) throw new Error(`tagprint ${args.join(' ')} exited with ${code}: ${stderr}`);
      return stdout;
    },
    /** Writes a file into the app's folder, and gives its path. */
    file(name: string, content: string | Uint8Array): string {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
    request(method: string, path: string, body?: unknown, as = key): Promise<Response> {
      const headers = { 'x-api-key': as, 'content-type': 'application/json' };
      return fetch(url + path, { method, headers, body: JSON.stringify(body) });
    },
  };
}

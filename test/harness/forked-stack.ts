import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AllEndpoints } from '../../infra/local/stack.ts';
import type { Outputs } from '../../infra/names.ts';
import { type Intercept, startProxy } from './proxy.ts';

export interface Running {
  url: string;
  key: string;
  data: string;
  /** The services themselves, not the proxy. */
  endpoints: AllEndpoints;
  outputs: Outputs;
  control: string;
}

/** A stack on a scratch folder, every SDK call of which goes through `intercept`. */
export async function forkStack(intercept: Intercept, { quiet = false } = {}) {
  const data = mkdtempSync(join(tmpdir(), 'tagprint-'));
  const proxy = await startProxy(intercept);
  let server: ChildProcess;
  let exited: Promise<unknown>;

  async function start(): Promise<Running> {
    const stdio = ['ignore', 'ignore', quiet ? 'ignore' : 'inherit', 'ipc'] as const;
    server = fork(join(import.meta.dirname, 'serve.ts'), [data], { execArgv: [], stdio: [...stdio] });
    exited = once(server, 'exit');
    const failed = exited.then(() => Promise.reject(new Error('The local stack did not start')));
    const next = async () => (await Promise.race([once(server, 'message'), failed]))[0];
    server.send(proxy.leadTo(await next()));
    return next();
  }

  async function kill(): Promise<void> {
    server.kill('SIGKILL');
    await exited;
  }

  const stack = {
    running: await start(),
    /** The table's TTL and the bucket's lifecycle rules, each as of a time in epoch milliseconds. */
    expire: {
      items: (time: number) => control(stack.running, 'items', time),
      objects: (time: number) => control(stack.running, 'objects', time),
    },
    async killAndRestart(): Promise<void> {
      await kill();
      stack.running = await start();
    },
    async stop(): Promise<void> {
      await kill();
      proxy.stop();
      rmSync(data, { recursive: true, force: true });
    },
  };
  return stack;
}

export async function control(
  running: Running,
  action: 'invoke' | 'crash' | 'items' | 'objects',
  argument: string | number,
): Promise<void> {
  const response = await fetch(`${running.control}/${action}/${argument}`);
  if (!response.ok) throw new Error(await response.text());
}

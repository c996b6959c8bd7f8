import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import type { AllEndpoints } from '../../infra/local/stack.ts';
import type { Outputs } from '../../infra/names.ts';

declare module 'vitest' {
  interface ProvidedContext {
    stack: { url: string; key: string; endpoints: AllEndpoints; outputs: Outputs; data: string };
  }
}

export default async function setup(project: TestProject) {
  const data = mkdtempSync(join(tmpdir(), 'tagprint-e2e-'));
  const server = fork(join(import.meta.dirname, 'serve.ts'), [data], { execArgv: [] });
  const exited = once(server, 'exit');
  const [stack] = await Promise.race([once(server, 'message'), exited]);
  if (!stack?.url) throw new Error('The local stack did not start');
  project.provide('stack', stack);
  return async () => {
    server.kill();
    await exited;
    rmSync(data, { recursive: true, force: true });
  };
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { CACHE } from '../../infra/folders.ts';
import { forkStack, type Running } from './forked-stack.ts';
import { recorder } from './rights.ts';

declare module 'vitest' {
  interface ProvidedContext {
    stack: Running;
  }
}

/** Starts the stack that the end-to-end tests share. The run fails if a function made a call that its role forbids. */
export default async function setup(project: TestProject) {
  const calls = recorder();
  const stack = await forkStack(async (call, forward) => {
    const answer = await forward();
    calls.record(call, answer.status);
    return answer;
  });
  project.provide('stack', stack.running);

  return async () => {
    await stack.stop();
    writeFileSync(join(CACHE, 'calls.txt'), calls.lines().join('\n'));
    for (const { caller, action, resource, partition = '' } of await calls.refused()) {
      console.error(`The role of the ${caller} function does not allow ${action} on ${resource} ${partition}`);
      console.error('Its rights are listed in infra/rights.ts');
      process.exitCode = 1;
    }
  };
}

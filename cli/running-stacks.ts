import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Stage } from '../infra/deployment.ts';
import { CACHE } from '../infra/folders.ts';

export const DEFAULT_DATA = '.tagprint';

const FOLDER = join(CACHE, 'running');

export interface RunningStack {
  url: string;
  key: string;
  data: string;
  stage: Stage;
}

/** Lets other commands find this process's stack, until it ends. */
export function announce(stack: RunningStack): void {
  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  const path = join(FOLDER, `${process.pid}.json`);
  writeFileSync(`${path}.new`, JSON.stringify(stack));
  renameSync(`${path}.new`, path);
  process.once('exit', () => rmSync(path, { force: true }));
}

/** The stack on this folder's default data, or else the only one that is running. */
export function findRunningStack(): RunningStack {
  const stacks = (existsSync(FOLDER) ? readdirSync(FOLDER) : []).flatMap(readIfRunning);
  const stack = stacks.length === 1 ? stacks[0] : stacks.find(({ data }) => data === resolve(DEFAULT_DATA));
  if (stack) return stack;
  const urls = stacks.map(({ url }) => url).join(', ');
  if (urls) throw new Error(`Several local stacks are running (${urls}). Set TAGPRINT_URL and TAGPRINT_KEY to choose`);
  throw new Error('No local stack is running. Start one with `tagprint dev`, or set TAGPRINT_URL and TAGPRINT_KEY');
}

function readIfRunning(name: string): RunningStack[] {
  if (!name.endsWith('.json')) return [];
  try {
    process.kill(Number.parseInt(name), 0);
    return [JSON.parse(readFileSync(join(FOLDER, name), 'utf8')) as RunningStack];
  } catch {
    rmSync(join(FOLDER, name), { force: true });
    return [];
  }
}

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../infra/folders.ts';

export const BIN = join(ROOT, 'bin/tagprint.js');

export interface Run {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs the command line, and reports a failure rather than throwing. */
export function runCli(args: string[], { env = {}, cwd }: { env?: object; cwd?: string } = {}): Promise<Run> {
  const options = { cwd, env: { PATH: process.env.PATH, ...env }, maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}

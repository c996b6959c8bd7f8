import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOperatorKey, type Stage } from '../deployment.ts';

export function operatorKey(stage: Stage, folder: string): Promise<string> {
  return keptKey(join(folder, 'operator.key'), async () => (await createOperatorKey(stage)).key);
}

/** The table holds only a key's hash, so a key that is to be shown again is kept in a file. */
export async function keptKey(path: string, create: () => Promise<string>): Promise<string> {
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, await create(), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  }
  return readFileSync(path, 'utf8').trim();
}

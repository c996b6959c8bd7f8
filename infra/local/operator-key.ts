import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bootstrapOperator } from '../../shared/store/keys.ts';
import { Table } from '../../shared/store/table.ts';
import { clientConfig } from './emulators.ts';
import type { LocalStack } from './stack.ts';

export function operatorKey({ deployment, endpoints }: LocalStack, folder: string): Promise<string> {
  const table = new Table(deployment.outputs.Table, clientConfig(endpoints.dynamodb));
  return keptKey(join(folder, 'operator.key'), async () => (await bootstrapOperator({ table })).key);
}

/** The table holds only a key's hash, so a key that is to be shown again is kept in a file. */
export async function keptKey(path: string, create: () => Promise<string>): Promise<string> {
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, await create(), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  }
  return readFileSync(path, 'utf8').trim();
}

import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../infra/folders.ts';
import type { Client } from '../client/client.ts';
import { awaitUpload, sendFile } from '../client/upload.ts';

/** Known only in `photos`, by pictures of the night sky. */
export const NEWCOMER = { system: 'courses', user: 'newcomer-1', limit: 3 };

/** Returns once the made-up data in `sample/` is served. */
export async function importSample(client: Client): Promise<void> {
  for (const [name, more] of Object.entries({ 'courses.csv': true, 'activity.csv': false })) {
    const { id } = await sendFile(client, await openAsBlob(join(ROOT, 'sample', name)), { name, more });
    const { state, error } = await awaitUpload(client, id, { until: more ? 'stored' : 'served' });
    if (state === 'failed') throw new Error(`The sample's ${name} was not imported: ${error}`);
  }
}

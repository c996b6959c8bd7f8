import type { AppRecord } from '../../store/apps.ts';
import type { Store } from '../../store/store.ts';
import { advanceUpload, readUpload } from '../../store/uploads.ts';
import { readBlock } from '../metering/cap.ts';
import { type Arrival, resolveImportRequest } from './arrival.ts';

/** Fails an upload of an app that is suspended or at its cap. An import that has begun runs to its end. */
export async function refuseIfBlocked(store: Store, app: AppRecord, arrival: Arrival): Promise<void> {
  const block = await readBlock(store, app);
  const request = block && (await resolveImportRequest(store, app, arrival));
  if (!request || (await readUpload(store, app, request.id))?.state !== 'waiting') return;
  const error = `${block.message}, so nothing was imported. Send the file again later.`;
  await advanceUpload(store, app, request.id, { state: 'failed', error });
}

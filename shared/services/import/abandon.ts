import type { App } from '../../store/app.ts';
import { personKey } from '../../store/people/keys.ts';
import type { Store } from '../../store/store.ts';
import {
  advanceUpload,
  closeImportRequest,
  ERASED,
  type ImportRequest,
  listImportRequests,
  presignedPrefix,
} from '../../store/uploads.ts';

/** Leaves a weekend to redrive a failing import, and bounds how long a raw file outlives an erasure. */
const UNFINISHED_MS = 3 * 86_400_000;

/** For an erasure: drops the own uploads that have not ended of the people with these keys, or those to one system. */
export function cancelUploads(store: Store, app: App, people: readonly string[], system?: string): Promise<void> {
  const isTheirs = ({ options }: ImportRequest): boolean =>
    options.user !== undefined &&
    people.includes(personKey(app, options.user)) &&
    (!system || options.system === system);
  return abandon(store, app, isTheirs, ERASED);
}

/** For the sweep: drops what never arrived or never imported. */
export async function expireUploads(store: Store, app: App, now = Date.now()): Promise<void> {
  const error = 'The file did not arrive, or could not be imported, within three days.';
  await abandon(store, app, ({ accepted }) => accepted < now - UNFINISHED_MS, error);
  await store.bucket.deleteUnder(`uploads/${app.id}/`, ({ modified }) => modified < now - UNFINISHED_MS);
}

async function abandon(
  store: Store,
  app: App,
  isAbandoned: (request: ImportRequest) => boolean,
  error: string,
): Promise<void> {
  const requests = await listImportRequests(store, app);
  for (const { id, key } of requests.filter(isAbandoned)) {
    await advanceUpload(store, app, id, { state: 'failed', error });
    // Under any other key, a newer file may lie by now.
    if (key.startsWith(presignedPrefix(app))) await store.bucket.delete([key]);
    await closeImportRequest(store, app, id);
  }
}

import { recordType } from '../../core/record-type.ts';
import type { App } from '../app.ts';
import type { Store } from '../store.ts';
import { blankUpload, readUpload, type Upload, uploadExpiry } from '../uploads.ts';
import { itemKey, parseItemName, personKey } from './keys.ts';

// The names of files and columns in a person's own upload are theirs. An item under their key leads an erasure to its record.

const OWN_UPLOAD = recordType<{ system?: string; expires: number }>("mark of a person's own upload");

export async function markOwnUpload(
  { table }: Store,
  app: App,
  { user, system }: { user: string; system?: string },
  { id, accepted }: Upload,
): Promise<void> {
  const key = itemKey(app, personKey(app, user), 'upload', id);
  await table.put(OWN_UPLOAD, { ...key, system, expires: uploadExpiry(accepted) });
}

/** Blanks the records of a person's own uploads that an erasure reaches. One that named no system may hold any. */
export async function blankOwnUploads(
  store: Store,
  app: App,
  key: string,
  { time, system }: { time: number; system?: string },
): Promise<void> {
  const { pk, sk } = itemKey(app, key, 'upload');
  for (const mark of await store.table.list(OWN_UPLOAD, pk, { prefix: sk })) {
    if (system && (mark.system ?? system) !== system) continue;
    const upload = await readUpload(store, app, parseItemName(mark));
    if (upload && upload.accepted <= time && (await blankUpload(store, app, upload))) await store.table.delete(mark);
  }
}

import type { ReadOptions } from '../contract/import-options.ts';
import { recordType, renameFields } from '../core/record-type.ts';
import { emptyReport } from '../importers/report.ts';
import type { ImportReport } from '../contract/import-report.ts';
import type { App } from './app.ts';
import { assign, type Key } from './aws/item.ts';
import { nextSequence } from './sequence.ts';
import type { Store } from './store.ts';

// An upload is two items. Its import request may name a person, and goes with the raw file as soon as the import ends. Its
// record stays for a month, and holds nothing of a file but counts and the names of its files and columns.

export interface ImportRequest {
  id: string;
  /** The object in the bucket. */
  key: string;
  accepted: number;
  sequence: number;
  options: ReadOptions;
  /** The API key that is billed. */
  keyId?: string;
  /** Whether it may hold links, merges and systems, as only an admin's calls may. */
  admin: boolean;
  /** More files follow, and one build is to serve them all. */
  more?: boolean;
}

/** DynamoDB takes neither every number nor every key that options may hold. */
type StoredRequest = Omit<ImportRequest, 'options'> & { options: string };

const parseRequest = (request: StoredRequest): ImportRequest => ({
  ...request,
  options: JSON.parse(request.options) as ReadOptions,
});

export interface Upload {
  id: string;
  name?: string;
  accepted: number;
  state: 'waiting' | 'importing' | 'stored' | 'failed';
  /** The share of the file's bytes that has been read. */
  progress: number;
  /** How many of the file's entries are stored and in `report`. An interrupted import carries on from there. */
  position: number;
  report: ImportReport;
  /** The build that serves it. An upload that is stored without one needs none. */
  buildVersion?: number;
  error?: string;
}

const IMPORT_REQUEST = recordType<StoredRequest>('import request', [renameFields({ stamp: 'sequence' })]);
const UPLOAD = recordType<Upload & { expires: number }>('upload', [renameFields({ ticket: 'buildVersion' })]);

const KEPT_MS = 30 * 86_400_000;
const IS_NEW = { if: 'attribute_not_exists(#pk)' };

const recordKey = (app: App, id: string): Key => ({ pk: `${app.id}#uploads`, sk: id });
const requestKey = (app: App, id: string): Key => ({ pk: `${app.id}#orders`, sk: id });

export const uploadsPartitions = (app: App): string[] => [recordKey(app, '').pk, requestKey(app, '').pk];

export const uploadExpiry = (accepted: number): number => Math.ceil((accepted + KEPT_MS) / 1000);

/** Ids sort by time. */
export const uploadId = (time: number, unique: string): string => `${time.toString(36)}-${unique}`;

/** Where the files of `POST /v1/uploads` go. One that lies here without an import request is never imported. */
export const presignedPrefix = (app: App): string => `uploads/${app.id}/.presigned/`;

/** Takes the upload's sequence. Accepting the same id again changes nothing. */
export async function acceptUpload(
  store: Store,
  app: App,
  request: Omit<ImportRequest, 'sequence'>,
  name?: string,
): Promise<Upload> {
  const { id, accepted } = request;
  const stored: StoredRequest = {
    ...request,
    options: JSON.stringify(request.options),
    sequence: await nextSequence(store, app),
  };
  await store.table.put(IMPORT_REQUEST, { ...stored, ...requestKey(app, id) }, IS_NEW);
  const upload: Upload = { id, name, accepted, state: 'waiting', progress: 0, position: 0, report: emptyReport() };
  await store.table.put(UPLOAD, { ...upload, ...recordKey(app, id), expires: uploadExpiry(accepted) }, IS_NEW);
  return upload;
}

export async function readImportRequest({ table }: Store, app: App, id: string): Promise<ImportRequest | undefined> {
  const request = await table.get(IMPORT_REQUEST, requestKey(app, id));
  return request && parseRequest(request);
}

/** Those of the uploads that have not ended. */
export async function listImportRequests({ table }: Store, app: App): Promise<ImportRequest[]> {
  return (await table.list(IMPORT_REQUEST, requestKey(app, '').pk)).map(parseRequest);
}

export function readUpload({ table }: Store, app: App, id: string): Promise<Upload | undefined> {
  return table.get(UPLOAD, recordKey(app, id));
}

/** The latest first, from the one before `before`. */
export async function* listUploads(
  { table }: Store,
  app: App,
  pageSize: number,
  before?: string,
): AsyncGenerator<Upload> {
  const uploads = table.query(UPLOAD, recordKey(app, '').pk, { to: before, descending: true, pageSize });
  for await (const upload of uploads) if (upload.id !== before) yield upload;
}

/** Undefined when the upload has ended, or another delivery has got beyond the position. */
export function advanceUpload(
  { table }: Store,
  app: App,
  id: string,
  change: Partial<Upload>,
): Promise<Upload | undefined> {
  return table.update(UPLOAD, recordKey(app, id), {
    set: assign(change).set,
    if: `#state IN (:waiting, :importing)${change.position ? ' AND #position <= :position' : ''}`,
    values: { ...change, waiting: 'waiting', importing: 'importing' },
  });
}

export const ERASED = 'The user was erased.';

/** Leaves only the counts in a record. False if the upload had not ended when it was read. */
export async function blankUpload({ table }: Store, app: App, { id, state, report, error }: Upload): Promise<boolean> {
  if (state === 'waiting' || state === 'importing') return false;
  const change = assign({ report: { ...report, rejected: [], notes: [], read: [] }, error: error && ERASED });
  await table.update(UPLOAD, recordKey(app, id), { ...change, if: 'attribute_exists(#pk)' });
  return true;
}

export async function closeImportRequest({ table }: Store, app: App, id: string): Promise<void> {
  await table.delete(requestKey(app, id));
}

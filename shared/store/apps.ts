import { randomBytes } from 'node:crypto';
import { Problem } from '../core/problem.ts';
import { recordType } from '../core/record-type.ts';
import { recordAccess, recordDeletedApp } from './access-ledger.ts';
import type { App } from './app.ts';
import { assign, type Key } from './aws/item.ts';
import { randomId } from './id.ts';
import { nextSequence } from './sequence.ts';
import type { Store } from './store.ts';

/** The operator's own app. */
export const DEFAULT_APP = 'default';

export interface AppSettings {
  name: string;
  /** The most that it may spend in a UTC month, in millionths of the currency. */
  cap: number | null;
  /** Calls a second, if the operator has set them: see `allowedRate`. */
  rate?: number;
  /** Jobs at a time, beside its build. */
  jobs: number;
  suspended: boolean;
}

export interface AppRecord extends App, AppSettings {
  created: number;
  /** The sequence of the last change to `suspended`, if there has been one. */
  suspension?: number;
  /** When it was deleted. The record stays, without its secret, so that its last bill can be made. */
  deleted?: number;
}

const APP = recordType<AppRecord>('app');

const DEFAULTS = { cap: null, jobs: 2, suspended: false };
const APPS = 'apps';
const LIVE = 'attribute_exists(#pk) AND attribute_not_exists(#deleted)';

const appKey = (id: string): Key => ({ pk: APPS, sk: id });

export function noSuchApp(field: string): Problem {
  return new Problem(404, 'There is no such app', { field });
}

/** Finds deleted apps too. */
export function readAppRecord({ table }: Pick<Store, 'table'>, id: string): Promise<AppRecord | undefined> {
  return table.get(APP, appKey(id));
}

/** Undefined for an unknown or deleted app, whose messages should be dropped. */
export async function loadApp(store: Pick<Store, 'table'>, id: string): Promise<AppRecord | undefined> {
  const app = /^[a-z\d-]{1,64}$/.test(id) ? await readAppRecord(store, id) : undefined;
  return app?.deleted ? undefined : app;
}

/** By id, with the deleted ones. */
export function listAppRecords({ table }: Pick<Store, 'table'>): Promise<AppRecord[]> {
  return table.list(APP, APPS);
}

export async function listApps(store: Pick<Store, 'table'>): Promise<AppRecord[]> {
  return (await listAppRecords(store)).filter((app) => !app.deleted);
}

/** An app that already has the id is left as it is, and returned. */
export async function createApp(
  store: Pick<Store, 'table'>,
  settings: Pick<AppSettings, 'name'> & Partial<AppSettings>,
  id = randomId(),
): Promise<AppRecord> {
  const app = { ...DEFAULTS, ...settings, id, secret: randomBytes(32).toString('base64url'), created: Date.now() };
  const isNew = await store.table.put(APP, { ...appKey(id), ...app }, { if: 'attribute_not_exists(#pk)' });
  return isNew ? app : (await readAppRecord(store, id))!;
}

export async function updateApp(store: Store, id: string, settings: Partial<AppSettings>): Promise<AppRecord> {
  const { suspended, ...others } = settings;
  const app = await store.table.update(APP, appKey(id), { ...assign(others), if: LIVE });
  if (!app) throw noSuchApp('id');
  if (suspended === undefined) return app;
  const change = { type: 'suspension' as const, suspended, sequence: await nextSequence(store, app) };
  await recordAccess(store, app, [change], () => setSuspended(store, app, change));
  return { ...app, suspended };
}

/** Does nothing after a later change. */
export async function setSuspended(
  { table }: Store,
  app: App,
  { suspended, sequence }: { suspended: boolean; sequence: number },
): Promise<void> {
  await table.update(APP, appKey(app.id), {
    ...assign({ suspended, suspension: sequence }),
    if: `${LIVE} AND (attribute_not_exists(#suspension) OR #suspension < :suspension)`,
  });
}

/** Its keys stop working, and its workers stop. `purgeApp` removes the data. */
export async function markDeleted(store: Store, id: string): Promise<AppRecord> {
  if (!(await readAppRecord(store, id))) throw noSuchApp('id');
  await recordDeletedApp(store, id);
  const app = await store.table.update(APP, appKey(id), {
    set: ['#deleted = if_not_exists(#deleted, :now)', '#secret = :none'],
    values: { now: Date.now(), none: '' },
  });
  return app!;
}

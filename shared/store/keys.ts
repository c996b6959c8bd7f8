import { hash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Scope } from '../contract/route.ts';
import { recordType } from '../core/record-type.ts';
import { recordAccess } from './access-ledger.ts';
import type { App } from './app.ts';
import { type AppRecord, createApp, DEFAULT_APP, loadApp } from './apps.ts';
import type { Key } from './aws/item.ts';
import { randomId } from './id.ts';
import type { Store } from './store.ts';

export interface ApiKey {
  id: string;
  name?: string;
  scopes: Scope[];
  created: number;
  /** When it stops working, in seconds, which is also when the table may drop it. */
  expires?: number;
}

export type Grant = Pick<ApiKey, 'scopes' | 'name'>;

export interface Caller {
  app: AppRecord;
  key: ApiKey;
}

/** The only time that the secret exists on this side. */
export interface NewKey {
  id: string;
  key: string;
}

/** 192 random bits need no salt and no slow hash. */
type StoredKey = ApiKey & { digest: string };

const API_KEY = recordType<StoredKey>('API key');

/** A key names its app and its id, so that both items are read at once. */
const KEY = /^tp_([a-z\d-]{1,64})_([\da-f]{20})_[\da-f]{48}$/;

export const keysPartition = (app: Pick<App, 'id'>): string => `${app.id}#keys`;

const itemKey = (app: Pick<App, 'id'>, id: string): Key => ({ pk: keysPartition(app), sk: id });

export function isLive({ expires }: ApiKey): boolean {
  return expires === undefined || Date.now() < expires * 1000;
}

export async function createKey({ table }: Pick<Store, 'table'>, app: App, { scopes, name }: Grant): Promise<NewKey> {
  const id = randomId();
  const key = `tp_${app.id}_${id}_${randomBytes(24).toString('hex')}`;
  await table.put(API_KEY, { ...itemKey(app, id), id, name, scopes, created: Date.now(), digest: hash('sha256', key) });
  return { id, key };
}

/** Makes the default app if need be, and one more operator key. */
export async function bootstrapOperator(store: Pick<Store, 'table'>): Promise<NewKey> {
  const app = await createApp(store, { name: DEFAULT_APP }, DEFAULT_APP);
  return createKey(store, app, { scopes: ['operator'] });
}

/** Whose key this is, if anybody's. Whether it has expired is for the time of use: see `isLive`. */
export async function findCaller(store: Store, secret: string): Promise<Caller | undefined> {
  const [, appId, id] = KEY.exec(secret) ?? [];
  if (!id) return undefined;
  const [app, key] = await Promise.all([loadApp(store, appId), store.table.get(API_KEY, itemKey({ id: appId }, id))]);
  if (!app || !key) return undefined;
  return timingSafeEqual(Buffer.from(key.digest, 'hex'), hash('sha256', secret, 'buffer')) ? { app, key } : undefined;
}

/** By id. */
export async function listKeys({ table }: Store, app: App): Promise<ApiKey[]> {
  return (await table.list(API_KEY, keysPartition(app))).filter(isLive);
}

export function revokeKey(store: Store, app: App, id: string): Promise<void> {
  return recordAccess(store, app, [{ type: 'revocation', key: id }], () => deleteKey(store, app, id));
}

export function expireKey(store: Store, app: App, id: string, seconds: number): Promise<void> {
  const expires = Math.floor(Date.now() / 1000) + seconds;
  return recordAccess(store, app, [{ type: 'expiry', key: id, expires }], () => setExpiry(store, app, id, expires));
}

export async function deleteKey({ table }: Store, app: App, id: string): Promise<void> {
  await table.delete(itemKey(app, id));
}

/** Never lengthens a key's life. */
export async function setExpiry({ table }: Store, app: App, id: string, expires: number): Promise<void> {
  await table.update(API_KEY, itemKey(app, id), {
    set: ['#expires = :expires'],
    values: { expires },
    if: 'attribute_exists(#pk) AND (attribute_not_exists(#expires) OR #expires > :expires)',
  });
}

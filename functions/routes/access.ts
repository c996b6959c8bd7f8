import type { Output } from '../../client/client.ts';
import type { accessRoutes } from '../../shared/contract/routes/access.ts';
import { deployedPrices } from '../../shared/services/metering/billing.ts';
import { resolvePeriod } from '../../shared/services/metering/period.ts';
import { buildStatement } from '../../shared/services/metering/statement.ts';
import { Problem } from '../../shared/core/problem.ts';
import * as apps from '../../shared/store/apps.ts';
import * as keys from '../../shared/store/keys.ts';
import { addKey } from '../../shared/services/access/key-limit.ts';
import { sweepBuilds } from '../../shared/services/builds/schedule.ts';
import { isBlocked } from '../../shared/services/metering/cap.ts';
import { purgeApp } from '../../shared/services/erasure/purge.ts';
import { allowedRate } from '../../shared/services/access/rate.ts';
import { readTallies } from '../../shared/store/usage.ts';
import type { Context, Handlers } from './context.ts';

const PURGE_MS = 15_000;

export const accessHandlers: Handlers<typeof accessRoutes> = {
  getCaller: async (_input, { app, key }) => ({ app: appInfo(app), key: keyInfo(key) }),

  async listKeys({ app, ...page }, context) {
    const { items, next } = paginate(await keysInReach(await chosenApp(app, context), context), page);
    return { keys: items.map(keyInfo), next };
  },

  async createKey({ app, scopes, name }, context) {
    return addKey(context.store, await chosenApp(app, context), { scopes: [...new Set(scopes)], name });
  },

  async rotateKey({ app: appId, id, graceSeconds }, context) {
    const app = await chosenApp(appId, context);
    const successor = await addKey(context.store, app, await chosenKey(app, id, context));
    await keys.expireKey(context.store, app, id, graceSeconds);
    return successor;
  },

  async revokeKey({ app: appId, id }, context) {
    const app = await chosenApp(appId, context);
    await chosenKey(app, id, context);
    await keys.revokeKey(context.store, app, id);
    return { id };
  },

  async getUsage({ app: appId, ...period }, context) {
    const app = await chosenApp(appId, context, apps.readAppRecord);
    const { from, to } = resolvePeriod(period, app.created);
    const statement = buildStatement(await readTallies(context.store, app, from, to));
    return { app: app.id, from, to, ...statement, currency: deployedPrices().currency, cap: app.cap };
  },

  async listApps({ include, ...page }, { store }) {
    const { items, next } = paginate(await (include ? apps.listAppRecords(store) : apps.listApps(store)), page);
    return { apps: items.map(appInfo), next };
  },

  async createApp(settings, { store }) {
    const app = await apps.createApp(store, settings);
    const { id: keyId, key } = await keys.createKey(store, app, { scopes: ['admin'] });
    return { ...appInfo(app), keyId, key };
  },

  async updateApp({ id, ...settings }, { store }) {
    if (settings.suspended) spareDefault(id);
    const before = await apps.loadApp(store, id);
    const app = await apps.updateApp(store, id, settings);
    // Builds were put off while it was blocked.
    if (before && (await isBlocked(store, before))) await sweepBuilds(store, app);
    return appInfo(app);
  },

  async deleteApp({ id }, { store }) {
    spareDefault(id);
    const isGone = await purgeApp(store, await apps.markDeleted(store, id), Date.now() + PURGE_MS);
    return { id, state: isGone ? 'deleted' : 'deleting' };
  },
};

async function chosenApp(id: string | undefined, context: Context, load = apps.loadApp): Promise<apps.AppRecord> {
  if (id === undefined || id === context.app.id) return context.app;
  if (!context.may('operator')) throw new Problem(403, 'Only an operator may name another app', { field: 'app' });
  const app = await load(context.store, id);
  if (!app) throw apps.noSuchApp('app');
  return app;
}

/** An admin of the default app must not see, revoke or rotate an operator's key. */
async function keysInReach(app: apps.AppRecord, { store, may }: Context): Promise<keys.ApiKey[]> {
  return (await keys.listKeys(store, app)).filter(({ scopes }) => scopes.every(may));
}

async function chosenKey(app: apps.AppRecord, id: string, context: Context): Promise<keys.ApiKey> {
  const key = (await keysInReach(app, context)).find((candidate) => candidate.id === id);
  if (!key) throw new Problem(404, 'There is no such key', { field: 'id' });
  return key;
}

function spareDefault(id: string): void {
  if (id !== apps.DEFAULT_APP) return;
  throw new Problem(409, "The default app holds the operator's keys, and cannot be suspended or deleted", {
    field: 'id',
  });
}

/** `all` is in order of id, and the cursor is the last id shown. */
function paginate<T extends { id: string }>(
  all: T[],
  { limit, cursor = '' }: { limit: number; cursor?: string },
): { items: T[]; next?: string } {
  const rest = all.filter(({ id }) => id > cursor);
  return { items: rest.slice(0, limit), next: rest.length > limit ? rest[limit - 1].id : undefined };
}

const iso = (time: number): string => new Date(time).toISOString();

function keyInfo({ id, name, scopes, created, expires }: keys.ApiKey): Output<'listKeys'>['keys'][number] {
  return { id, name, scopes, created: iso(created), expires: expires ? iso(expires * 1000) : undefined };
}

function appInfo(app: apps.AppRecord): Output<'updateApp'> {
  const { id, name, cap, jobs, suspended, created, deleted } = app;
  const rate = allowedRate(app);
  return { id, name, cap, rate, jobs, suspended, created: iso(created), deleted: deleted ? iso(deleted) : undefined };
}

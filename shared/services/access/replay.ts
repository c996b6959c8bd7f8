import pMap from 'p-map';
import { chunks } from '../../core/chunks.ts';
import {
  type AccessChange,
  listDeletedApps,
  listUnapplied,
  markApplied,
  readCheckpoint,
  readEntry,
  recordAccess,
  recordDeletedApp,
  type Visibility,
  writeCheckpoint,
} from '../../store/access-ledger.ts';
import type { App } from '../../store/app.ts';
import { listAppRecords, loadApp, markDeleted, setSuspended } from '../../store/apps.ts';
import { writeResources } from '../../store/catalogue.ts';
import { deleteKey, listKeys, setExpiry } from '../../store/keys.ts';
import { nextSequence, raiseSequence } from '../../store/sequence.ts';
import type { Store } from '../../store/store.ts';
import { listStoredSystems, setDropped, setPrivacy } from '../../store/systems.ts';
import { requestBuild } from '../builds/schedule.ts';
import { readWithheld, resourceKey } from '../catalogue/visibility.ts';
import { repeatUnlink } from '../identity/unlink.ts';

/** A sweep that runs out of time carries on after the last whole page. */
const PAGE = 5000;
const CONCURRENCY = { concurrency: 16 };

type ResourcesChange = Extract<AccessChange, { type: 'resources' }>;

/** Deletes the apps that a restored table has brought back, and records those that were deleted without a record. */
export async function sweepDeletedApps(store: Store): Promise<void> {
  const recorded = new Set(await listDeletedApps(store));
  for (const { id, deleted } of await listAppRecords(store)) {
    if (recorded.has(id) && !deleted) await markDeleted(store, id);
    if (deleted && !recorded.has(id)) await recordDeletedApp(store, id);
  }
}

/** Repeats the changes of access that a restored table has forgotten, and finishes interrupted ones. */
export async function sweepAccess(store: Store, app: App): Promise<void> {
  const listedAt = Date.now();
  const checkpoint = await readCheckpoint(store, app);
  for (const ids of chunks(await listUnapplied(store, app, checkpoint), PAGE)) {
    const changes = (await pMap(ids, (id) => readEntry(store, app, id), CONCURRENCY)).flat();
    await replay(store, app, changes);
    await markApplied(store, app, ids);
  }
  if (!checkpoint) await recordAccess(store, app, await describeAccess(store, app));
  await writeCheckpoint(store, app, listedAt);
}

async function replay(store: Store, app: App, changes: readonly AccessChange[]): Promise<void> {
  // Whatever is done from now on must come after these.
  const latest = changes.reduce((most, change) => Math.max(most, 'sequence' in change ? change.sequence : 0), 0);
  await raiseSequence(store, app, latest);
  await pMap(changes, (change) => apply(store, app, change), CONCURRENCY);
  await showAgain(
    store,
    app,
    changes.filter((change) => change.type === 'resources'),
  );
  if (changes.some((change) => 'system' in change || 'resources' in change)) await requestBuild(store, app);
}

/** All but the showing of resources. */
async function apply(store: Store, app: App, change: AccessChange): Promise<void> {
  switch (change.type) {
    case 'revocation':
      return deleteKey(store, app, change.key);
    case 'expiry':
      return setExpiry(store, app, change.key, change.expires);
    case 'keys':
      for (const { id, created } of await listKeys(store, app)) {
        if (created < change.time && !change.live.includes(id)) await deleteKey(store, app, id);
      }
      return;
    case 'suspension':
      return setSuspended(store, app, change);
    case 'privacy':
      return setPrivacy(store, app, { name: change.system, private: change.private }, change.sequence);
    case 'unlink':
      return repeatUnlink(store, app, change.account, change.sequence);
    case 'drop':
      return setDropped(store, app, change.system, change.sequence);
    case 'resources':
      return rewrite(store, app, change, ({ hidden }) => hidden !== false);
  }
}

/**
 * Only what was hidden earlier is shown again. Any other resource would come back as an id without its fields, or be
 * laid over a model that has its later hiding.
 */
async function showAgain(store: Store, app: App, changes: readonly ResourcesChange[]): Promise<void> {
  const showing = changes.filter(({ resources }) => resources.some(({ hidden }) => hidden === false));
  if (!showing.length) return;
  const withheld = await readWithheld(store, app);
  const hiddenAt = (resource: Visibility): number => {
    const state = withheld.get(resourceKey(resource));
    return state && !state.deleted ? state.sequence : Infinity;
  };
  const show = (change: ResourcesChange): Promise<void> =>
    rewrite(store, app, change, (resource) => resource.hidden === false && hiddenAt(resource) <= change.sequence);
  await pMap(showing, show, CONCURRENCY);
}

async function rewrite(
  store: Store,
  app: App,
  { resources, sequence, position }: ResourcesChange,
  isWanted: (resource: Visibility) => boolean,
): Promise<void> {
  const wanted = resources.filter(isWanted);
  if (wanted.length) await writeResources(store, app, wanted, { sequence, position, time: Date.now(), live: true });
}

/** The ledger's baseline: all that has been taken away so far, which an earlier release did without an entry. */
async function describeAccess(store: Store, app: App): Promise<AccessChange[]> {
  const [time, sequence] = [Date.now(), await nextSequence(store, app)];
  const keys = await listKeys(store, app);
  const changes: AccessChange[] = [{ type: 'keys', time, live: keys.map(({ id }) => id) }];
  for (const { id, expires } of keys) if (expires) changes.push({ type: 'expiry', key: id, expires });
  if ((await loadApp(store, app.id))?.suspended) changes.push({ type: 'suspension', suspended: true, sequence });
  for (const { name, private: isPrivate, dropped } of await listStoredSystems(store, app)) {
    if (isPrivate) changes.push({ type: 'privacy', system: name, private: true, sequence });
    if (dropped) changes.push({ type: 'drop', system: name, sequence: dropped });
  }
  const resources = [...(await readWithheld(store, app)).values()];
  return resources.length ? [...changes, { type: 'resources', resources, sequence, position: 0 }] : changes;
}

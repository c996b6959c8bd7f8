import { type RecordType, recordType, renameFields } from '../core/record-type.ts';
import type { System } from '../domain/activity.ts';
import { FORMAT_1_MANIFEST, type Manifest } from '../model/manifest.ts';
import type { Summary } from '../model/summary.ts';
import type { HeldOutScore } from '../recommend/training/held-out.ts';
import type { App } from './app.ts';
import { type Key, type RawItem, upgradeItem } from './aws/item.ts';
import { refreshAheadCache } from './refresh-ahead.ts';
import type { Store } from './store.ts';

// One partition holds what every request needs to know of an app. In key order: the log of changes since the build,
// the four head items, and the systems. A reader that finds the log emptied therefore finds the newer model too.

/** How long a handler may go on using a state that it has read. */
export const STATE_CACHE_MS = 1000;

export interface StoredSystem extends System {
  /** Records with a lower sequence were withdrawn with the system. */
  dropped: number;
  deleted: boolean;
  /** The sequence of the last change to `private`, if there has been one. */
  declared?: number;
}

export interface BuildResult extends Summary {
  heldOut: (HeldOutScore & { system: string })[];
}

export interface ModelPointer extends BuildResult {
  /** The version that its build took. Everything acknowledged before a lower version was taken is in it. */
  buildVersion: number;
  /** The app's sequence before its build read anything. */
  sequence: number;
  job: string;
  /** The id of the knowledge base behind its fingerprints. */
  knowledge: string;
  manifest: Manifest;
  builtAt: number;
  buildMs: number;
  /** `Builds.changes` and `State.logVersion` when its build started. */
  changes: number;
  logVersion: number;
}

export interface Builds {
  /** The last version that asked for a build. */
  wanted?: number;
  /** The version of the model that every handler now uses. */
  served?: number;
  failed?: { buildVersion: number; message: string };
  /** Counts changes to activity, roughly. */
  changes?: number;
  /** The model and the cause for which the scheduler was last woken. */
  woken?: string;
  lease?: { job: string; until: number };
  /** When the allowance of free builds will be whole again. */
  freeAgainAt?: number;
  /** The sum of the systems' `dropped` when everybody was last refreshed for a drop. */
  drops?: number;
}

/** Every release counts in the same attributes, so that two can run side by side during a deployment. */
export interface StoredBuilds extends Omit<Builds, 'failed'> {
  /** The last build version given out. */
  tickets?: number;
  failed?: { ticket: number; message: string };
}

/** The knowledge base that an app has chosen. */
export interface KnowledgeChoice {
  /** Absent for the default one. */
  id?: string;
  origin?: { sources: string[]; topics?: string; maxArticles: number };
  /** The build that takes it in; absent until that has been asked for. */
  buildVersion?: number;
  /** Tells this choice from a later one. */
  change?: string;
}

export interface State {
  systems: System[];
  /** By system: records with a lower sequence are withdrawn. */
  dropped: Map<string, number>;
  model?: ModelPointer;
  /** The id of the knowledge base in use; absent for the default one. */
  knowledge?: string;
  builds: Builds;
  /** Counts the log's changes. */
  logVersion: number;
}

export const MODEL_POINTER = recordType<ModelPointer>('model pointer', [
  (old: object) => ({
    ...renameFields({ ticket: 'buildVersion', stamp: 'sequence' })(old),
    manifest: FORMAT_1_MANIFEST,
  }),
]);
export const KNOWLEDGE_CHOICE = recordType<KnowledgeChoice>('choice of knowledge base', [
  renameFields({ ticket: 'buildVersion' }),
]);
export const BUILDS = recordType<StoredBuilds>('record of builds');
export const LOG_HEAD = recordType<{ version: number }>('log head');
export const SYSTEM = recordType<StoredSystem>('system');

export const statePartition = (app: Pick<App, 'id'>): string => `${app.id}#state`;

export const systemKey = (app: App, name: string): Key => ({ pk: statePartition(app), sk: `system#${name}` });

export function headKey(app: App, name: 'builds' | 'knowledge' | 'log' | 'model'): Key {
  return { pk: statePartition(app), sk: `head#${name}` };
}

export async function readState({ table }: Store, app: App): Promise<State> {
  return parseState(await table.listRaw(statePartition(app), { from: 'head#' }));
}

export function parseBuilds(stored: StoredBuilds = {}): Builds {
  const { wanted, served, failed, changes, woken, lease, freeAgainAt, drops } = stored;
  return {
    wanted,
    served,
    changes,
    woken,
    lease,
    freeAgainAt,
    drops,
    failed: failed && { buildVersion: failed.ticket, message: failed.message },
  };
}

export function parseState(items: readonly RawItem[]): State {
  const head = <T>(type: RecordType<T>, name: string): T | undefined => {
    const item = items.find(({ sk }) => sk === `head#${name}`);
    return item && upgradeItem(type, item);
  };
  const systems = items.filter(({ sk }) => sk.startsWith('system#')).map((item) => upgradeItem(SYSTEM, item));
  return {
    systems: systems
      .filter(({ deleted }) => !deleted)
      .map((system) => ({ name: system.name, private: system.private })),
    dropped: new Map(systems.map(({ name, dropped }) => [name, dropped])),
    model: head(MODEL_POINTER, 'model'),
    knowledge: head(KNOWLEDGE_CHOICE, 'knowledge')?.id,
    builds: parseBuilds(head(BUILDS, 'builds')),
    logVersion: head(LOG_HEAD, 'log')?.version ?? 0,
  };
}

const states = refreshAheadCache<State>(STATE_CACHE_MS);

export function cachedState(store: Store, app: App): Promise<State> {
  return states(app.id, () => readState(store, app));
}

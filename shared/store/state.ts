import type { System } from '../domain/activity.ts';
import type { Summary } from '../model/summary.ts';
import type { HeldOutScore } from '../recommend/strategies/auto/parts.ts';
import type { App } from './app.ts';
import { recent } from './recent.ts';
import type { Store } from './store.ts';
import type { Key } from './aws/table.ts';

// One partition holds what every request needs to know of an app. In key order: the log of changes since the build,
// the four head items, and the systems. A reader that finds the log emptied therefore finds the newer model too.

/** How long a handler may go on using a state that it has read. */
export const STATE_CACHE_MS = 1000;

export interface StoredSystem extends System {
  /** Records stamped below this were withdrawn with the system. */
  dropped: number;
  deleted: boolean;
}

export interface BuildResult extends Summary {
  heldOut: (HeldOutScore & { system: string })[];
}

export interface ModelPointer extends BuildResult {
  /** The buildVersion that its build took. Everything acknowledged before a lower buildVersion was taken is in it. */
  buildVersion: number;
  /** The app's sequence before its build read anything. */
  sequence: number;
  job: string;
  /** The id of the knowledge base behind its fingerprints. */
  knowledge: string;
  builtAt: number;
  buildMs: number;
  /** `Builds.changes` and `State.logVersion` when its build started. */
  changes: number;
  logVersion: number;
}

export interface Builds {
  /** The last buildVersion given out. */
  lastVersion?: number;
  /** The last buildVersion that asked for a build. */
  wanted?: number;
  /** The buildVersion of the model that every handler now uses. */
  served?: number;
  failed?: { buildVersion: number; message: string };
  /** Counts changes to activity, roughly. */
  changes?: number;
  /** The model and the cause for which the scheduler was last woken. */
  woken?: string;
  lease?: { job: string; until: number };
}

export interface State {
  systems: System[];
  /** By system: records stamped below this are withdrawn. */
  dropped: Map<string, number>;
  model?: ModelPointer;
  /** The id of the knowledge base in use; absent for the default one. */
  knowledge?: string;
  builds: Builds;
  /** Counts the log's changes. */
  logVersion: number;
}

export const statePartition = (app: Pick<App, 'id'>): string => `${app.id}#state`;

export function headKey(app: App, name: 'builds' | 'knowledge' | 'log' | 'model'): Key {
  return { pk: statePartition(app), sk: `head#${name}` };
}

export async function readState({ table }: Store, app: App): Promise<State> {
  return parseState(await table.list(statePartition(app), { from: 'head#' }));
}

export function parseState(items: readonly Key[]): State {
  const head = <T>(name: string): T | undefined => items.find(({ sk }) => sk === `head#${name}`) as T | undefined;
  const systems = items.filter(({ sk }) => sk.startsWith('system#')) as (StoredSystem & Key)[];
  return {
    systems: systems
      .filter(({ deleted }) => !deleted)
      .map((system) => ({ name: system.name, private: system.private })),
    dropped: new Map(systems.map(({ name, dropped }) => [name, dropped])),
    model: head<ModelPointer>('model'),
    knowledge: head<{ id?: string }>('knowledge')?.id,
    builds: head<Builds>('builds') ?? {},
    logVersion: head<{ version: number }>('log')?.version ?? 0,
  };
}

const states = recent<State>(STATE_CACHE_MS);

export function cachedState(store: Store, app: App): Promise<State> {
  return states(app.id, () => readState(store, app));
}

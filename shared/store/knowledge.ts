import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { unpack } from '../core/pack.ts';
import { MissingObject } from './aws/bucket.ts';
import { environment } from './environment.ts';
import { type Knowledge, KNOWLEDGE } from '../knowledge/knowledge.ts';
import type { App } from './app.ts';
import { fitToMemory } from './memory.ts';
import { cachedState, headKey, KNOWLEDGE_CHOICE, type KnowledgeChoice, readState } from './state.ts';
import type { Store } from './store.ts';

const CACHE_BYTES = fitToMemory(300 * 2 ** 20, 1769);

export const knowledgeKey = (app: App, id: string): string => `knowledge/${app.id}/bases/${id}`;

/** No app's id has an underscore. */
const defaultKey = (id: string): string => `knowledge/_defaults/${id}`;

let bundled: Promise<Knowledge> | undefined;

/** The knowledge base that this release comes with. */
export function loadDefault(): Promise<Knowledge> {
  return (bundled ??= readFile(join(environment('LAMBDA_TASK_ROOT'), 'knowledge.bin')).then(unpack<Knowledge>));
}

const loaded = new LRUCache<string, Knowledge, () => Promise<Knowledge>>({
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ titles }) => titles.bytes.buffer.byteLength,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: load }) => load(),
});

/** The knowledge base with this id, or else the one that the app uses. */
export async function loadKnowledge(store: Store, app: App, id?: string): Promise<Knowledge> {
  const chosen = (await cachedState(store, app)).knowledge;
  const wanted = id ?? chosen;
  if (wanted === undefined || (wanted !== chosen && wanted === (await loadDefault()).id)) return loadDefault();
  const key = knowledgeKey(app, wanted);
  const context = (): Promise<Knowledge> =>
    store.bucket.load(KNOWLEDGE, key).catch((error: Error) => {
      if (!(error instanceof MissingObject)) throw error;
      return store.bucket.load(KNOWLEDGE, defaultKey(wanted));
    });
  return loaded.forceFetch(key, { context });
}

/**
 * The id of the knowledge base that the app uses at this moment, for a job to record. A model may outlive the release
 * whose default it was built with, so that one is copied to the bucket.
 */
export async function pinKnowledge(store: Store, app: App): Promise<string> {
  const { knowledge } = await readState(store, app);
  if (knowledge !== undefined) return knowledge;
  const standard = await loadDefault();
  const key = defaultKey(standard.id);
  if (!(await Array.fromAsync(store.bucket.list(key))).length) await store.bucket.save(KNOWLEDGE, key, standard);
  return standard.id;
}

export async function readChoice({ table }: Store, app: App): Promise<KnowledgeChoice> {
  return (await table.get(KNOWLEDGE_CHOICE, headKey(app, 'knowledge'))) ?? { buildVersion: 0 };
}

export async function writeChoice({ table }: Store, app: App, choice: KnowledgeChoice): Promise<void> {
  await table.put(KNOWLEDGE_CHOICE, { ...headKey(app, 'knowledge'), ...choice });
}

/** Records the build that takes a choice in, unless another choice has replaced it. */
export async function setChoiceBuild({ table }: Store, app: App, change: string, buildVersion: number): Promise<void> {
  await table.update(KNOWLEDGE_CHOICE, headKey(app, 'knowledge'), {
    set: ['#buildVersion = :buildVersion'],
    if: '#change = :change',
    values: { buildVersion, change },
  });
}

/** Records where the chosen knowledge base came from, unless another has replaced it. */
export async function setChoiceOrigin({ table }: Store, app: App, { id, origin }: KnowledgeChoice): Promise<void> {
  if (!id || !origin) return;
  const change = { set: ['#origin = :origin'], if: '#id = :id', values: { id, origin } };
  await table.update(KNOWLEDGE_CHOICE, headKey(app, 'knowledge'), change);
}

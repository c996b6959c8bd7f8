import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { pack, unpack } from '../core/pack.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { type Artifact, artifactKey, type LazyModel, type Model, UnavailableArtifact } from '../model/model.ts';
import type { App } from './app.ts';
import { MissingObject } from './aws/bucket.ts';
import { fitToMemory } from './memory.ts';
import type { ModelPointer } from './state.ts';
import type { Store } from './store.ts';

/** What a function keeps in memory of all apps' models. */
const CACHE_BYTES = fitToMemory(768 * 2 ** 20, 1769);
/** From a larger snapshot, deriving an artifact would hold a request up for too long. */
const MAX_DERIVING_BYTES = fitToMemory(64 * 2 ** 20, 1769);

/** An artifact is missing or does not match its checksum: a newer build has replaced the snapshot, or one must. */
export class UnreadableSnapshot extends Error {
  override readonly name = 'UnreadableSnapshot';
}

const snapshotFolder = (app: App, buildVersion: number): string => `models/${app.id}/${buildVersion}/`;

function objectKey(app: App, buildVersion: number, artifact: Artifact<unknown>, system: string): string {
  const hash = createHash('sha256').update(artifactKey(artifact, system)).digest('hex');
  return `${snapshotFolder(app, buildVersion)}${artifact.name}-${hash.slice(0, 16)}`;
}

/** Reads the artifact back, so that a snapshot that cannot be loaded is never published. */
export async function saveArtifact<T>(
  { bucket }: Store,
  app: App,
  { buildVersion, artifact, system }: { buildVersion: number; artifact: Artifact<T>; system: string },
  data: T,
): Promise<void> {
  const key = objectKey(app, buildVersion, artifact, system);
  const packed = pack(data);
  await bucket.write(key, packed);
  if (!packed.equals(await bucket.read(key))) throw new Error(`${key} was not stored as it was written`);
}

export function deleteSnapshots(
  { bucket }: Store,
  app: App,
  isDoomed: (buildVersion: number) => boolean,
): Promise<void> {
  return bucket.deleteUnder(`models/${app.id}/`, ({ key }) => isDoomed(Number(key.split('/')[2])));
}

interface Loaded {
  data: unknown;
  bytes: number;
}

const cache = new LRUCache<string, Loaded, () => Promise<Loaded>>({
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ bytes }) => bytes,
  ignoreFetchAbort: true,
  fetchMethod: (_key, _stale, { context: load }) => load(),
});

async function readArtifact({ bucket }: Store, key: string): Promise<Loaded> {
  const bytes = await bucket.read(key).catch((cause: unknown) => {
    throw cause instanceof MissingObject ? new UnreadableSnapshot(`${key} is missing`, { cause }) : cause;
  });
  try {
    return { data: unpack(bytes), bytes: bytes.length };
  } catch (cause) {
    throw new UnreadableSnapshot(`${key} cannot be read`, { cause });
  }
}

/** The bytes of all of a snapshot's artifacts. */
async function measureSnapshot({ bucket }: Store, folder: string): Promise<number> {
  const measure = async (): Promise<Loaded> => {
    const objects = await Array.fromAsync(bucket.list(folder));
    return { data: objects.reduce((sum, { size }) => sum + size, 0), bytes: 1 };
  };
  return (await cache.forceFetch(folder, { context: measure })).data as number;
}

/**
 * A stored snapshot, whose artifacts are loaded when first needed. Opening one frees the app's others. An artifact is
 * read only in the version that the manifest names. If the code needs another, it is upgraded, or derived in memory from
 * the other artifacts, or else unavailable. So is one that pools the public systems, once some of those are `withdrawn`:
 * private or deleted since the build.
 */
export function openSnapshot(
  store: Store,
  app: App,
  { buildVersion, systems, manifest }: ModelPointer,
  knowledge: () => Promise<Knowledge>,
  withdrawn: readonly string[] = [],
): Model {
  const folder = snapshotFolder(app, buildVersion);
  for (const key of cache.keys().toArray()) {
    if (key.startsWith(`models/${app.id}/`) && !key.startsWith(folder)) cache.delete(key);
  }

  const isVoid = (artifact: Artifact<unknown>): boolean => withdrawn.length > 0 && Boolean(artifact.poolsPublicSystems);

  async function load(artifact: Artifact<unknown>, system: string): Promise<Loaded> {
    const version = manifest.artifacts[artifact.name];
    const upgrade = artifact.upgrades?.[version];
    if (!isVoid(artifact) && (version === artifact.version || upgrade)) {
      const { data, bytes } = await readArtifact(store, objectKey(app, buildVersion, artifact, system));
      return { data: upgrade ? await upgrade(data as never, model, system) : data, bytes };
    }
    if ((await measureSnapshot(store, folder)) > MAX_DERIVING_BYTES) {
      throw new UnavailableArtifact(`${folder} is too large to derive ${artifact.name} from`);
    }
    const data = await artifact.build(withoutCorpus(model), system);
    return { data, bytes: pack(data).length };
  }

  const model: Model = {
    systems: systems.map((system) => ({ ...system, private: system.private || withdrawn.includes(system.name) })),
    knowledge,
    async artifact<T>(artifact: Artifact<T>, system = ''): Promise<T> {
      const key = `${folder}${artifact.version}${isVoid(artifact) ? JSON.stringify(withdrawn) : ''}/${artifactKey(artifact, system)}`;
      return (cache.get(key) ?? (await cache.forceFetch(key, { context: () => load(artifact, system) }))).data as T;
    },
  };
  return model;
}

function withoutCorpus(model: Model): LazyModel {
  return {
    ...model,
    get corpus(): never {
      throw new UnavailableArtifact('Only a build has the corpus');
    },
  };
}

import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { pack, unpack } from '../core/pack.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import { type Model, type Artifact, artifactKey } from '../model/model.ts';
import type { App } from './app.ts';
import { MissingObject } from './aws/bucket.ts';
import type { ModelPointer } from './state.ts';
import type { Store } from './store.ts';

/** What a function keeps in memory of all apps' models. */
const CACHE_BYTES = 768 * 2 ** 20;

/** An artifact is missing or does not match its checksum: a newer build has replaced the snapshot, or one must. */
export class UnreadableSnapshot extends Error {
  override readonly name = 'UnreadableSnapshot';
}

const folderOf = (app: App, buildVersion: number): string => `models/${app.id}/${buildVersion}/`;

function objectOf(app: App, buildVersion: number, artifact: Artifact<unknown>, system: string): string {
  const hash = createHash('sha256').update(artifactKey(artifact, system)).digest('hex');
  return `${folderOf(app, buildVersion)}${artifact.name}-${hash.slice(0, 16)}`;
}

/** Reads the artifact back, so that a snapshot that cannot be loaded is never published. */
export async function saveArtifact<T>(
  { bucket }: Store,
  app: App,
  { buildVersion, artifact, system }: { buildVersion: number; artifact: Artifact<T>; system: string },
  data: T,
): Promise<void> {
  const key = objectOf(app, buildVersion, artifact, system);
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

const artifacts = new LRUCache<string, { data: unknown; bytes: number }, Store>({
  maxSize: CACHE_BYTES,
  sizeCalculation: ({ bytes }) => bytes,
  ignoreFetchAbort: true,
  async fetchMethod(key, _stale, { context }) {
    const bytes = await context.bucket.read(key).catch((cause: unknown) => {
      throw cause instanceof MissingObject ? new UnreadableSnapshot(`${key} is missing`, { cause }) : cause;
    });
    try {
      return { data: unpack(bytes), bytes: bytes.length };
    } catch (cause) {
      throw new UnreadableSnapshot(`${key} cannot be read`, { cause });
    }
  },
});

/** A stored snapshot, whose artifacts are loaded when first needed. Opening one frees the app's others. */
export function openSnapshot(
  store: Store,
  app: App,
  pointer: ModelPointer,
  knowledge: () => Promise<Knowledge>,
): Model {
  const folder = folderOf(app, pointer.buildVersion);
  for (const key of artifacts.keys().toArray()) {
    if (key.startsWith(`models/${app.id}/`) && !key.startsWith(folder)) artifacts.delete(key);
  }
  const objects = new Map<string, string>();
  return {
    systems: pointer.systems,
    knowledge,
    async artifact<T>(artifact: Artifact<T>, system = ''): Promise<T> {
      const name = artifactKey(artifact, system);
      if (!objects.has(name)) objects.set(name, objectOf(app, pointer.buildVersion, artifact, system));
      const key = objects.get(name)!;
      return (artifacts.get(key) ?? (await artifacts.forceFetch(key, { context: store }))).data as T;
    },
  };
}

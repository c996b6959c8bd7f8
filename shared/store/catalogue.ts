import { applyChanges, groupHistories, type ResourceChange, compactHistory } from '../domain/changes.ts';
import type { ListedResource, Resource } from '../domain/resource.ts';
import type { App } from './app.ts';
import type { Key } from './aws/item.ts';
import { CHANGE_SEGMENT, type ChangeSegment, decodeChanges, encodeChanges } from './change-segments.ts';
import { randomId } from './id.ts';
import { logChanges } from './log.ts';
import { readState } from './state.ts';
import type { Store } from './store.ts';

// The catalogue is immutable segments of changes, keyed by generation and a random id. Compaction writes one
// generation higher before it deletes, so a reader that is paging through the partition misses nothing.

export const cataloguePartition = (app: Pick<App, 'id'>): string => `${app.id}#catalogue`;

export interface Acceptance {
  /** From `nextSequence`, taken once for the request or upload. */
  sequence: number;
  time: number;
  /** Where the first of these resources stands in the request or file. */
  position?: number;
  /** Served without waiting for a build. A bulk import asks for a build instead. */
  live?: boolean;
}

/** Writing the same resources again under the same acceptance changes nothing. Register their systems first. */
export async function writeResources(
  store: Store,
  app: App,
  resources: readonly (Resource & Partial<ListedResource>)[],
  { sequence, time, position = 0, live }: Acceptance,
): Promise<void> {
  const changes = resources.map((resource, i) => ({ added: time, ...resource, sequence, position: position + i }));
  const segments = await putSegments(store, app, changes, 0);
  if (live) await logChanges(store, app, segments);
}

/** The whole catalogue, deleted resources included. With `compact`, what is overwritten or withdrawn is removed. */
export async function readCatalogue(store: Store, app: App, { compact = false } = {}): Promise<ListedResource[]> {
  const segments = await store.table.list(CHANGE_SEGMENT, cataloguePartition(app));
  const state = await readState(store, app);
  const changes = segments.flatMap((segment) => decodeChanges(segment, state));
  const histories = groupHistories(changes);
  if (compact && needsCompacting(segments, changes.length, histories.length)) {
    await putSegments(store, app, histories.flatMap(compactHistory), Number.parseInt(segments.at(-1)!.sk) + 1);
    await store.table.deleteAll(segments);
  }
  return histories.map((history) => applyChanges(history));
}

/** A segment at a time, in no order. A change may come twice. */
export async function* readChanges(store: Store, app: App): AsyncGenerator<ResourceChange[]> {
  const state = await readState(store, app);
  for await (const segment of store.table.query(CHANGE_SEGMENT, cataloguePartition(app))) {
    yield decodeChanges(segment, state);
  }
}

function needsCompacting(segments: readonly (ChangeSegment & Key)[], changes: number, resources: number): boolean {
  const sizeOf = (some: readonly ChangeSegment[]): number => some.reduce((sum, { size }) => sum + size, 0);
  const fresh = segments.filter(({ sk }) => Number.parseInt(sk) === 0);
  const hasWithdrawn = changes < sizeOf(segments);
  return (
    hasWithdrawn || fresh.length > 100 + resources / 100 || (sizeOf(fresh) > resources / 2 && changes > 1.5 * resources)
  );
}

async function putSegments(
  store: Store,
  app: App,
  changes: readonly ResourceChange[],
  generation: number,
): Promise<ChangeSegment[]> {
  const segments = encodeChanges(changes);
  const prefix = `${generation}`.padStart(8, '0');
  await store.table.putAll(
    CHANGE_SEGMENT,
    segments.map((segment) => ({ ...segment, pk: cataloguePartition(app), sk: `${prefix}#${randomId()}` })),
  );
  return segments;
}

import type { ListedResource, Resource } from '../../domain/resource.ts';
import type { App } from '../../store/app.ts';
import { nextSequence } from '../../store/sequence.ts';
import type { Store } from '../../store/store.ts';
import { wakeWhenDue } from '../builds/schedule.ts';
import { storeResources } from './visibility.ts';

/** Changes the catalogue at once, and counts the changes towards the next build. Register their systems first. */
export async function changeResources(
  store: Store,
  app: App,
  resources: readonly (Resource & Partial<ListedResource>)[],
): Promise<void> {
  const sequence = await nextSequence(store, app);
  await storeResources(store, app, resources, { sequence, time: Date.now(), live: true });
  await wakeWhenDue(store, app);
}

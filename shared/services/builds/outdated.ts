import { isSameManifest } from '../../model/manifest.ts';
import { MANIFEST } from '../../recommend/artifacts.ts';
import type { App } from '../../store/app.ts';
import type { ModelPointer } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';

/**
 * Has a model that this code did not build replaced. However many functions ask, one build follows, since the scheduler
 * drops a request for a model that is no longer served.
 */
export async function rebuildIfOutdated(store: Store, app: App, model?: ModelPointer): Promise<void> {
  if (!model || isSameManifest(model.manifest, MANIFEST)) return;
  await store.buildQueue.send([{ app: app.id, after: model.buildVersion }]);
}

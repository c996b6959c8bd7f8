import type { App } from '../../store/app.ts';
import { updateBuilds } from '../../store/builds.ts';
import { refreshEverybody } from '../../store/people/refresh-queue.ts';
import { readState, type State } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';

/** Every drop raises it. */
const sumDrops = ({ dropped }: State): number => dropped.values().reduce((sum, sequence) => sum + sequence, 0);

export function hasUndeletedDrops(state: State): boolean {
  return sumDrops(state) > (state.builds.drops ?? 0);
}

/** Has what was withdrawn with dropped systems deleted. That reads everybody, so it goes at the pace of the builds. */
export async function deleteDropped(store: Store, app: App): Promise<void> {
  const state = await readState(store, app);
  if (!hasUndeletedDrops(state)) return;
  await refreshEverybody(store, app);
  await updateBuilds(store, app, { drops: sumDrops(state) });
}

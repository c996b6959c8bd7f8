import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { App } from '../../store/app.ts';
import { changeControl, readControl, resolveIdentity } from '../../store/people/control.ts';
import { queueRefresh } from '../../store/people/refresh-queue.ts';
import { nextSequence } from '../../store/sequence.ts';
import type { Store } from '../../store/store.ts';
import { forward } from './forward.ts';
import { RESUME_SECONDS } from './links.ts';
import { refreshPerson } from './refresh.ts';

/** Makes an account a person of its own again, with the activity that came from it. False if it never was linked. */
export async function unlinkAccount(store: Store, app: App, key: string, knowledge: Knowledge): Promise<boolean> {
  const from = await endLink(store, app, key);
  if (!from) return false;
  const { root, path, control } = await resolveIdentity(store, app, from);
  await forward(store, app, path);
  if (control.fullSince !== undefined) await changeControl(store, app, root, control, { fullSince: undefined });
  await refreshPerson(store, app, root, knowledge, { thorough: true });
  return true;
}

/** Returns the root that the account last left, which may still hold its facts. */
async function endLink(store: Store, app: App, key: string): Promise<string | undefined> {
  for (;;) {
    const control = await readControl(store, app, key);
    const { root } = await resolveIdentity(store, app, key, control);
    if (root === key) return control.unlinked?.from;
    // Should this request end early and not be repeated, the refresh returns the facts.
    await queueRefresh(store, app, [root], { delaySeconds: RESUME_SECONDS, thorough: true });
    const unlinked = { sequence: await nextSequence(store, app), from: root };
    await changeControl(store, app, key, control, { link: undefined, unlinked });
  }
}

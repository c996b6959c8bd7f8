import type { Knowledge } from '../../knowledge/knowledge.ts';
import { recordAccess } from '../../store/access-ledger.ts';
import type { App } from '../../store/app.ts';
import { changeControl, type Control, readControl, resolveIdentity } from '../../store/people/control.ts';
import { queueRefresh } from '../../store/people/refresh-queue.ts';
import { nextSequence } from '../../store/sequence.ts';
import type { Store } from '../../store/store.ts';
import { forward } from './forward.ts';
import { RESUME_SECONDS } from './links.ts';
import { refreshPerson } from './refresh.ts';

/** Makes an account a person of its own again, with the activity that came from it. False if it never was linked. */
export async function unlinkAccount(store: Store, app: App, key: string, knowledge: Knowledge): Promise<boolean> {
  const unlinked = await endLink(store, app, key);
  if (!unlinked) return false;
  await recordAccess(store, app, [{ type: 'unlink', account: key, sequence: unlinked.sequence }]);
  await returnFacts(store, app, unlinked.from, knowledge);
  return true;
}

/** For a restored table, in which an erasure of either side would otherwise take the other along. */
export async function repeatUnlink(store: Store, app: App, key: string, sequence: number): Promise<void> {
  const unlinked = await endLink(store, app, key, sequence);
  if (unlinked) await returnFacts(store, app, unlinked.from);
}

/** Ends a link that was made before a sequence. The root that the account last left may still hold its facts. */
async function endLink(store: Store, app: App, key: string, before = Infinity): Promise<Control['unlinked']> {
  for (;;) {
    const control = await readControl(store, app, key);
    const { root } = await resolveIdentity(store, app, key, control);
    if (root === key || control.link!.since >= before) return control.unlinked;
    // Should this request end early and not be repeated, the refresh returns the facts.
    await queueRefresh(store, app, [root], { delaySeconds: RESUME_SECONDS, thorough: true });
    const unlinked = { sequence: await nextSequence(store, app), from: root, system: control.link!.system };
    await changeControl(store, app, key, control, { link: undefined, unlinked });
  }
}

async function returnFacts(store: Store, app: App, from: string, knowledge?: Knowledge): Promise<void> {
  const { root, path, control } = await resolveIdentity(store, app, from);
  await forward(store, app, path);
  if (control.fullSince !== undefined) await changeControl(store, app, root, control, { fullSince: undefined });
  await refreshPerson(store, app, root, knowledge, { thorough: true });
}

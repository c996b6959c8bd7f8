import { setTimeout as sleep } from 'node:timers/promises';
import type { Output } from '../../client/client.ts';
import type { peopleRoutes } from '../../shared/contract/routes/people.ts';
import { nameTopics } from '../../shared/knowledge/fingerprints/fingerprint.ts';
import { personId } from '../../shared/domain/activity.ts';
import { unknownSystem } from '../../shared/domain/corpus.ts';
import { Problem } from '../../shared/core/problem.ts';
import { ensureFingerprint } from '../../shared/services/identity/fingerprint.ts';
import { loadKnowledge } from '../../shared/store/knowledge.ts';
import { erase, isRebuilt } from '../../shared/services/erasure/erasures.ts';
import { exportApp, exportPerson } from '../../shared/services/identity/export.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readCachedProfile } from '../../shared/store/people/profiles.ts';
import { readPerson } from '../../shared/store/people/read.ts';
import { readReceipt, type Receipt } from '../../shared/store/receipts.ts';
import { readState, STATE_CACHE_MS } from '../../shared/store/state.ts';
import type { Context, Handlers } from './context.ts';
import { postEvents } from './events.ts';
import { linksHandlers } from './links.ts';
import { profilesHandlers } from './profiles.ts';
import { systemsHandlers } from './systems.ts';
import { toIdentity, unknownPerson } from './identity.ts';

export const peopleHandlers: Handlers<typeof peopleRoutes> = {
  ...profilesHandlers,
  ...systemsHandlers,
  ...linksHandlers,
  postEvents,

  async exportUser(input, { store, app }) {
    const identity = toIdentity(input);
    const person = await readPerson(store, app, personKey(app, personId(identity)));
    if (!person) throw unknownPerson(identity);
    const [cached, knowledge] = await Promise.all([
      readCachedProfile(store, app, person.id),
      loadKnowledge(store, app),
    ]);
    const fingerprint = nameTopics(knowledge.topics, ensureFingerprint(cached, knowledge).weights);
    return { ...identity, fingerprint, ...(await exportPerson(store, app, person, input.cursor)) };
  },

  exportApp: ({ cursor }, { store, app }) => exportApp(store, app, cursor),

  async eraseUser(input, context) {
    const { store, app } = context;
    const { system, account } = input;
    const { systems, dropped } = await readState(store, app);
    if (system && !dropped.has(system)) throw unknownSystem(system, systems);
    // An account's system is part of its id.
    const receipt = await erase(store, app, personId(toIdentity(input)), account ? undefined : system);
    // Other handlers may suggest the person to somebody until their state is read again.
    await sleep(STATE_CACHE_MS);
    return report(receipt, context);
  },

  async getErasure({ id }, context) {
    const receipt = await readReceipt(context.store, context.app, id);
    if (!receipt) throw new Problem(404, 'There is no such erasure.', { field: 'id' });
    return report(receipt, context);
  },
};

async function report(receipt: Receipt, { store, app }: Context): Promise<Output<'getErasure'>> {
  const { id, system, found, time, cleaned = false } = receipt;
  const deleted = { activity: cleaned, models: await isRebuilt(store, app, receipt) };
  const state = deleted.activity && deleted.models ? 'done' : 'erasing';
  return { id, system, found, requestedAt: new Date(time).toISOString(), state, deleted };
}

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
import { linkPeople } from '../../shared/services/identity/links.ts';
import { readCachedProfile } from '../../shared/store/people/profiles.ts';
import { readPerson } from '../../shared/store/people/read.ts';
import { readReceipt, type Receipt } from '../../shared/store/receipts.ts';
import { readSequence } from '../../shared/store/sequence.ts';
import { readState, STATE_CACHE_MS } from '../../shared/store/state.ts';
import { ensureSystems } from '../../shared/store/systems.ts';
import type { Context, Handlers } from './context.ts';
import { postEvents } from './events.ts';
import { profilesHandlers } from './profiles.ts';
import { systemsHandlers } from './systems.ts';
import { toIdentity, unknownPerson } from './identity.ts';

export const peopleHandlers: Handlers<typeof peopleRoutes> = {
  ...profilesHandlers,
  ...systemsHandlers,
  postEvents,

  async linkAccount({ user, system, account }, { store, app }) {
    const sequence = await readSequence(store, app);
    await ensureSystems(store, app, [{ name: system, private: true }], sequence);
    const [outcome] = await linkPeople(store, app, [{ from: { system, account }, user }], { sequence, origin: 'own' });
    if (outcome === 'taken') {
      const cause = `Account ${JSON.stringify(account)} of ${JSON.stringify(system)} is linked to another user.`;
      throw new Problem(409, `${cause} Erase that system for that user to release it.`, { field: 'account' });
    }
    return { user, system, account };
  },

  async mergeUsers({ from, into }, { store, app }) {
    const sequence = await readSequence(store, app);
    const [outcome] = await linkPeople(store, app, [{ from: { user: from }, user: into }], { sequence, origin: 'own' });
    if (outcome === 'taken') {
      throw new Problem(409, `User ${JSON.stringify(from)} has already been merged into another user.`, {
        field: 'from',
      });
    }
    return { from, into };
  },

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
    const { system } = input;
    const { systems, dropped } = await readState(store, app);
    if (system && !dropped.has(system)) throw unknownSystem(system, systems);
    const receipt = await erase(store, app, personId(toIdentity(input)), system);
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

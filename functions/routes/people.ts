import { setTimeout as sleep } from 'node:timers/promises';
import type { Output } from '../../shared/api/client.ts';
import type { peopleRoutes } from '../../shared/api/routes/people.ts';
import { compareText } from '../../shared/arrays/compare.ts';
import { namedTopics } from '../../shared/fingerprints/fingerprint.ts';
import { type Identity, identityOf, personId } from '../../shared/folksonomy/activity.ts';
import { unknownSystem } from '../../shared/folksonomy/corpus.ts';
import { entropyOf, type Personomy } from '../../shared/folksonomy/personomy.ts';
import { Problem } from '../../shared/problem.ts';
import { loadKnowledge } from '../../shared/store/knowledge.ts';
import { erase, isRebuilt, readReceipt, type Receipt } from '../../shared/store/people/erasures.ts';
import { exportApp, exportPerson } from '../../shared/store/people/export.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { linkPeople } from '../../shared/store/people/links.ts';
import { fingerprintFor, type Portrait, readPortrait } from '../../shared/store/people/profiles.ts';
import { readPerson, type StoredPerson } from '../../shared/store/people/read.ts';
import { searchPeople } from '../../shared/store/people/search.ts';
import { readStamp } from '../../shared/store/stamp.ts';
import { readState, STATE_CACHE_MS } from '../../shared/store/state.ts';
import { ensureSystems } from '../../shared/store/systems.ts';
import type { Context, Handlers } from './context.ts';
import { postEvents } from './events.ts';
import { systemsHandlers } from './systems.ts';

export const peopleHandlers: Handlers<typeof peopleRoutes> = {
  ...systemsHandlers,
  postEvents,

  async getProfile(input, context) {
    const identity = identityIn(input);
    const portrait = await readPortrait(context.store, context.app, personId(identity));
    if (!portrait.profile) throw unknown(identity);
    const names = [...portrait.profile.keys()]
      .filter((name) => input.account || (input.system ?? name) === name)
      .sort();
    const systems = names.map((name) => [name, describe(portrait.profile!.get(name)!, input.limit)] as const);
    return { ...identity, systems: Object.fromEntries(systems), fingerprint: await topicsOf(portrait, context) };
  },

  async listUsers(search, { store, app }) {
    const { people, next } = await searchPeople(store, app, search);
    return { users: people.map(summarise), next };
  },

  async linkAccount({ user, system, account }, { store, app }) {
    const stamp = await readStamp(store, app);
    await ensureSystems(store, app, [{ name: system, private: true }], stamp);
    const [outcome] = await linkPeople(store, app, [{ from: { system, account }, user }], { stamp, origin: 'own' });
    if (outcome === 'taken') {
      const cause = `Account ${JSON.stringify(account)} of ${JSON.stringify(system)} is linked to another user.`;
      throw new Problem(409, `${cause} Erase that system for that user to release it.`, { field: 'account' });
    }
    return { user, system, account };
  },

  async mergeUsers({ from, into }, { store, app }) {
    const stamp = await readStamp(store, app);
    const [outcome] = await linkPeople(store, app, [{ from: { user: from }, user: into }], { stamp, origin: 'own' });
    if (outcome === 'taken') {
      throw new Problem(409, `User ${JSON.stringify(from)} has already been merged into another user.`, {
        field: 'from',
      });
    }
    return { from, into };
  },

  async exportUser(input, context) {
    const { store, app } = context;
    const identity = identityIn(input);
    const person = await readPerson(store, app, personKey(app, personId(identity)));
    if (!person) throw unknown(identity);
    const fingerprint = await topicsOf(await readPortrait(store, app, person.id), context);
    return { ...identity, fingerprint, ...(await exportPerson(store, app, person, input.cursor)) };
  },

  exportApp: ({ cursor }, { store, app }) => exportApp(store, app, cursor),

  async eraseUser(input, context) {
    const { store, app } = context;
    const { system } = input;
    const { systems, dropped } = await readState(store, app);
    if (system && !dropped.has(system)) throw unknownSystem(system, systems);
    const receipt = await erase(store, app, personId(identityIn(input)), system);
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

function identityIn({ user, system, account }: { user?: string; system?: string; account?: string }): Identity {
  return account ? { system: system!, account } : { user: user! };
}

function unknown(identity: Identity): Problem {
  const [field, id] = 'user' in identity ? ['user', identity.user] : ['account', identity.account];
  return new Problem(404, `Nothing is held about ${field} ${JSON.stringify(id)}.`, { field });
}

function describe(
  { tags, tagged, untagged, disliked }: Personomy,
  limit: number,
): Output<'getProfile'>['systems'][string] {
  const ranked = [...tags].sort(([a, m], [b, n]) => n - m || compareText(a, b));
  const counts = ranked.map(([, count]) => count);
  return {
    assignments: counts.reduce((sum, count) => sum + count, 0),
    resources: tagged.length + untagged.length + disliked.length,
    distinctTags: tags.size,
    entropy: entropyOf(counts),
    tags: ranked.slice(0, limit).map(([tag, count]) => ({ tag, count })),
  };
}

function summarise({ id, activity }: StoredPerson): Output<'listUsers'>['users'][number] {
  const held = activity.filter(({ verb }) => verb !== 'remove');
  const assignments = held.filter(({ tag }) => tag).length;
  const systems = [...new Set(held.map(({ system }) => system))].sort();
  return { ...identityOf(id), systems, assignments, interactions: held.length - assignments };
}

async function topicsOf(portrait: Portrait, { store, app }: Context): Promise<Record<string, number> | null> {
  const knowledge = await loadKnowledge(store, app);
  return namedTopics(knowledge.topics, fingerprintFor(portrait, knowledge).weights);
}

async function report(receipt: Receipt, { store, app }: Context): Promise<Output<'getErasure'>> {
  const { id, system, found, time, cleaned = false } = receipt;
  const deleted = { activity: cleaned, models: await isRebuilt(store, app, receipt) };
  const state = deleted.activity && deleted.models ? 'done' : 'erasing';
  return { id, system, found, requestedAt: new Date(time).toISOString(), state, deleted };
}

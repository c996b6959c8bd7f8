import type { peopleRoutes } from '../../shared/contract/routes/people.ts';
import { Problem } from '../../shared/core/problem.ts';
import { personId } from '../../shared/domain/activity.ts';
import { OVER_LIMIT } from '../../shared/services/identity/capacity.ts';
import { type IdentityLink, linkPeople } from '../../shared/services/identity/links.ts';
import { unlinkAccount } from '../../shared/services/identity/unlink.ts';
import { loadKnowledge } from '../../shared/store/knowledge.ts';
import { resolveIdentities } from '../../shared/store/people/control.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readSequence } from '../../shared/store/sequence.ts';
import { ensureSystems } from '../../shared/store/systems.ts';
import type { Context, Handlers } from './context.ts';

const nameAccount = (system: string, account: string): string =>
  `Account ${JSON.stringify(account)} of ${JSON.stringify(system)}`;

export const linksHandlers: Pick<Handlers<typeof peopleRoutes>, 'linkAccount' | 'unlinkAccount' | 'mergeUsers'> = {
  async linkAccount({ user, system, account }, context) {
    if (!(await link({ from: { system, account }, user }, context))) {
      const message = `${nameAccount(system, account)} is linked to another user. Unlink it first.`;
      throw new Problem(409, message, { field: 'account' });
    }
    return { user, system, account };
  },

  async unlinkAccount({ user, system, account }, { store, app }) {
    const key = personKey(app, personId({ system, account }));
    const [own, users] = await resolveIdentities(store, app, user ? [key, personKey(app, user)] : [key]);
    if (user && own.root !== key && own.root !== users.root) {
      throw new Problem(409, `${nameAccount(system, account)} is linked to another user.`, { field: 'user' });
    }
    if (!(await unlinkAccount(store, app, key, await loadKnowledge(store, app)))) {
      throw new Problem(404, `${nameAccount(system, account)} is not linked.`, { field: 'account' });
    }
    return { system, account };
  },

  async mergeUsers({ from, into }, context) {
    if (!(await link({ from: { user: from }, user: into }, context))) {
      throw new Problem(409, `User ${JSON.stringify(from)} has already been merged into another user.`, {
        field: 'from',
      });
    }
    return { from, into };
  },
};

/** False when the id is somebody else's. */
async function link({ from, user }: IdentityLink, { store, app }: Context): Promise<boolean> {
  const sequence = await readSequence(store, app);
  if ('system' in from) await ensureSystems(store, app, [{ name: from.system, private: true }], sequence);
  const [outcome] = await linkPeople(store, app, [{ from, user }], { sequence, accepted: Date.now(), origin: 'own' });
  if (outcome === 'full') throw new Problem(413, `${OVER_LIMIT}.`);
  return outcome !== 'taken';
}

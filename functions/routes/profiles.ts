import type { Output } from '../../client/client.ts';
import type { peopleRoutes } from '../../shared/contract/routes/people.ts';
import { compareText } from '../../shared/core/compare.ts';
import { borrowedArtifact } from '../../shared/model/borrowed.ts';
import {
  findBorrowedEntities,
  computeFingerprint,
  nameTopics,
  toTaggedText,
} from '../../shared/knowledge/fingerprints/fingerprint.ts';
import { parseIdentity, personId } from '../../shared/domain/activity.ts';
import { computeEntropy, type Personomy } from '../../shared/domain/personomy.ts';
import { ensureFingerprint } from '../../shared/services/identity/fingerprint.ts';
import { loadKnowledge } from '../../shared/store/knowledge.ts';
import { type CachedProfile, readCachedProfile } from '../../shared/store/people/profiles.ts';
import type { StoredPerson } from '../../shared/store/people/read.ts';
import { searchPeople } from '../../shared/services/identity/search.ts';
import { withModel } from '../../shared/services/serving/served.ts';
import type { Context, Handlers } from './context.ts';
import { toIdentity, unknownPerson } from './identity.ts';

export const profilesHandlers: Pick<Handlers<typeof peopleRoutes>, 'getProfile' | 'listUsers'> = {
  async getProfile(input, context) {
    const identity = toIdentity(input);
    const cached = await readCachedProfile(context.store, context.app, personId(identity));
    if (!cached.profile) throw unknownPerson(identity);
    const names = [...cached.profile.keys()].filter((name) => input.account || (input.system ?? name) === name).sort();
    const systems = names.map((name) => [name, describe(cached.profile!.get(name)!, input.limit)] as const);
    return { ...identity, systems: Object.fromEntries(systems), fingerprint: await loadTopics(cached, context) };
  },

  async listUsers(search, { store, app }) {
    const { people, next } = await searchPeople(store, app, search);
    return { users: people.map(summarise), next };
  },
};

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
    entropy: computeEntropy(counts),
    tags: ranked.slice(0, limit).map(([tag, count]) => ({ tag, count })),
  };
}

function summarise({ id, activity }: StoredPerson): Output<'listUsers'>['users'][number] {
  const held = activity.filter(({ verb }) => verb !== 'remove');
  const assignments = held.filter(({ tag }) => tag).length;
  const systems = [...new Set(held.map(({ system }) => system))].sort();
  return { ...parseIdentity(id), systems, assignments, interactions: held.length - assignments };
}

/** The stored fingerprint, unless the model lends topics to some tags that the knowledge base lacks. */
async function loadTopics(cached: CachedProfile, { store, app }: Context): Promise<Record<string, number> | null> {
  const [knowledge, borrowed] = await Promise.all([
    loadKnowledge(store, app),
    withModel(store, app, ({ model }) => model.artifact(borrowedArtifact)),
  ]);
  const subject = toTaggedText(cached.profile!);
  const borrows = findBorrowedEntities(knowledge, subject, borrowed).size > 0;
  const weights = borrows
    ? computeFingerprint(knowledge, subject, { borrowed })
    : ensureFingerprint(cached, knowledge).weights;
  return nameTopics(knowledge.topics, weights);
}

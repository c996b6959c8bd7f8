import type { Input } from '../../client/client.ts';
import type { knowledgeRoutes } from '../../shared/contract/routes/knowledge.ts';
import { stringAt } from '../../shared/core/strings.ts';
import { ifAvailable } from '../../shared/model/model.ts';
import { isPublic } from '../../shared/model/support.ts';
import { borrowedArtifact } from '../../shared/model/borrowed.ts';
import {
  findBorrowedEntities,
  weighLinks,
  fingerprintEntities,
  nameTopics,
  toTaggedText,
} from '../../shared/knowledge/fingerprints/fingerprint.ts';
import { selectConfidentLinks, linkEntities, type TaggedText } from '../../shared/knowledge/fingerprints/link.ts';
import { openView } from '../../shared/knowledge/fingerprints/view.ts';
import { personId } from '../../shared/domain/activity.ts';
import { unknownSystem } from '../../shared/domain/corpus.ts';
import { loadContent, type LiveModel } from '../../shared/model/live.ts';
import { Problem } from '../../shared/core/problem.ts';
import { loadKnowledge } from '../../shared/store/knowledge.ts';
import { readProfile } from '../../shared/store/people/profiles.ts';
import { withModel } from '../../shared/services/serving/served.ts';
import type { Context, Handlers } from './context.ts';

export const fingerprint: Handlers<typeof knowledgeRoutes>['fingerprint'] = async (input, context) => {
  const { store, app, may, bill } = context;
  const [knowledge, { subject, borrowed }] = await Promise.all([
    loadKnowledge(store, app),
    withModel(store, app, async (live) => {
      const given = await resolveSubject(input, live, context);
      return {
        subject: given,
        borrowed: given.tags && (await ifAvailable(() => live.model.artifact(borrowedArtifact))),
      };
    }),
  ]);
  const links = linkEntities(knowledge, subject);
  const entities = weighLinks(links, borrowed && findBorrowedEntities(knowledge, subject, borrowed));
  const weights = fingerprintEntities(knowledge, entities, input);
  // Mentions quote a person's tags and posts, which only an admin key may read.
  const shown = input.user === undefined || may('admin') ? selectConfidentLinks(links) : [];
  bill('characters', (input.text ?? input.tags?.join('') ?? '').length);
  return {
    topics: nameTopics(openView(knowledge, input).topics, weights),
    entities: shown.map(({ article, confidence, spot: { source, start, end } }) => ({
      title: stringAt(knowledge.titles, article),
      mention: source.slice(start, end),
      start,
      end,
      tag: source === subject.text ? undefined : source,
      confidence,
    })),
    knowledge: knowledge.name,
    knowledgeId: knowledge.id,
  };
};

async function resolveSubject(
  { text, tags, user, resource, system }: Input<'fingerprint'>,
  live: LiveModel,
  { store, app, may }: Context,
): Promise<TaggedText> {
  if (resource !== undefined) return loadContent(live, { system: system!, id: resource }, 'resource');
  if (user === undefined) return { text, tags };
  const profile = await readProfile(store, app, personId({ user }));
  if (!profile) throw new Problem(404, `There is no user ${JSON.stringify(user)}.`, { field: 'user' });
  const isReadable = (name: string): boolean => may('admin') || isPublic(live.systems, name);
  if (system !== undefined) {
    if (!live.systems.some(({ name }) => name === system)) throw unknownSystem(system, live.systems);
    if (!isReadable(system)) {
      throw new Problem(403, 'A fingerprint in a private system needs a key with the admin scope', { field: 'system' });
    }
  }
  return toTaggedText(new Map([...profile].filter(([name]) => name === (system ?? name) && isReadable(name))));
}

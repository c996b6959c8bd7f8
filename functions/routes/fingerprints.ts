import type { Input } from '../../shared/api/client.ts';
import type { knowledgeRoutes } from '../../shared/api/routes/knowledge.ts';
import { stringAt } from '../../shared/arrays/strings.ts';
import { borrowedPart } from '../../shared/fingerprints/borrowed.ts';
import {
  borrowedBy,
  entitiesIn,
  fingerprintOfEntities,
  namedTopics,
  profileSubject,
} from '../../shared/fingerprints/fingerprint.ts';
import { confidentLinks, linksOf, type Subject } from '../../shared/fingerprints/link.ts';
import { viewOf } from '../../shared/fingerprints/view.ts';
import { personId } from '../../shared/folksonomy/activity.ts';
import { unknownSystem } from '../../shared/folksonomy/corpus.ts';
import { contentOf, type Live } from '../../shared/model/live.ts';
import { Problem } from '../../shared/problem.ts';
import { loadKnowledge } from '../../shared/store/knowledge.ts';
import { readProfile } from '../../shared/store/people/profiles.ts';
import { withModel } from '../../shared/store/served.ts';
import type { Context, Handlers } from './context.ts';

export const fingerprint: Handlers<typeof knowledgeRoutes>['fingerprint'] = async (input, context) => {
  const { store, app, may, bill } = context;
  const [knowledge, { subject, borrowed }] = await Promise.all([
    loadKnowledge(store, app),
    withModel(store, app, async (live) => {
      const given = await subjectOf(input, live, context);
      return { subject: given, borrowed: given.tags && (await live.model.part(borrowedPart)) };
    }),
  ]);
  const links = linksOf(knowledge, subject);
  const entities = entitiesIn(links, borrowed && borrowedBy(knowledge, subject, borrowed));
  const weights = fingerprintOfEntities(knowledge, entities, input);
  // Mentions quote a person's tags and posts, which only an admin key may read.
  const shown = input.user === undefined || may('admin') ? confidentLinks(links) : [];
  bill('characters', (input.text ?? input.tags?.join('') ?? '').length);
  return {
    topics: namedTopics(viewOf(knowledge, input).topics, weights),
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

async function subjectOf(
  { text, tags, user, resource, system }: Input<'fingerprint'>,
  live: Live,
  { store, app }: Context,
): Promise<Subject> {
  if (resource !== undefined) return contentOf(live, { system: system!, id: resource }, 'resource');
  if (user === undefined) return { text, tags };
  const profile = await readProfile(store, app, personId({ user }));
  if (!profile) throw new Problem(404, `There is no user ${JSON.stringify(user)}.`, { field: 'user' });
  if (system === undefined) return profileSubject(profile);
  if (!live.systems.some(({ name }) => name === system)) throw unknownSystem(system, live.systems);
  return profileSubject(new Map([...profile].filter(([name]) => name === system)));
}

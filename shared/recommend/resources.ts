import { valueAt } from '../arrays/search.ts';
import { columnsOf, rowOf } from '../arrays/sparse.ts';
import { find, stringAt } from '../arrays/strings.ts';
import { SHOWN } from '../folksonomy/corpus.ts';
import { likedIn } from '../folksonomy/personomy.ts';
import type { ListedResource } from '../folksonomy/resource.ts';
import { normaliseTag } from '../folksonomy/tag.ts';
import { resourcePopularityPart, resourceTagsPart } from '../model/counts.ts';
import type { LiveCatalogue } from '../model/live.ts';
import { tagsPart } from '../model/names.ts';
import { termsOf } from '../words/terms.ts';
import type { Features } from './diversity.ts';
import { topicTest } from './topics.ts';
import { matchTests, type Subject, type Test, type Universe } from './universe.ts';

/** What a word of the title counts for beside a tag, in judging how alike two resources are. */
const TITLE_WEIGHT = 0.5;

const isListed = ({ hidden, deleted }: ListedResource): boolean => !hidden && !deleted;

export async function resourceUniverse(catalogue: LiveCatalogue): Promise<Universe> {
  const { model, name: system, ids, columns, changed, added } = catalogue;
  // A changed resource that nobody has touched is scored like a new one, as the model knows only its old content.
  const users = changed.size ? (await model.part(resourcePopularityPart, system)).users : [];
  const fresh = new Map(added);
  for (const [item, resource] of changed) if (!users[item]) fresh.set(resource.id, resource);

  /** Asks the resource as it is now if it is newer than the model, and the model otherwise. */
  const either =
    <T>(now: (resource: ListedResource) => T, built: (item: number) => T) =>
    (subject: Subject): T => {
      const resource = typeof subject === 'string' ? fresh.get(subject) : changed.get(subject);
      return resource ? now(resource) : built(subject as number);
    };

  const hasLabel = (name: string): Test => {
    const label = find(columns.labelNames, name);
    return either(
      ({ labels }) => labels?.includes(name) ?? false,
      (item) => valueAt(columns.labels, item, label) > 0,
    );
  };

  async function tagTests(match: Parameters<typeof matchTests>[0]): Promise<Test[]> {
    const [names, counts] = await Promise.all([model.part(tagsPart), model.part(resourceTagsPart, system)]);
    return matchTests(match, (given) => {
      const name = normaliseTag(given);
      const tag = find(names, name);
      const inCatalogue = either(
        ({ tags }) => tags?.includes(name) ?? false,
        (item) => valueAt(columns.tags, item, tag) > 0,
      );
      const byCrowd = (item: number): boolean => valueAt(counts, item, tag) > valueAt(columns.tags, item, tag);
      return (subject) => inCatalogue(subject) || (typeof subject === 'number' && byCrowd(subject));
    });
  }

  const firstSeen = either(
    (resource) => resource.added,
    (item) => columns.firstSeen[item],
  );
  const describe = either<{ title?: string; url?: string }>(
    ({ title, url }) => ({ title: title || undefined, url: url || undefined }),
    (item) => ({ title: stringAt(columns.titles, item) || undefined, url: stringAt(columns.urls, item) || undefined }),
  );
  const isShown = either(isListed, (item) => columns.state[item] === SHOWN);

  return {
    ids,
    fresh: [...fresh.values()].filter(isListed),
    normalise: (id) => id,
    isShown: (subject) => isShown(subject) && !(typeof subject === 'number' && changed.has(subject) && !users[subject]),
    seen: ({ own }) => likedIn(own).concat(own.disliked),
    describe: ({ id, item }) => describe(item < 0 ? id : item),
    async testsOf({ labels, tags, topics, since }, field) {
      return [
        ...(labels ? matchTests(labels, hasLabel) : []),
        ...(tags ? await tagTests(tags) : []),
        ...(topics ? matchTests(topics, await topicTest(catalogue, `${field}.topics`)) : []),
        ...(since === undefined ? [] : [(subject: Subject) => firstSeen(subject) >= since]),
      ];
    },
    async featuresOf(entries) {
      const [names, counts] = await Promise.all([model.part(tagsPart), model.part(resourceTagsPart, system)]);
      return entries.map(({ id, item }): Features => {
        const { tags = [], labels = [] } = item < 0 ? fresh.get(id)! : {};
        const features = new Map(tags.map((tag) => [tag, 1]));
        for (const label of labels) features.set(label, 1);
        if (item >= 0) {
          for (const [tag, count] of rowOf(counts, item)) features.set(stringAt(names, tag), count);
          for (const label of columnsOf(columns.labels, item)) features.set(stringAt(columns.labelNames, label), 1);
        }
        for (const term of termsOf(describe(item < 0 ? id : item).title ?? '')) features.set(`\0${term}`, TITLE_WEIGHT);
        return features;
      });
    },
  };
}

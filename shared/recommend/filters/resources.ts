import { valueAt } from '../../core/search.ts';
import { rowColumns, readRow } from '../../core/sparse-matrix.ts';
import { find, stringAt } from '../../core/strings.ts';
import { SHOWN } from '../../domain/corpus.ts';
import { listLiked } from '../../domain/personomy.ts';
import type { ListedResource } from '../../domain/resource.ts';
import { normaliseTag } from '../../core/tag.ts';
import { resourcePopularityArtifact, resourceTagsArtifact } from '../../model/counts.ts';
import type { LiveCatalogue } from '../../model/live.ts';
import { tagsArtifact } from '../../model/names.ts';
import { extractTerms } from '../../core/terms.ts';
import type { ItemTerms } from './diversity.ts';
import { compileTopicTest } from './topics.ts';
import { compileMatch, type ItemRef, type ItemFilter, type ItemDomain } from './item-domain.ts';

/** What a word of the title counts for beside a tag, in judging how alike two resources are. */
const TITLE_WEIGHT = 0.5;

const isListed = ({ hidden, deleted }: ListedResource): boolean => !hidden && !deleted;

export async function createResourceDomain(catalogue: LiveCatalogue): Promise<ItemDomain> {
  const { model, name: system, ids, columns, changed, added } = catalogue;
  // A changed resource that nobody has touched is scored like a new one, as the model knows only its old content.
  const users = changed.size ? (await model.artifact(resourcePopularityArtifact, system)).users : [];
  const fresh = new Map(added);
  for (const [item, resource] of changed) if (!users[item]) fresh.set(resource.id, resource);

  /** Asks the resource as it is now if it is newer than the model, and the model otherwise. */
  const either =
    <T>(now: (resource: ListedResource) => T, built: (item: number) => T) =>
    (ref: ItemRef): T => {
      const resource = typeof ref === 'string' ? fresh.get(ref) : changed.get(ref);
      return resource ? now(resource) : built(ref as number);
    };

  const hasLabel = (name: string): ItemFilter => {
    const label = find(columns.labelNames, name);
    return either(
      ({ labels }) => labels?.includes(name) ?? false,
      (item) => valueAt(columns.labels, item, label) > 0,
    );
  };

  async function compileTagTests(match: Parameters<typeof compileMatch>[0]): Promise<ItemFilter[]> {
    const [names, counts] = await Promise.all([
      model.artifact(tagsArtifact),
      model.artifact(resourceTagsArtifact, system),
    ]);
    return compileMatch(match, (given) => {
      const name = normaliseTag(given);
      const tag = find(names, name);
      const inCatalogue = either(
        ({ tags }) => tags?.includes(name) ?? false,
        (item) => valueAt(columns.tags, item, tag) > 0,
      );
      const byCrowd = (item: number): boolean => valueAt(counts, item, tag) > valueAt(columns.tags, item, tag);
      return (ref) => inCatalogue(ref) || (typeof ref === 'number' && byCrowd(ref));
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
    isShown: (ref) => isShown(ref) && !(typeof ref === 'number' && changed.has(ref) && !users[ref]),
    seen: ({ own }) => listLiked(own).concat(own.disliked),
    describe: ({ id, item }) => describe(item < 0 ? id : item),
    async compileFilter({ labels, tags, topics, since }, field) {
      return [
        ...(labels ? compileMatch(labels, hasLabel) : []),
        ...(tags ? await compileTagTests(tags) : []),
        ...(topics ? compileMatch(topics, await compileTopicTest(catalogue, `${field}.topics`)) : []),
        ...(since === undefined ? [] : [(ref: ItemRef) => firstSeen(ref) >= since]),
      ];
    },
    async listTerms(entries) {
      const [names, counts] = await Promise.all([
        model.artifact(tagsArtifact),
        model.artifact(resourceTagsArtifact, system),
      ]);
      return entries.map(({ id, item }): ItemTerms => {
        const { tags = [], labels = [] } = item < 0 ? fresh.get(id)! : {};
        const terms = new Map(tags.map((tag) => [tag, 1]));
        for (const label of labels) terms.set(label, 1);
        if (item >= 0) {
          for (const [tag, count] of readRow(counts, item)) terms.set(stringAt(names, tag), count);
          for (const label of rowColumns(columns.labels, item)) terms.set(stringAt(columns.labelNames, label), 1);
        }
        for (const term of extractTerms(describe(item < 0 ? id : item).title ?? ''))
          terms.set(`\0${term}`, TITLE_WEIGHT);
        return terms;
      });
    },
  };
}

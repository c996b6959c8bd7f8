import type { QuantisedMatrix } from '../../core/sparse-matrix.ts';
import { type Dictionary, find, sizeOf, stringAt } from '../../core/strings.ts';
import { resourcesArtifact } from '../../model/names.ts';
import type { Item, Shortlist } from '../query/shortlist.ts';
import { userIndexArtifacts } from './indexes.ts';
import { type ItemStats, itemStatsArtifacts, type RankedKind } from './item-stats.ts';
import type { Signals } from './signals.ts';

/** What candidate sources and features are given: one user's signals, and the items of one kind. */
export interface RankingContext extends Pick<Shortlist, 'size' | 'selection'> {
  signals: Signals;
  kind: RankedKind;
  ids: Dictionary;
  /** The items that the model lacks, which are numbered on from its last. */
  newIds: readonly string[];
  stats: ItemStats;
  /** User by item. */
  userItems: QuantisedMatrix;
  /** By item: how many users have it. */
  userCounts: Uint32Array;
  /** The items that the user already has. */
  seen: ReadonlySet<number>;
}

/** `size` and `selection` say how many items the request wants, and which. They never change a score. */
export async function loadContext(
  signals: Signals,
  kind: RankedKind,
  { size, selection }: Pick<Shortlist, 'size' | 'selection'>,
): Promise<RankingContext> {
  const { model, query, indexes, tagNames } = signals;
  const [stats, userItems, ids] = await Promise.all([
    model.artifact(itemStatsArtifacts[kind], query.system),
    model.artifact(userIndexArtifacts[kind].vectors, query.system),
    kind === 'tags' ? tagNames : model.artifact(resourcesArtifact, query.system),
  ]);
  const [newIds, index, seen] =
    kind === 'tags'
      ? [signals.newTags, indexes.usersByTag, query.own.tags.keys().map((name) => find(tagNames, name))]
      : [query.fresh.map(({ id }) => id), indexes.usersByResource, signals.ownResources.index];
  const userCounts = index.documentFrequency;
  return { signals, kind, size, selection, ids, newIds, stats, userItems, userCounts, seen: new Set(seen) };
}

export function isNew({ ids }: RankingContext, item: number): boolean {
  return item >= sizeOf(ids);
}

/** An item as a shortlist names it. */
export function identify({ ids, newIds }: RankingContext, item: number): Item {
  return item < sizeOf(ids) ? { id: stringAt(ids, item), item } : { id: newIds[item - sizeOf(ids)], item: -1 };
}

/** The inverse of `identify`. */
export function numberItem({ ids, newIds }: RankingContext, { id, item }: Item): number {
  return item < 0 ? sizeOf(ids) + newIds.indexOf(id) : item;
}

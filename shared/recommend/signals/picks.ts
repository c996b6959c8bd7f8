import { memoise } from '../../core/memoise.ts';
import { accumulate, type SparseVector, sumOverRow, withDense } from '../../core/sparse-vector.ts';
import { sizeOf, stringAt } from '../../core/strings.ts';
import { weighUnconfirmed } from '../../model/confirmed-tags.ts';
import type { Signals } from './signals.ts';

/** The picked tags of a resource that is newer than the model, and so is in no index. */
export function listFreshPicks({ indexes, query: { fresh, picked } }: Signals, resource: number): string[] {
  const position = resource - sizeOf(indexes.resourceTags);
  return position < 0 ? [] : picked.filter((tag) => fresh[position].tags?.includes(tag));
}

/** Those resources, by how many picked tags they have. */
export const matchFreshPicks = memoise((signals: Signals): SparseVector => {
  const { indexes, query, size } = signals;
  const first = sizeOf(indexes.resourceTags);
  return accumulate(size, (into) => {
    if (query.picked.length)
      query.fresh.forEach((_, i) => into.add(first + i, listFreshPicks(signals, first + i).length));
  });
});

/** For each resource: how many of the picked tags it has, and the weight of its probability among those with as many. */
export function countPicks(signals: Signals, resources: number[]): { picks: number; weight: number }[] {
  const { confirmedTags, resourceTags } = signals.indexes;
  return withDense(signals.picked, signals.size, (dense) =>
    resources.map((item) => {
      const picks = sumOverRow(confirmedTags, item, dense) + listFreshPicks(signals, item).length;
      if (picks || !sumOverRow(resourceTags, item, dense)) return { picks, weight: 1 };
      // Picks that are not confirmed count as one, and only where there is no other.
      return { picks: 1, weight: weighUnconfirmed(resourceTags, confirmedTags, item) };
    }),
  );
}

/** How many of the picked tags are on any of the target's resources. Others may be private, and must change no score. */
export function countKnownPicks(signals: Signals): number {
  const { indexes, tagNames, picked } = signals;
  const indexed = picked.index.filter((tag) => indexes.resourcesByTag.documentFrequency[tag] > 0);
  const onFresh = Array.from(matchFreshPicks(signals).index, (item) => listFreshPicks(signals, item)).flat();
  return new Set([...Array.from(indexed, (tag) => stringAt(tagNames, tag)), ...onFresh]).size;
}

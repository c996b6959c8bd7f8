import { memoise } from '../../core/memoise.ts';
import { accumulate, type SparseVector, sumOverRow, withDense } from '../../core/sparse-vector.ts';
import { sizeOf, stringAt } from '../../core/strings.ts';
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

/** How many of the picked tags each resource has. */
export function countPicks(signals: Signals, resources: number[]): number[] {
  return withDense(signals.picked, signals.size, (dense) =>
    resources.map(
      (item) => sumOverRow(signals.indexes.resourceTags, item, dense) + listFreshPicks(signals, item).length,
    ),
  );
}

/** How many of the picked tags are on any of the target's resources. Others may be private, and must change no score. */
export function countKnownPicks(signals: Signals): number {
  const { indexes, tagNames, picked } = signals;
  const indexed = picked.index.filter((tag) => indexes.resourcesByTag.documentFrequency[tag] > 0);
  const onFresh = Array.from(matchFreshPicks(signals).index, (item) => listFreshPicks(signals, item)).flat();
  return new Set([...Array.from(indexed, (tag) => stringAt(tagNames, tag)), ...onFresh]).size;
}

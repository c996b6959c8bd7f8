import { memoise } from '../../core/memoise.ts';
import type { Collector } from '../../core/top-k.ts';
import type { Resource } from '../../domain/resource.ts';
import type { Item, Shortlist } from '../query/shortlist.ts';

// A catalogue is searched in two segments, each with indexes of the same kind: the model's resources, then the fresh.

/** A shortlist as one segment sees it, which numbers its items from 0. */
export interface SegmentCollector extends Collector {
  admits: (item: number) => boolean;
  candidates?: readonly number[];
}

const NONE: readonly Resource[] = [];

export function splitBySegment(shortlist: Shortlist, fresh: readonly Resource[]): SegmentCollector[] {
  const makeCollector = (rest: Omit<SegmentCollector, 'floor'>): SegmentCollector => ({
    ...rest,
    get floor() {
      return shortlist.floor;
    },
  });
  return [
    makeCollector({
      offer: (item, score) => shortlist.offer(item, score),
      admits: (item) => shortlist.admits(item),
      candidates: shortlist.selection.candidates,
    }),
    makeCollector({
      offer: (item, score) => shortlist.offerNew(fresh[item].id, score),
      admits: (item) => shortlist.selection.factorOfNew(fresh[item].id) > 0,
    }),
  ];
}

const numberFresh = memoise((fresh: readonly Resource[]) => new Map(fresh.map(({ id }, item) => [id, item])));

export function locateItem({ id, item }: Item, fresh: readonly Resource[]): [segment: number, item: number] {
  return item < 0 ? [1, numberFresh(fresh).get(id)!] : [0, item];
}

/** Indexes fresh resources once for each list of them and each `basis`, an artifact of the model that the index rests on. */
export function memoiseFresh<Basis extends object, Rest extends unknown[], Index>(
  buildIndex: (fresh: readonly Resource[], basis: Basis, ...rest: Rest) => Index,
): typeof buildIndex {
  const cache = new WeakMap<Basis, WeakMap<readonly Resource[], Index>>();
  return (fresh, basis, ...rest) => {
    const indexes = cache.get(basis) ?? cache.set(basis, new WeakMap()).get(basis)!;
    const key = fresh.length ? fresh : NONE;
    return indexes.get(key) ?? indexes.set(key, buildIndex(fresh, basis, ...rest)).get(key)!;
  };
}

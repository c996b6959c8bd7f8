import { compareText } from '../../core/compare.ts';
import { sumVectors, takeTop, toVector } from '../../core/sparse-vector.ts';
import { ifAvailable } from '../../model/model.ts';
import type { RankingContext } from '../signals/context.ts';
import * as registry from './registry.ts';
import { type CandidateSource, selectBest } from './source.ts';

export const CANDIDATE_SOURCES: CandidateSource[] = Object.values(registry).sort((a, b) => compareText(a.name, b.name));

export interface Candidates {
  items: number[];
  /** How many of the first items are the pool. Features are scaled by these alone, so no filter or page changes them. */
  pool: number;
  /** Whether the first stage found anything for this user. */
  isPersonalised: boolean;
}

const POOL = 140;
const NOTHING = toVector([]);

/**
 * The first stage. The pool is the best items that the user lacks, whatever the request selects. After it come the best
 * that the request admits. A source that needs an unavailable artifact proposes nothing.
 */
export async function retrieveCandidates(context: RankingContext): Promise<Candidates> {
  const sources = CANDIDATE_SOURCES.filter(({ kind = context.kind }) => kind === context.kind);
  const scores = await Promise.all(sources.map((source) => ifAvailable(() => source.compute?.(context))));
  const sum = sumVectors(
    context.signals.size,
    scores.map((vector) => vector ?? NOTHING),
    sources.map(({ prior = 1 }) => prior),
  );
  const isUnseen = (item: number): boolean => !context.seen.has(item);
  const reserved = sources.flatMap((source) => source.reserve?.(context) ?? []);
  const pool = new Set([...takeTop(sum, POOL, isUnseen).index, ...reserved.filter(isUnseen)]);

  const selected = selectBest(context, (offer) => {
    for (let i = 0; i < sum.index.length; i++) offer(sum.index[i], sum.value[i]);
  });
  const found = await Promise.all(
    sources.map((source) => ifAvailable(() => source.search?.(context, selected.length))),
  );
  const items = [...new Set([...pool, ...selected, ...found.flatMap((more) => more ?? [])])];
  return { items, pool: pool.size, isPersonalised: sum.index.length > 0 };
}

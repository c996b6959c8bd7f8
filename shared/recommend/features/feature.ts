import type { Artifact } from '../../model/model.ts';
import type { Candidates } from '../candidates/retrieve.ts';
import type { RankingContext } from '../signals/context.ts';
import type { RankedKind } from '../signals/item-stats.ts';
import type { ReasonKind } from './reasons.ts';

/** One input of `auto`'s ranker. Training and serving both compute it with this code. */
export interface Feature {
  /** Its weights are stored under this name. */
  name: string;
  /** Raised whenever its values change in meaning, so that weights fitted to the old ones are not used. Default 1. */
  version?: number;
  /** The only kind of item that it describes. */
  kind?: RankedKind;
  /** Its weight in the log-odds where there is nothing to learn from. */
  prior: number;
  /** What it is evidence of. A feature with a reason is 0 for a candidate that has no such evidence. */
  reason?: ReasonKind;
  /** The artifacts that it reads besides its context. Builds store them. */
  needs?: Artifact<unknown>[];
  /** A value for each candidate, of about 0 to 1 or a logarithm. Items that are newer than the model are among them. */
  compute(context: RankingContext, candidates: Candidates): number[] | Promise<number[]>;
}

/** Takes 0 to 0 and 1 to 1, and is steep near 0, where a little evidence differs much from none. */
export function compress(score: number): number {
  return score && Math.log(1 + 10 * score) / Math.log(11);
}

/** Scores as compressed shares of the pool's best. */
export function scaleToPool(scores: number[], { pool }: Candidates): number[] {
  let best = 0;
  for (let i = 0; i < pool; i++) best = Math.max(best, scores[i]);
  return scores.map((score) => score && compress(Math.min(1.5, score / best)));
}

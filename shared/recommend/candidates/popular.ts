import type { CandidateSource } from './source.ts';

/** The most popular items, which a fitted ranker may find to be the better bet. */
export const popular: CandidateSource = { name: 'popular', reserve: ({ stats }) => stats.popular };

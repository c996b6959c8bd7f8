import { searchContent } from '../content/search.ts';
import type { Strategy } from '../query/strategy.ts';

/** Ranks resources by their titles, texts and tags alone. */
export const content: Strategy = async (model, query, shortlist) =>
  (await searchContent(model, query, shortlist)).explain;

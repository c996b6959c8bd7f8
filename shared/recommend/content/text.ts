import * as z from 'zod';
import { parse } from '../../contract/parse.ts';
import type { Strategy } from '../query/strategy.ts';
import { collectInterests } from './interests.ts';
import { selectKeywords, textOptions } from './keywords.ts';
import { prepareSearches } from './search.ts';
import { splitBySegment, locateItem } from './segments.ts';
import { freshTermIndex, termIndexArtifact } from './term-index.ts';

const request = z.object({ options: textOptions });

/** The baseline of Kawase et al., MoreLikeThis: BM25 over the query's most representative terms. */
export const text: Strategy = async (model, query, shortlist) => {
  const { options } = parse(request, query);
  const [interests, index] = await Promise.all([
    collectInterests(model, query),
    model.artifact(termIndexArtifact, query.system),
  ]);
  const indexes = [index, freshTermIndex(query.fresh, index)];
  const searches = prepareSearches(selectKeywords(interests, indexes, options), indexes);
  splitBySegment(shortlist, query.fresh).forEach((outlet, segment) => searches[segment].offerTo(outlet));
  return (entry) => {
    const [segment, item] = locateItem(entry, query.fresh);
    return searches[segment].reasonsFor(item);
  };
};

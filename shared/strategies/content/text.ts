import * as z from 'zod';
import { parse } from '../../api/parse.ts';
import type { Strategy } from '../strategy.ts';
import { interestsOf } from './interests.ts';
import { keywordsOf, textOptions } from './keywords.ts';
import { searchesOf } from './search.ts';
import { outletsOf, placeOf } from './segments.ts';
import { freshTermIndex, termIndexPart } from './term-index.ts';

const request = z.object({ options: textOptions });

/** The baseline of Kawase et al., MoreLikeThis: BM25 over the query's most representative terms. */
export const text: Strategy = async (model, query, shortlist) => {
  const { options } = parse(request, query);
  const [interests, index] = await Promise.all([interestsOf(model, query), model.part(termIndexPart, query.system)]);
  const indexes = [index, freshTermIndex(query.fresh, index)];
  const searches = searchesOf(keywordsOf(interests, indexes, options), indexes);
  outletsOf(shortlist, query.fresh).forEach((outlet, segment) => searches[segment].offerTo(outlet));
  return (entry) => {
    const [segment, item] = placeOf(entry, query.fresh);
    return searches[segment].reasonsFor(item);
  };
};

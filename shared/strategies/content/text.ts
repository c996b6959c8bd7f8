import * as z from 'zod';
import { parse } from '../../api/parse.ts';
import { offerProducts } from '../../ranking/cosine.ts';
import type { Strategy } from '../strategy.ts';
import { interestsOf } from './documents.ts';
import { keywordsOf, termReasons, textOptions, vectorIn } from './keywords.ts';
import { outletsOf, placeOf } from './segments.ts';
import { freshTermIndex, termIndexPart } from './term-index.ts';

const request = z.object({ options: textOptions });

/** The baseline of Kawase et al., MoreLikeThis: BM25 over the query's most representative terms. */
export const text: Strategy = async (model, query, shortlist) => {
  const { options } = parse(request, query);
  const [interests, index] = await Promise.all([interestsOf(model, query), model.part(termIndexPart, query.system)]);
  const indexes = [index, freshTermIndex(query.fresh, index)];
  const keywords = keywordsOf(interests, indexes, options);
  outletsOf(shortlist, query.fresh).forEach((outlet, i) =>
    offerProducts(indexes[i].postings, vectorIn(keywords, i), outlet),
  );
  return (entry) => termReasons(keywords, indexes, ...placeOf(entry, query.fresh));
};

import * as z from 'zod';
import { parse } from '../../contract/parse.ts';
import type { Strategy } from '../query/strategy.ts';
import { collectInterests } from '../content/interests.ts';
import { selectKeywords, textOptions } from '../content/keywords.ts';
import { prepareSearches } from '../content/keyword-search.ts';
import { splitBySegment, locateItem } from '../content/segments.ts';
import { freshTermIndex, termIndexArtifact } from '../content/term-index.ts';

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
  splitBySegment(shortlist, query.fresh).forEach((collector, segment) => searches[segment].offerTo(collector));
  return (entry) => {
    const [segment, item] = locateItem(entry, query.fresh);
    return searches[segment].explain(item);
  };
};

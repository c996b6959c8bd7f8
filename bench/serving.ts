import { type Recommendations, recommendationsRoutes } from '../shared/api/routes/recommendations.ts';
import type { Corpus } from '../shared/folksonomy/corpus.ts';
import type { Profile } from '../shared/folksonomy/personomy.ts';
import { liveOf } from '../shared/model/live.ts';
import { type Source, sourceOf } from '../shared/model/model.ts';
import { recommend } from '../shared/recommend/recommend.ts';
import { TARGET } from './generate.ts';

export const noKnowledge = (): Promise<never> => Promise.reject(new Error('This benchmark has no knowledge base'));

export interface Serving {
  model: Source;
  /** All that a warm API function computes for a call: it checks the request, ranks, and explains each item. */
  ask: (request: object, profile: Profile) => Promise<Recommendations>;
}

export function servingOf(corpus: Corpus): Serving {
  const model = sourceOf(corpus, noKnowledge);
  const live = liveOf(model, { systems: model.systems, changes: [], isErased: () => false });
  const { input } = recommendationsRoutes.recommend;
  return { model, ask: (request, profile) => recommend(live, input.parse({ system: TARGET, ...request }), profile) };
}

import { type Recommendations, recommendationsRoutes } from '../shared/contract/routes/recommendations.ts';
import type { Corpus } from '../shared/domain/corpus.ts';
import type { Profile } from '../shared/domain/personomy.ts';
import { overlayChanges } from '../shared/model/live.ts';
import { type LazyModel, createLazyModel } from '../shared/model/model.ts';
import { recommend } from '../shared/recommend/recommend.ts';
import { TARGET } from './generate.ts';

export const noKnowledge = (): Promise<never> => Promise.reject(new Error('This benchmark has no knowledge base'));

export interface Serving {
  model: LazyModel;
  /** All that a warm API function computes for a call: it checks the request, ranks, and explains each item. */
  ask: (request: object, profile: Profile) => Promise<Recommendations>;
}

export function prepareServing(corpus: Corpus): Serving {
  const model = createLazyModel(corpus, noKnowledge);
  const live = overlayChanges(model, { systems: model.systems, changes: [], isErased: () => false });
  const { input } = recommendationsRoutes.recommend;
  return { model, ask: (request, profile) => recommend(live, input.parse({ system: TARGET, ...request }), profile) };
}

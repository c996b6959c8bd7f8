import { memoise } from '../../core/memoise.ts';
import { multiply, raiseTo, type SparseVector, sumVectors, takeTop } from '../../core/sparse-vector.ts';
import { predictResources } from './neighbourhoods.ts';
import type { Signals } from './signals.ts';
import { queryVector, search } from './tfidf-index.ts';

/** Weights of tags that describe the user. */
export type TagSignal = (signals: Signals) => SparseVector;

const SIMILAR_TAGS = 150;
/** How many of the best matches give their tags as feedback. */
const FEEDBACK_RESOURCES = 40;

/** The target's tags that share words with the user's, with their cosines. */
export const findSimilarTags = memoise(({ indexes, words }: Signals) =>
  takeTop(search(indexes.tagsByWord, words), SIMILAR_TAGS),
);

/** Query expansion: the user's tags and those worded like them, as a query of the resources' index. */
export const expandTags = memoise((signals: Signals) => {
  const expanded = sumVectors(signals.size, [signals.tags, raiseTo(4, findSimilarTags(signals))]);
  return queryVector(signals.indexes.resourcesByTag, expanded);
});

/** Resources by their cosine with the expanded tags. */
export const matchResources = memoise((signals: Signals) =>
  multiply(expandTags(signals), signals.indexes.resourcesByTag.postings),
);

export const ownProfile: TagSignal = ({ tags }) => tags;

export const similarProfile: TagSignal = memoise((signals) => raiseTo(2, findSimilarTags(signals)));

/** Pseudo-relevance feedback: the tags of the resources that match best. */
export const relatedProfile: TagSignal = memoise((signals) =>
  multiply(takeTop(matchResources(signals), FEEDBACK_RESOURCES), signals.indexes.resourceTags),
);

/** How everybody tags the user's resources. */
export const crowdProfile: TagSignal = memoise(({ crowdTags }) => raiseTo(2, crowdTags));

/** The tags of the resources that the nearest users have. */
export const neighbourProfile: TagSignal = memoise((signals) =>
  multiply(predictResources(signals), signals.indexes.resourceTags),
);

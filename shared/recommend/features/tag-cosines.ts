import { dotRow, withDense } from '../../core/sparse-vector.ts';
import {
  crowdProfile,
  neighbourProfile,
  ownProfile,
  relatedProfile,
  similarProfile,
  type TagSignal,
} from '../signals/tag-profiles.ts';
import { tfIdf } from '../signals/tfidf-index.ts';
import { type Feature, scaleToPool } from './feature.ts';
import { LIKED_RESOURCES, OWN_TAGS, RELATED_TAGS, SIMILAR_TAGS, SIMILAR_USERS } from './reasons.ts';

export const ownTags: Feature = { name: 'own-tags', prior: 1.5, reason: OWN_TAGS, compute: matchProfile(ownProfile) };

export const similarTags: Feature = {
  name: 'similar-tags',
  prior: 0.7,
  reason: SIMILAR_TAGS,
  compute: matchProfile(similarProfile),
};

export const relatedTags: Feature = {
  name: 'related-tags',
  prior: 0.4,
  reason: RELATED_TAGS,
  compute: matchProfile(relatedProfile),
};

export const crowdTags: Feature = {
  name: 'crowd-tags',
  prior: 0.8,
  reason: LIKED_RESOURCES,
  compute: matchProfile(crowdProfile),
};

export const neighbourTags: Feature = {
  name: 'neighbour-tags',
  prior: 0.5,
  reason: SIMILAR_USERS,
  compute: matchProfile(neighbourProfile),
};

/** A resource's TF-IDF cosine with a tag profile, or a tag's weight in it. */
function matchProfile(profile: TagSignal): Feature['compute'] {
  return ({ signals, kind }, candidates) => {
    const { resourcesByTag, resourceTags } = signals.indexes;
    const weights = kind === 'tags' ? profile(signals) : tfIdf(resourcesByTag, profile(signals));
    const scores = withDense(weights, signals.size, (dense) =>
      candidates.items.map((item) => (kind === 'tags' ? dense[item] : dotRow(resourceTags, item, dense))),
    );
    return scaleToPool(scores, candidates);
  };
}

import { mapValues, normaliseMax } from '../../core/sparse-vector.ts';
import {
  crowdProfile,
  neighbourProfile,
  ownProfile,
  relatedProfile,
  similarProfile,
  type TagSignal,
} from '../signals/tag-profiles.ts';
import type { CandidateSource } from './source.ts';

/** The user's own tags, whether or not the target has them yet. */
export const ownTags: CandidateSource = {
  name: 'own-tags',
  kind: 'tags',
  prior: 1.5,
  compute: ({ signals }) => normaliseMax(ownProfile(signals)),
};

export const similarTags = proposeTargetTags('similar-tags', 0.7, similarProfile);
export const relatedTags = proposeTargetTags('related-tags', 0.4, relatedProfile);
export const crowdTags = proposeTargetTags('crowd-tags', 0.8, crowdProfile);
export const neighbourTags = proposeTargetTags('neighbour-tags', 0.5, neighbourProfile);

/** Only the target's tags: another system's are not offered to somebody who does not use them. */
function proposeTargetTags(name: string, prior: number, profile: TagSignal): CandidateSource {
  return {
    name,
    kind: 'tags',
    prior,
    compute({ signals, userCounts }) {
      const resourceCounts = signals.indexes.resourcesByTag.documentFrequency;
      return mapValues(normaliseMax(profile(signals)), (weight, tag) =>
        userCounts[tag] || resourceCounts[tag] ? weight : 0,
      );
    },
  };
}

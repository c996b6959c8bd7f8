import { multiply, normaliseMax } from '../../core/sparse-vector.ts';
import { findNearestUsers, findSecondHopUsers } from '../signals/neighbourhoods.ts';
import type { CandidateSource } from './source.ts';

/** What the nearest users have. */
export const nearestUsers: CandidateSource = {
  name: 'nearest-users',
  prior: 1,
  compute: ({ signals, userItems }) => normaliseMax(multiply(findNearestUsers(signals), userItems)),
};

/** What their own neighbours have. */
export const secondHopUsers: CandidateSource = {
  name: 'second-hop-users',
  prior: 0.3,
  compute: ({ signals, userItems }) => normaliseMax(multiply(findSecondHopUsers(signals), userItems)),
};

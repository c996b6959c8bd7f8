import { withDense } from '../../core/sparse-vector.ts';
import { type Feature, scaleToPool } from './feature.ts';
import { SIMILAR_USERS } from './reasons.ts';

/** How strongly the rules from private systems lead to a resource. */
export const ruleConfidence: Feature = {
  name: 'rule-confidence',
  kind: 'resources',
  prior: 1,
  reason: SIMILAR_USERS,
  compute: ({ signals: { impliedResources, size } }, candidates) =>
    scaleToPool(
      withDense(impliedResources, size, (dense) => candidates.items.map((item) => dense[item])),
      candidates,
    ),
};

import { withDense } from '../../core/sparse-vector.ts';
import type { Signals } from '../signals/signals.ts';
import type { Feature } from './feature.ts';
import { OWN_TAGS } from './reasons.ts';

/** Whether the user uses a tag. */
export const tagUsed = scaleUses('tag-used', 0.5, Math.sign);

/** How often. */
export const tagUses = scaleUses('tag-uses', 1, Math.log1p);

/** On what share of their resources. */
export const tagUseRate = scaleUses('tag-use-rate', 0, (uses, { foreignResources, ownResources }) =>
  Math.min(1, uses / Math.max(1, foreignResources.index.length + ownResources.index.length)),
);

function scaleUses(name: string, prior: number, scale: (uses: number, signals: Signals) => number): Feature {
  return {
    name,
    kind: 'tags',
    prior,
    reason: OWN_TAGS,
    compute: ({ signals }, { items }) =>
      withDense(signals.tags, signals.size, (uses) => items.map((tag) => scale(uses[tag], signals))),
  };
}

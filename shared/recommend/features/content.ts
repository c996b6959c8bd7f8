import { rowSize } from '../../core/sparse-matrix.ts';
import { CONTENT_ARTIFACTS } from '../content/search.ts';
import { matchContent, needsContent } from '../signals/content.ts';
import { type Context, identify, isNew } from '../signals/context.ts';
import { compress, type Feature } from './feature.ts';
import { CONTENT } from './reasons.ts';

/** How well a resource's title, text and tags match the user's, beside what else is known of it. */
export const content = scoreContent('content', 2, (context, item) => !isCold(context, item) && needsContent(context));

/** The same for a resource of which nothing else is known, where it stands in for every other feature. */
export const coldContent = scoreContent('cold-content', 4.5, isCold);

function isCold(context: Context, item: number): boolean {
  return isNew(context, item) || !(context.userCounts[item] || rowSize(context.signals.indexes.resourceTags, item));
}

function scoreContent(name: string, prior: number, applies: (context: Context, item: number) => boolean): Feature {
  return {
    name,
    kind: 'resources',
    prior,
    reason: CONTENT,
    needs: CONTENT_ARTIFACTS,
    async compute(context, { items }) {
      const match = await matchContent(context);
      return items.map((item) =>
        match && applies(context, item) ? compress(match.score(identify(context, item))) : 0,
      );
    },
  };
}

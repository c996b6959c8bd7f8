import { CONTENT_ARTIFACTS } from '../content/search.ts';
import { matchContent, needsContent } from '../signals/content.ts';
import { identify } from '../signals/context.ts';
import { compress, type Feature } from './feature.ts';
import { CONTENT } from './reasons.ts';

/** How well a resource's title, text and tags match the user's. */
export const content: Feature = {
  name: 'content',
  kind: 'resources',
  prior: 2,
  reason: CONTENT,
  needs: CONTENT_ARTIFACTS,
  async compute(context, { items }) {
    const match = needsContent(context) ? await matchContent(context) : undefined;
    return items.map((item) => (match ? compress(match.score(identify(context, item))) : 0));
  },
};

import { CONTENT_ARTIFACTS } from '../content/search.ts';
import { matchContent } from '../signals/content.ts';
import { numberItem } from '../signals/context.ts';
import type { CandidateSource } from './source.ts';

/** The resources whose titles, texts and tags are closest to the user's. */
export const content: CandidateSource = {
  name: 'content',
  kind: 'resources',
  needs: CONTENT_ARTIFACTS,
  search: async (context) => (await matchContent(context))?.best.map((entry) => numberItem(context, entry)) ?? [],
};

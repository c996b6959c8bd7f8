import { memoise } from '../../core/memoise.ts';
import { type ContentMatch, searchContent } from '../content/search.ts';
import { type RankedItem, Shortlist } from '../query/shortlist.ts';
import type { RankingContext } from './context.ts';
import { predictResources } from './neighbourhoods.ts';
import { matchResources } from './tag-profiles.ts';

/** Fewer users than this in the target are few, and so are fewer resources than this that match the user's tags. */
const [MIN_USERS, MIN_MATCHES] = [30, 100];

/** Whether tags and activity leave a gap for titles and texts to fill. Their indexes are large, and loaded only then. */
export function needsContent({ signals, stats }: RankingContext): boolean {
  const matches = matchResources(signals).index.length;
  return (
    stats.hasUntaggedText ||
    signals.indexes.usersByResource.documents < MIN_USERS ||
    (stats.hasText && matches < MIN_MATCHES) ||
    matches + predictResources(signals).index.length === 0
  );
}

/** Searches the resources' content for what is known of the user. Fresh resources have nothing else to be found by. */
export const matchContent = memoise(
  async (context: RankingContext): Promise<(ContentMatch & { best: RankedItem[] }) | undefined> => {
    const { signals, kind, ids, size, selection } = context;
    const { model, query } = signals;
    // A resource to resemble has a content search of its own.
    if (kind !== 'resources' || query.like) return undefined;
    const isNeeded = needsContent(context);
    if (!isNeeded && !query.fresh.length) return undefined;
    const freshOnly = { ...selection, factor: () => 0, candidates: [] };
    const shortlist = new Shortlist(ids, size, 0, isNeeded ? selection : freshOnly);
    return { ...(await searchContent(model, query, shortlist)), best: shortlist.entries() };
  },
);

import { chunks } from '../../core/chunks.ts';
import type { App } from '../app.ts';
import type { Store } from '../store.ts';
import { BUCKETS } from './keys.ts';

/** A refresh waits, so that the first of a burst serves them all and the others find nothing to do. */
const DELAY_SECONDS = 2;
const PEOPLE_PER_MESSAGE = 50;

interface RefreshRequest {
  /** How many live changes led to this, which count towards the next build. */
  changes?: number;
  delaySeconds?: number;
  /** Refresh even under a current profile. */
  thorough?: boolean;
}

export async function queueRefresh(
  { refreshQueue }: Store,
  app: App,
  keys: Iterable<string>,
  { changes = 0, delaySeconds = DELAY_SECONDS, thorough }: RefreshRequest = {},
): Promise<void> {
  const groups = [...chunks(new Set(keys), PEOPLE_PER_MESSAGE)];
  const messages = groups.map((people, i) => ({
    app: app.id,
    people,
    askedAt: Date.now(),
    changes: i ? 0 : changes,
    thorough,
  }));
  await refreshQueue.send(messages, delaySeconds);
}

/** For a change that concerns every profile: a new knowledge base, or a dropped system. */
export async function refreshEverybody({ refreshQueue }: Store, app: App): Promise<void> {
  const messages = Array.from({ length: BUCKETS }, (_, bucket) => ({ app: app.id, bucket }));
  await refreshQueue.send(messages, DELAY_SECONDS);
}

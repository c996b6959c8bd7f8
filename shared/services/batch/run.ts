import type { ListSettings } from '../../contract/routes/recommendations.ts';
import { chunks } from '../../core/chunks.ts';
import { decodeStrings, stringAt } from '../../core/strings.ts';
import { parseIdentity } from '../../domain/activity.ts';
import { extractProfile } from '../../domain/rows.ts';
import { Problem } from '../../core/problem.ts';
import { recommend } from '../../recommend/recommend.ts';
import { cachedLog } from '../../store/log.ts';
import { readState, STATE_CACHE_MS } from '../../store/state.ts';
import { withModel } from '../serving/served.ts';
import { MAX_TASKS } from '../../analytics/steps.ts';
import type { StoredJob } from '../stored-job.ts';

/** Bounds a task's time, and the size of its file. */
const USERS_PER_TASK = 10_000;
const ITEMS_PER_TASK = 500_000;

interface Counts {
  users: number;
  personalised: number;
}

/** Gives every user what a request would, as JSON Lines of `{user, items, personalised}`. */
export const batch: StoredJob<ListSettings, { part: number; users: number[] }, Counts, Counts> = {
  target: ({ system, kind }) => ({ system, kind }),

  plan({ corpus, params }) {
    const users = decodeStrings(corpus.users).flatMap((person, i) => ('user' in parseIdentity(person) ? i : []));
    if (!users.length) throw new Problem(422, 'The app has no users to recommend to.');
    const size = Math.min(USERS_PER_TASK, Math.floor(ITEMS_PER_TASK / params.limit));
    if (users.length > size * MAX_TASKS) {
      throw new Problem(422, `A batch with a limit of ${params.limit} takes at most ${size * MAX_TASKS} users.`);
    }
    return [...chunks(users, size)].map((some, i) => ({ part: i + 1, users: some }));
  },

  async work({ store, app, corpus, params, save }, { part, users }) {
    const lines: string[] = [];
    let personalised = 0;
    // Until then, the cached state may lack an erasure from just before the job, for which its files are not scrubbed.
    const cacheEnd = Date.now() + STATE_CACHE_MS;
    const latest = await cachedLog(store, app, await readState(store, app));
    for (const number of users) {
      const user = stringAt(corpus.users, number);
      const answer = await withModel(
        store,
        app,
        (live) => recommend(live, { ...params, user }, extractProfile(corpus, number)),
        Date.now() < cacheEnd ? latest : undefined,
      );
      if (answer.strategy !== params.strategy) {
        throw new Problem(409, 'The model is being rebuilt after an upgrade. Start the batch again after that build.');
      }
      lines.push(`${JSON.stringify({ user, items: answer.items, personalised: answer.personalised })}\n`);
      personalised += Number(answer.personalised);
    }
    await save(`recommendations-${`${part}`.padStart(3, '0')}.jsonl`, lines.join(''));
    return { users: users.length, personalised };
  },

  reduce: (_context, partials) =>
    partials.reduce((a, b) => ({ users: a.users + b.users, personalised: a.personalised + b.personalised })),
};

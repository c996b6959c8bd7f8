import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { type Part, partKey, type Source, sourceOf } from '../model/model.ts';
import { summaryOf } from '../model/summary.ts';
import { markFailed, markServed, publish, releaseBuilds, takeTicket } from '../store/builds.ts';
import { jobPath } from '../store/jobs.ts';
import { logKeys } from '../store/log.ts';
import { deleteSnapshots, savePart } from '../store/snapshot.ts';
import { readStamp } from '../store/stamp.ts';
import { type BuildResult, readState, STATE_CACHE_MS } from '../store/state.ts';
import type { Key } from '../store/table.ts';
import { heldOutPart } from '../strategies/auto/parts.ts';
import { PARTS } from '../strategies/index.ts';
import type { Run, StoredJob } from './stored-job.ts';

interface Begun {
  ticket: number;
  stamp: number;
  startedAt: number;
  changes: number;
  logVersion: number;
  /** The log's entries that this build takes in. */
  covered: Key[];
}

/** Fits every part of the model, a task for each system, and then serves it. */
export const build: StoredJob<Begun, string, BuildResult['heldOut'], BuildResult> = {
  // The log is listed before the ticket is taken, so every build with a higher ticket takes those entries in too.
  async begin({ store, app }): Promise<Begun> {
    const [{ builds, logVersion }, covered] = await Promise.all([readState(store, app), logKeys(store, app)]);
    const [ticket, stamp] = await Promise.all([takeTicket(store, app), readStamp(store, app)]);
    return { ticket, stamp, startedAt: Date.now(), changes: builds.changes ?? 0, logVersion, covered };
  },

  async plan(context) {
    const shared = await saveParts(context, sourceOf(context.corpus, context.knowledge), ['app'], '');
    await context.store.bucket.save(sharedPath(context), shared);
    return context.corpus.folksonomies.map(({ name }) => name);
  },

  async work(context, system) {
    const source = sourceOf(context.corpus, context.knowledge, await context.store.bucket.load(sharedPath(context)));
    const isTarget = source.systems.some((known) => known.name === system && !known.private);
    await saveParts(context, source, isTarget ? ['system', 'target'] : ['system'], system);
    return isTarget ? (await source.part(heldOutPart, system)).map((score) => ({ system, ...score })) : [];
  },

  async reduce(
    { store, app, id, corpus, knowledge, params: { covered, startedAt, ticket, stamp, changes, logVersion } },
    scores,
  ) {
    const summary = { ...summaryOf(corpus), heldOut: scores.flat() };
    const builtAt = Date.now();
    const origin = { ticket, stamp, job: id, knowledge: (await knowledge()).id, changes, logVersion };
    await publish(store, app, { ...summary, ...origin, builtAt, buildMs: builtAt - startedAt });
    const [{ model }] = await Promise.all([
      readState(store, app),
      store.table.deleteAll(covered),
      sleep(STATE_CACHE_MS),
    ]);
    await deleteSnapshots(store, app, (other) => other < model!.ticket);
    await markServed(store, app, ticket);
    return summary;
  },

  async end({ store, app, id }, failure) {
    if (failure)
      await markFailed(store, app, {
        ticket: failure.params?.ticket ?? (await takeTicket(store, app)),
        message: failure.message,
      });
    await releaseBuilds(store, app, id);
  },
};

/** Where tasks find the parts of the whole app. The snapshot will not do, as a later build may delete it. */
const sharedPath = ({ app, id }: Run): string => jobPath(app, id, 'work/shared-parts');

async function saveParts(
  { store, app, params: { ticket } }: Run & { params: Begun },
  source: Source,
  scopes: Part<unknown>['scope'][],
  system: string,
): Promise<Record<string, unknown>> {
  const parts = PARTS.filter(({ scope }) => scopes.includes(scope));
  // All are built first: a request that is open while the processor is busy would time out.
  const built = await pMap(parts, (part) => source.part(part, system), { concurrency: 1 });
  await pMap(parts, (part, i) => savePart(store, app, { ticket, part, system }, built[i]), { concurrency: 4 });
  return Object.fromEntries(parts.map((part, i) => [partKey(part, system), built[i]]));
}

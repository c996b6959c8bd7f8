import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import type { System } from '../folksonomy/activity.ts';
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
import { PART_GROUPS } from '../strategies/index.ts';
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

/** Some parts of one system. */
interface Task {
  system: string;
  names: string[];
}

const PARTS = PART_GROUPS.flat();

/** Fits every part of the model, the largest systems first, and then serves it. */
export const build: StoredJob<Begun, Task, BuildResult['heldOut'], BuildResult> = {
  // The log is listed before the ticket is taken, so every build with a higher ticket takes those entries in too.
  async begin({ store, app }): Promise<Begun> {
    const [{ builds, logVersion }, covered] = await Promise.all([readState(store, app), logKeys(store, app)]);
    const [ticket, stamp] = await Promise.all([takeTicket(store, app), readStamp(store, app)]);
    return { ticket, stamp, startedAt: Date.now(), changes: builds.changes ?? 0, logVersion, covered };
  },

  async plan(context) {
    const { store, corpus, knowledge } = context;
    const parts = PARTS.filter(({ scope }) => scope === 'app');
    await store.bucket.save(sharedPath(context), await saveParts(context, sourceOf(corpus, knowledge), parts, ''));
    return corpus.folksonomies.toSorted((a, b) => b.rows.tag.length - a.rows.tag.length).flatMap(tasksOf);
  },

  async work(context, { system, names }) {
    const source = sourceOf(context.corpus, context.knowledge, await context.store.bucket.load(sharedPath(context)));
    const parts = PARTS.filter(({ name }) => names.includes(name));
    await saveParts(context, source, parts, system);
    const scores = parts.includes(heldOutPart) ? await source.part(heldOutPart, system) : [];
    return scores.map((score) => ({ system, ...score }));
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

function tasksOf(system: System): Task[] {
  const isNeeded = ({ scope }: Part<unknown>): boolean => scope === 'system' || (scope === 'target' && !system.private);
  const groups = PART_GROUPS.map((group) => group.filter(isNeeded).map(({ name }) => name));
  return groups.filter((names) => names.length).map((names) => ({ system: system.name, names }));
}

/** Where tasks find the parts of the whole app. The snapshot will not do, as a later build may delete it. */
const sharedPath = ({ app, id }: Run): string => jobPath(app, id, 'work/shared-parts');

async function saveParts(
  { store, app, params: { ticket } }: Run & { params: Begun },
  source: Source,
  parts: Part<unknown>[],
  system: string,
): Promise<Record<string, unknown>> {
  // All are built first: a request that is open while the processor is busy would time out.
  const built = await pMap(parts, (part) => source.part(part, system), { concurrency: 1 });
  await pMap(parts, (part, i) => savePart(store, app, { ticket, part, system }, built[i]), { concurrency: 4 });
  return Object.fromEntries(parts.map((part, i) => [partKey(part, system), built[i]]));
}

import { Readable } from 'node:stream';
import type { Recommendations } from '../../contract/routes/recommendations.ts';
import type { App } from '../../store/app.ts';
import { type Bucket, MissingObject } from '../../store/aws/bucket.ts';
import { listErasedSince } from '../../store/erasure-log.ts';
import { jobPath } from '../../store/job-files.ts';
import { type JobRecord, readJob, type ScrubMark, updateJob } from '../../store/jobs.ts';
import { loadKnowledge } from '../../store/knowledge.ts';
import { cachedLog } from '../../store/log.ts';
import { personKey } from '../../store/people/keys.ts';
import { readSequence } from '../../store/sequence.ts';
import { openSnapshot } from '../../store/snapshot.ts';
import { readState } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';
import { preparePrune, type Prune } from '../batch/prune.ts';

// A job's files name people only in JSON Lines, as each line's `user`. Erasure takes those lines out. A batch's lines
// also have `items`, which lose what a model built after the erasure lacks.

interface Line {
  user: string;
  items?: Recommendations['items'];
}

/** Gives a line as it should be, or '' to drop it. */
type Edit = (line: string) => string;

/**
 * Scrubs those files of a finished job that are behind `due`, and marks each in the job's record as it is done. False
 * if the deadline came first, though never before one file.
 */
export async function scrubJob(
  store: Store,
  app: App,
  job: JobRecord,
  due: ScrubMark = { sequence: 0, buildVersion: 0 },
  deadline = Infinity,
): Promise<boolean> {
  const findBehind = (record?: JobRecord): string | undefined =>
    record?.files?.find((name) => name.endsWith('.jsonl') && isBehind(record.scrubs?.[name], due));
  if (!findBehind(job)) return true;
  const scrub = await prepareScrub(store, app, job);
  if (!scrub) return true;
  let record: JobRecord | undefined = job;
  for (let name; (name = findBehind(record));) {
    await editLines(store.bucket, jobPath(app, job.id, `files/${name}`), scrub.edit);
    // Another scrub may have got further. Overwriting a mark of its own only costs a second look at that file.
    record = await readJob(store, app, job.id);
    record &&= { ...record, scrubs: { ...record.scrubs, [name]: scrub.mark } };
    await updateJob(store, app, job.id, { scrubs: record?.scrubs });
    if (Date.now() > deadline) return false;
  }
  return true;
}

function isBehind(mark: ScrubMark | undefined, due: ScrubMark): boolean {
  return !mark || mark.sequence < due.sequence || mark.buildVersion < due.buildVersion;
}

/** Undefined when nobody has been erased since the job started. */
async function prepareScrub(
  store: Store,
  app: App,
  job: JobRecord,
): Promise<{ edit: Edit; mark: ScrubMark } | undefined> {
  const sequence = await readSequence(store, app);
  const erased = await listErasedSince(store, app, job.sequence ?? 0);
  if (!erased.size) return undefined;
  const { state, log } = await cachedLog(store, app, await readState(store, app));
  const { model } = state;
  let prune: Prune | undefined;
  // An older model still has what is to go, and lacks the latest tags of the lines' own users.
  if (job.type === 'batch' && model && model.sequence > (job.sequence ?? 0)) {
    const snapshot = openSnapshot(store, app, model, () => loadKnowledge(store, app, model.knowledge));
    prune = await preparePrune(snapshot, log.changes, job.target);
  }
  return {
    mark: { sequence, buildVersion: model?.buildVersion ?? 0 },
    edit(text) {
      const line = JSON.parse(text) as Line;
      if (erased.has(personKey(app, line.user))) return '';
      return prune && line.items ? JSON.stringify({ ...line, items: prune(line.items) }) : text;
    },
  };
}

/** Writes only a file that changes, and only over the version that was read, so that nothing comes back. */
async function editLines(bucket: Bucket, key: string, edit: Edit): Promise<void> {
  try {
    for (;;) {
      if (!(await readLines((await bucket.open(key)).body).some((line: string) => edit(line) !== line))) return;
      const { body, etag } = await bucket.open(key);
      const edited = readLines(body)
        .map(edit)
        .filter(Boolean)
        .map((line: string) => `${line}\n`);
      if (await bucket.replace(key, etag, edited, 'application/jsonl')) return;
    }
  } catch (error) {
    // The file has expired before its record.
    if (!(error instanceof MissingObject)) throw error;
  }
}

/** Not `readline`, which also ends a line at U+2028, and so cuts JSON in the middle of a string. */
function readLines(body: Readable): Readable {
  async function* split(): AsyncGenerator<string> {
    let rest = '';
    for await (const chunk of body.setEncoding('utf8') as AsyncIterable<string>) {
      const lines = (rest + chunk).split('\n');
      rest = lines.pop()!;
      yield* lines;
    }
    yield rest;
  }
  return Readable.from(split()).filter(Boolean);
}

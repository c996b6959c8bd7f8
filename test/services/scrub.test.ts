import { expect, test, vi } from 'vitest';
import { scrubJobs } from '../../shared/services/erasure/scrub.ts';
import { logErasure } from '../../shared/store/erasure-log.ts';
import { jobPath } from '../../shared/store/job-files.ts';
import { createJob, updateJob } from '../../shared/store/jobs.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { toJsonLines } from '../importers/files.ts';
import { newStore } from '../store.ts';

test("a slow scrub does not put back what a later one took out of a job's file", async () => {
  const [store, app] = [await newStore(), { id: 'app', secret: 'secret' }];
  const path = jobPath(app, 'job', 'files/all.jsonl');
  await createJob(store, app, 'job', { type: 'batch' });
  await updateJob(store, app, 'job', { files: ['all.jsonl'] });
  await store.bucket.write(path, toJsonLines({ user: 'ann' }, { user: 'bob' }, { user: 'cy' }));
  const erase = async (user) => {
    await logErasure(store, app, [personKey(app, user)]);
    await scrubJobs(store, app);
  };
  vi.spyOn(store.bucket, 'write').mockImplementationOnce(async (key, lines) => {
    const stale = (await Array.fromAsync(lines)).join('');
    await erase('bob');
    await store.bucket.write(key, stale);
  });
  await erase('ann');
  expect(String(await store.bucket.read(path))).toBe(toJsonLines({ user: 'cy' }));
});

import type * as z from 'zod';
import type { createJobsRoutes } from '../../shared/contract/routes/jobs.ts';
import { Problem } from '../../shared/core/problem.ts';
import { takeSlot } from '../../shared/services/access/job-limit.ts';
import { MissingObject } from '../../shared/store/aws/bucket.ts';
import { JOB_FILES, jobPath, loadJobFile } from '../../shared/store/job-files.ts';
import { releaseSlot } from '../../shared/store/job-slots.ts';
import { estimateProgress } from '../../shared/services/jobs/progress.ts';
import { hasEnded, JOB_DAYS, type JobRecord, listJobs, newJobId, readJob, startJob } from '../../shared/store/jobs.ts';
import { readState } from '../../shared/store/state.ts';
import { findJob, type JobInput } from '../../shared/services/jobs/jobs.ts';
import type { Handlers } from './context.ts';

type JobsRoutes = ReturnType<typeof createJobsRoutes<JobInput>>;
type JobSummary = z.output<JobsRoutes['startJob']['output']>;

export const jobsHandlers: Handlers<JobsRoutes> = {
  async startJob(params, { store, app, key }) {
    await findJob(params.type).check?.(params, (await readState(store, app)).systems);
    const id = newJobId();
    await takeSlot(store, app, id);
    try {
      return summariseJob(await startJob(store, app, id, params, key.id));
    } catch (error) {
      await releaseSlot(store, app, id);
      throw error;
    }
  },

  async getJob({ id }, { store, app }) {
    const job = await readJob(store, app, id);
    if (!job) throw unknownJob();
    if (job.state !== 'done') return summariseJob(job);
    const signLink = async (name: string): Promise<[string, string]> => [
      name,
      await store.bucket.link(jobPath(app, id, `files/${name}`)),
    ];
    const files = Object.fromEntries(await Promise.all(job.files!.map(signLink)));
    const result = await loadJobFile({ store, app, id }, JOB_FILES.result).catch((error: unknown) => {
      throw error instanceof MissingObject ? unknownJob() : error;
    });
    return { ...summariseJob(job), result, report: files['report.html'], files };
  },

  async listJobs({ type, limit, cursor }, { store, app }) {
    const jobs: JobSummary[] = [];
    let read = 0;
    for await (const job of listJobs(store, app, cursor)) {
      if (!type || job.type === type) jobs.push(summariseJob(job));
      if (jobs.length === limit || ++read === 2000) return { jobs, next: job.id };
    }
    return { jobs };
  },

  async getModel(_, { store, app }) {
    const { model, builds } = await readState(store, app);
    const builtAt = new Date(model?.builtAt ?? 0).toISOString();
    return {
      model: model ? { job: model.job, builtAt, seconds: model.buildMs / 1000, heldOut: model.heldOut } : null,
      building: builds.lease !== undefined,
      failure:
        builds.failed && builds.failed.buildVersion > (model?.buildVersion ?? 0) ? builds.failed.message : undefined,
    };
  },
};

const unknownJob = (): Problem =>
  new Problem(404, `There is no such job. A job is kept for ${JOB_DAYS} days.`, { field: 'id' });

function summariseJob(job: JobRecord): JobSummary {
  const { id, type, state, message } = job;
  const finishedAt = hasEnded(job) ? new Date(job.finishedAt!).toISOString() : undefined;
  return {
    id,
    type: type as JobSummary['type'],
    state,
    progress: estimateProgress(job),
    createdAt: new Date(job.createdAt).toISOString(),
    finishedAt,
    message,
  };
}

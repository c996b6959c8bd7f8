import * as z from 'zod';
import { JOB_STATES } from '../choices.ts';
import { page, serviceId } from '../fields.ts';
import type { Routes } from '../route.ts';

/** The body that starts one type of job. */
export type JobSchema = z.ZodObject<{ type: z.ZodLiteral<string> }, z.core.$strict>;

const progress = {
  state: z.enum(JOB_STATES),
  progress: z.number().describe('From 0 to 1'),
  createdAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().optional(),
  message: z.string().optional().describe('Why it failed'),
};

const outcome = {
  result: z.unknown().optional(),
  report: z.string().optional().describe('A link to the HTML report, which works for an hour'),
  files: z.record(z.string(), z.string()).optional().describe('Such links to every file, by name'),
};

const heldOut = z
  .object({
    system: z.string(),
    kind: z.string(),
    situation: z.string(),
    people: z.int(),
    auto: z.number(),
    popular: z.number(),
  })
  .describe('Precision at 10, for people whom the fitting had not seen in the system');

export function createJobsRoutes<Job extends JobSchema>(jobs: readonly Job[]) {
  const type = z.enum(jobs.map((job): Job['shape']['type']['value'] => job.shape.type.value));
  const summary = z.object({ id: z.string(), type, ...progress });
  return {
    startJob: {
      method: 'POST',
      path: '/v1/jobs',
      scope: 'admin',
      summary: 'Start a job',
      status: 202,
      input: z.discriminatedUnion('type', jobs as [Job]),
      output: summary,
    },
    getJob: {
      method: 'GET',
      path: '/v1/jobs/{id}',
      scope: 'admin',
      summary: "A job's state, and once it is done its result and files",
      essential: true,
      input: z.strictObject({ id: serviceId }),
      output: summary.extend(outcome),
    },
    listJobs: {
      method: 'GET',
      path: '/v1/jobs',
      scope: 'admin',
      summary: 'The jobs of the last 30 days, the latest first',
      input: z.strictObject({ type: type.optional(), ...page, cursor: serviceId.optional() }),
      output: z.object({ jobs: z.array(summary), next: z.string().optional() }),
    },
    getModel: {
      method: 'GET',
      path: '/v1/model',
      scope: 'admin',
      summary: 'The model in use: its age, and its held-out scores',
      input: z.strictObject({}),
      output: z.object({
        model: z
          .object({ job: z.string(), builtAt: z.iso.datetime(), seconds: z.number(), heldOut: z.array(heldOut) })
          .nullable(),
        building: z.boolean(),
        failure: z.string().optional().describe('Why the last build failed, if it did'),
      }),
    },
  } satisfies Routes;
}

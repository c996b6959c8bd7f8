import * as z from 'zod';
import { readOptions } from '../import-options.ts';
import { report } from '../import-report.ts';
import { page, serviceId, shortText } from '../fields.ts';
import type { Routes } from '../route.ts';

const upload = z.object({
  id: serviceId,
  name: z.string().optional(),
  created: z.iso.datetime(),
  state: z.enum(['waiting', 'importing', 'stored', 'served', 'failed']),
  progress: z.number().describe('The share of the file that has been read'),
  error: z.string().optional(),
  ...report.shape,
});

export const uploadsRoutes = {
  createUpload: {
    method: 'POST',
    path: '/v1/uploads',
    scope: 'write',
    summary: 'Get a form with which to upload a file',
    status: 201,
    input: readOptions.extend({
      name: shortText.optional().describe("For the listing. That of a person's own upload is not kept"),
      more: z.boolean().optional().describe('More files follow: wait up to five minutes, and build once for all'),
    }),
    output: upload.extend({
      url: z.string().describe('Takes a multipart/form-data POST of `fields`, and last `file`, for an hour'),
      fields: z.record(z.string(), z.string()),
    }),
  },
  getUpload: {
    method: 'GET',
    path: '/v1/uploads/{id}',
    scope: 'write',
    summary: "An upload's state, counts and rejected rows",
    essential: true,
    input: z.strictObject({ id: serviceId }),
    output: upload.extend({
      usersInSeveralSystems: z.int().optional().describe('In the model in use, once the upload is served'),
    }),
  },
  listUploads: {
    method: 'GET',
    path: '/v1/uploads',
    scope: 'admin',
    summary: "The last month's uploads, the latest first",
    input: z.strictObject({ ...page, cursor: serviceId.optional() }),
    output: z.object({ uploads: z.array(upload.omit({ rejected: true, read: true })), next: z.string().optional() }),
  },
} satisfies Routes;

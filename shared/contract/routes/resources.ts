import * as z from 'zod';
import { isTooLarge, MAX_RESOURCE_BYTES } from '../resource-size.ts';
import { normaliseTags } from '../../core/tag.ts';
import { batchOf } from '../batch-of.ts';
import { batchAnswer, id, longText, newId, page, shortText, systemName, tags } from '../fields.ts';
import type { Routes } from '../route.ts';

const fields = {
  system: systemName,
  id: newId,
  title: shortText.optional(),
  text: longText.optional(),
  url: shortText.optional(),
  tags: tags.optional(),
  labels: tags.optional().describe('For filters; compared exactly'),
  score: z.number().optional(),
  votes: z.number().min(0).optional(),
  hidden: z.boolean().optional(),
};

export const resourceInput = z
  .strictObject({ ...fields, tags: tags.transform(normaliseTags).optional() })
  .refine((resource) => !isTooLarge(resource), `Must take at most ${MAX_RESOURCE_BYTES} bytes as JSON`);

export const resourcesRoutes = {
  postResources: {
    method: 'POST',
    path: '/v1/resources',
    scope: 'write',
    summary: 'Add or change resources; fields left out stay as they were',
    input: z.strictObject({ resources: batchOf(resourceInput) }),
    output: batchAnswer,
  },
  deleteResource: {
    method: 'DELETE',
    path: '/v1/resources',
    scope: 'write',
    summary: 'Delete a resource, which stays out of every list until it is posted again',
    input: z.strictObject({ system: systemName, id }),
    output: z.object({ system: z.string(), id: z.string(), deleted: z.literal(true) }),
  },
  listResources: {
    method: 'GET',
    path: '/v1/resources',
    scope: 'admin',
    summary: 'List resources, by system and id',
    input: z.strictObject({
      system: systemName.optional().describe('By default, all that are not private'),
      id: id.optional(),
      search: shortText.optional().describe('Part of the id or title, in any case'),
      tag: shortText.optional(),
      label: shortText.optional(),
      topic: shortText.optional(),
      ...page,
      cursor: z.string().max(10_000).optional(),
    }),
    output: z.object({
      resources: z.array(z.object({ ...fields, users: z.int(), firstSeen: z.iso.datetime().optional() })),
      next: z.string().optional(),
    }),
  },
} satisfies Routes;

import * as z from 'zod';
import { WALKS } from '../choices.ts';
import { id, longText, serviceId, shortText, systemName, tags } from '../fields.ts';
import type { Routes } from '../route.ts';

const SUBJECTS = ['text', 'tags', 'user', 'resource'] as const;

const origin = z
  .strictObject({ sources: z.array(shortText).max(1000), topics: shortText.optional(), maxArticles: z.int().min(1) })
  .refine((given) => JSON.stringify(given).length <= 100_000, 'Names too many files. Give their folder')
  .describe('The files that it was built from, which `tagprint knowledge check` reads again');

const knowledge = z.object({
  id: z.string().describe('Fingerprints are comparable only under one id'),
  name: z.string(),
  topics: z.array(z.string()),
  articles: z.int(),
  categories: z.int(),
  default: z.boolean(),
  origin: origin.optional(),
  state: z.enum(['building', 'served', 'failed']).describe('Of the model that recommendations use'),
  message: z.string().optional(),
});

export const knowledgeRoutes = {
  fingerprint: {
    method: 'POST',
    path: '/v1/fingerprints',
    scope: 'read',
    summary: 'The topics and entities of a text, some tags, a user or a resource',
    input: z
      .strictObject({
        text: longText.optional(),
        tags: tags.optional(),
        user: id.optional(),
        resource: id.optional(),
        system: systemName.optional().describe("The resource's system, or the one of the user's systems to use"),
        walk: z.enum(WALKS).optional().describe('B by default'),
        within: shortText.optional().describe('A topic to break down'),
        related: z.boolean().optional().describe("False leaves out the entities' neighbours"),
      })
      .refine(
        (input) => SUBJECTS.filter((field) => input[field] !== undefined).length === 1,
        'Give one of text, tags, user and resource',
      )
      .refine(({ resource, system }) => !resource || system, { path: ['system'], error: 'Required with resource' })
      .refine(({ system, resource, user }) => !system || resource || user, {
        path: ['system'],
        error: 'Goes with resource or user',
      }),
    output: z.object({
      topics: z.record(z.string(), z.number()).nullable().describe('Sums to 1; null when no entity has a topic'),
      entities: z.array(
        z.object({
          title: z.string(),
          mention: z.string(),
          start: z.int().describe('In UTF-16 units of the text, or of `tag`'),
          end: z.int(),
          tag: z.string().optional(),
          confidence: z.number(),
        }),
      ),
      knowledge: z.string().describe("The knowledge base's name"),
      knowledgeId: knowledge.shape.id,
    }),
  },
  getKnowledge: {
    method: 'GET',
    path: '/v1/knowledge',
    scope: 'admin',
    summary: 'The knowledge base in use',
    input: z.strictObject({}),
    output: knowledge,
  },
  createKnowledgeUpload: {
    method: 'POST',
    path: '/v1/knowledge/uploads',
    scope: 'admin',
    summary: 'A form that uploads a built knowledge base, for an hour',
    input: z.strictObject({}),
    output: z.object({ upload: z.string(), url: z.string(), fields: z.record(z.string(), z.string()) }),
    status: 201,
  },
  putKnowledge: {
    method: 'PUT',
    path: '/v1/knowledge',
    scope: 'admin',
    summary: 'Use an uploaded knowledge base, and recompute every fingerprint',
    input: z.strictObject({
      upload: serviceId.nullable().describe('Null returns to the default'),
      origin: origin.optional(),
    }),
    output: knowledge,
  },
} satisfies Routes;

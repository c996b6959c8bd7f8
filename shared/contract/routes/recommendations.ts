import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { KINDS } from '../choices.ts';
import { eventTime } from '../event.ts';
import { id, longText, shortText, systemName, tags } from '../fields.ts';
import type { Routes } from '../route.ts';

const ids = z.array(id).max(10_000);
const names = z.array(shortText).max(100).optional();
const match = z.strictObject({ all: names, any: names, none: names }).optional();

const filter = z.strictObject({
  labels: match,
  tags: match,
  topics: match.describe("A resource's topics are its strongest one, and those nearly as strong"),
  since: eventTime.optional().describe("Against the resource's first appearance"),
});

/** What a request and a batch job have in common: everything but whom the list is for. */
export const listSettings = {
  system: systemName.describe('The target, where the items come from'),
  kind: z.enum(KINDS).default('resources').describe('What to recommend'),
  from: z.array(systemName).max(LIMITS.systemsPerApp).optional().describe('The foreign systems to use; by default all'),
  strategy: z
    .string()
    .max(100)
    .default('auto')
    .describe('`auto`, `popular`, `text`, `fingerprint`, or one such as `foreign:tfidf@foreign+rules`'),
  options: z.record(z.string(), z.unknown()).default({}).describe("The strategy's own settings"),
  limit: z.int().min(1).max(LIMITS.listLength).default(10).describe('How many items'),
  fallback: z.boolean().default(true).describe('Fill a short list with popular items'),
  includeSeen: z.boolean().default(false).describe('Keep what the user already has'),
  exclude: ids.optional().describe('Leave these ids out'),
  candidates: ids.optional().describe('Rank these ids alone'),
  filter: filter.optional().describe('Such as `{"labels":{"any":["film"]}}`'),
  boost: z
    .array(z.strictObject({ filter, factor: z.number().min(0).max(1000) }))
    .max(10)
    .optional()
    .describe('Such as `[{"filter":{"since":"2026-01-01"},"factor":2}]`'),
  diversity: z
    .number()
    .min(0)
    .max(1)
    .default(0)
    .describe('From 0 to 1: prefer items that differ from those above them'),
};

const input = z.strictObject({
  ...listSettings,
  user: id.optional().describe('A stored user'),
  tags: tags.optional().describe('Tags just picked; nothing is stored'),
  text: longText.optional().describe('A text to resemble'),
  like: z.strictObject({ system: systemName, id }).optional(),
  cursor: z.string().max(60_000).nullish().describe('Continue after an earlier answer, whose `next` this is'),
});

const item = z.object({
  id: z.string(),
  score: z.number().describe('Comparable within one answer; 0 for a popular item that fills the list'),
  title: z.string().optional(),
  url: z.string().optional(),
  reasons: z.array(
    z.object({ kind: z.string(), text: z.string(), subject: z.string().optional(), system: z.string().optional() }),
  ),
});

const output = z.object({
  items: z.array(item),
  strategy: z.string().describe('The one that was asked for, or a simpler one while an upgrade rebuilds the model'),
  personalised: z.boolean(),
  next: z.string().optional(),
});

export type Filter = z.output<typeof filter>;
export type ListSettings = z.output<z.ZodObject<typeof listSettings>>;
export type RecommendationRequest = z.output<typeof input>;
export type Recommendations = z.output<typeof output>;

export const recommendationsRoutes = {
  recommend: {
    method: 'POST',
    path: '/v1/recommendations',
    scope: 'read',
    summary: 'Recommend resources, tags or people for a user, picked tags, a text or a resource',
    input,
    output,
  },
} satisfies Routes;

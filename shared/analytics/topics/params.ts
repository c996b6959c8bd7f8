import * as z from 'zod';
import { WALKS } from '../../contract/choices.ts';
import { id, shortText, systemName } from '../../contract/fields.ts';

export const MAX_SYSTEMS = 20;
const MAX_OUTCOMES = 100_000;

export const topicsParams = z.strictObject({
  systems: z.array(systemName).min(1).max(MAX_SYSTEMS).optional().describe('The systems to compare; by default all'),
  within: shortText.optional().meta({
    title: 'Topic to break down',
    description: 'The topic to break down; by default Culture, if the knowledge base has it',
    'x-choices': 'topics',
  }),
  walk: z.enum(WALKS).default('B').describe('How the category graph is walked'),
  outcomes: z
    .array(z.strictObject({ user: id, value: z.number().min(-1e15).max(1e15) }))
    .min(1)
    .max(MAX_OUTCOMES)
    .optional()
    .describe('A number for each user, such as followers or spending. The outcome of a resource is its score'),
  minVotes: z
    .number()
    .min(0)
    .default(0)
    .meta({ title: 'Fewest votes for a score to count', description: 'Impact leaves out resources with fewer votes' }),
  maxValue: z.number().optional().describe('Impact leaves out users whose value is higher'),
});

export type TopicsParams = z.output<typeof topicsParams>;

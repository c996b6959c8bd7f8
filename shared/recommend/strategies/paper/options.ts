import * as z from 'zod';
import { MIN_SUPPORT } from '../../../model/support.ts';
import { parse } from '../../../contract/parse.ts';

export const paperOptions = z.strictObject({
  top: z.int().min(1).optional().describe("P(u)@k: use only this many of the profile's heaviest tags"),
  added: z.int().min(0).max(1000).default(10).describe('How many tags enrichment adds'),
  support: z.number().min(MIN_SUPPORT).max(1).default(0.1).describe('The least support of a rule'),
});

export type PaperOptions = z.infer<typeof paperOptions>;

const request = z.object({ options: paperOptions });

export function readOptions(options: unknown): PaperOptions {
  return parse(request, { options }).options;
}

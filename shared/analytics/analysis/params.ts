import * as z from 'zod';
import { systemName } from '../../contract/fields.ts';

/** Every pair of them is compared, and each has a colour in the report. */
export const MAX_ANALYSED = 8;

export const analyseParams = z.strictObject({
  systems: z
    .array(systemName)
    .min(1)
    .max(MAX_ANALYSED)
    .optional()
    .describe(`By default, the ${MAX_ANALYSED} with the most activity`),
});

export type AnalyseParams = z.infer<typeof analyseParams>;

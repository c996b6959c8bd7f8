import * as z from 'zod';
import { LIMITS } from './limits.ts';

const reading = z.object({
  file: z.string().optional().describe('Its name, in a zip'),
  format: z.string(),
  delimiter: z.string().optional(),
  header: z.int().optional().describe("The header's line"),
  columns: z.record(z.string(), z.string()).optional().describe('The column of each field'),
  ignored: z.array(z.string()).optional().describe('The columns that are not read'),
  moreIgnored: z.int().optional().describe('How many more there are than are listed'),
});

const skipped = z.object({
  private: z.int(),
  reposts: z.int(),
  erased: z.int(),
  neutral: z.int().optional().describe('Rows that are neither a like nor a dislike, such as impressions and refunds'),
});

/** What was read from a file. Counts are of what the file holds, whether or not it was stored before. */
export const report = z.object({
  counts: z.object({
    rows: z.int(),
    assignments: z.int(),
    interactions: z.int(),
    dislikes: z.int(),
    removals: z.int(),
    resources: z.int(),
    links: z.int(),
    skipped: z.int(),
    rejected: z.int(),
  }),
  systems: z.array(z.string()).describe('The systems that the rows name'),
  skipped,
  rejected: z
    .array(z.object({ file: z.string().optional(), line: z.int(), message: z.string() }))
    .describe(`The first ${LIMITS.rejectedListed}`),
  notes: z.array(z.string()).describe('What was stored as it stands, but may not be meant so'),
  read: z.array(reading).describe('How the file, or the first files of a zip, were read'),
});

export type ImportReport = z.output<typeof report>;
export type FileLayout = z.output<typeof reading>;
export type Skip = keyof ImportReport['skipped'];

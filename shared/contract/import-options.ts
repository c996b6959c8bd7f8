import * as z from 'zod';
import { newId, systemName } from './fields.ts';

const column = z.string().max(256);

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

/** How a file is to be read. */
export const readOptions = z.strictObject({
  system: systemName.optional().describe('Stands in for a missing system'),
  user: newId.optional().describe("Makes the file this person's own upload"),
  map: z
    .record(column, column)
    .refine((map) => Object.keys(map).length <= 50, 'Must have at most 50 entries')
    .optional()
    .describe('The column of each field, such as {"user": "member"}'),
  encoding: z.string().refine(isEncoding, 'Must name an encoding, such as windows-1252').optional(),
  dates: z.enum(['dmy', 'mdy']).optional().describe('Whether 03/04/2021 starts with the day or the month'),
  liked: z.number().optional().describe('The lowest rating that is a like; 3 of 5 by default'),
  unrated: z.number().optional().describe('The rating that means that none was given, such as 0'),
});

export type ReadOptions = z.output<typeof readOptions>;

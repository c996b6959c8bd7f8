import type * as z from 'zod';
import { Problem } from '../problem.ts';
import { parse } from './parse.ts';

/** Checks a batch's entries one by one, so that a bad one does not cost the others. */
export function parseEach<T>(
  schema: z.ZodType<T>,
  entries: readonly unknown[],
): { valid: T[]; rejected: { index: number; message: string }[] } {
  const [valid, rejected] = [[] as T[], [] as { index: number; message: string }[]];
  entries.forEach((entry, index) => {
    try {
      valid.push(parse(schema, entry));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      rejected.push({ index, message: error.message });
    }
  });
  return { valid, rejected };
}

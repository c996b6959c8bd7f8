import * as z from 'zod';
import { LIMITS } from './limits.ts';

/** The schema that each placeholder of `batchOf` stands for. */
export const batchEntries = new WeakMap<object, z.ZodType>();

/** A list that the client and OpenAPI know by its entries, but whose handler checks them, to reject each alone. */
export function batchOf<Entry extends z.ZodType>(entry: Entry): z.ZodArray<z.ZodType<unknown, z.input<Entry>>> {
  const placeholder = z.custom<z.input<Entry>>();
  batchEntries.set(placeholder, entry);
  return z.array(placeholder).max(LIMITS.batchSize);
}

import * as z from 'zod';
import { fitsQuery, LIMITS } from './limits.ts';

declare module 'zod' {
  interface GlobalMeta {
    /** A form offers the app's target systems, or its knowledge base's topics. */
    'x-choices'?: 'targets' | 'topics';
    /** A form's label for each value of an enum. */
    'x-labels'?: Record<string, string>;
  }
}

const text = (max: number): z.ZodString =>
  z
    .string()
    .max(max)
    .refine((value) => value.isWellFormed() && !value.includes('\0'), 'Must be Unicode text without a NUL');

/** A user, account or resource id: opaque, and compared exactly. */
export const id = text(LIMITS.idLength).min(1);
/** An id that is to be stored, and so has to fit into a query. */
export const newId = id.refine(fitsQuery, `Must take at most ${LIMITS.idBytes} bytes in UTF-8`);
export const systemName = text(LIMITS.systemLength).min(1);
/** A system that the console's forms offer as a choice. */
export const targetSystem = systemName.meta({ title: 'Target system', 'x-choices': 'targets' });
export const tags = z.array(text(LIMITS.tagLength)).max(LIMITS.tagsPerItem);
export const longText = text(LIMITS.textLength);
export const shortText = text(LIMITS.titleLength);

/** An id that the service made. */
export const serviceId = z.string().regex(/^[\w-]{1,64}$/);

/** An ISO 8601 time with its offset, or a date, as milliseconds since 1970. */
export const time = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], 'Must be an ISO 8601 date, or a time with an offset')
  .transform(Date.parse);

/** The query of a listing. */
export const page = {
  limit: z.coerce.number<number>().int().min(1).max(500).default(50),
  cursor: z.string().max(4096).optional(),
};

/** The answer to a batch, whose valid entries are stored whatever the others are. */
export const batchAnswer = z.object({
  accepted: z.int(),
  rejected: z.array(z.object({ index: z.int(), message: z.string() })),
});

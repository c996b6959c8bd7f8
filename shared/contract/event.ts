import * as z from 'zod';
import { toMilliseconds } from '../core/epoch.ts';
import { longText, newId, systemName, tags, time } from './fields.ts';

const LAST_TIME = Date.UTC(9999, 0);

/** Many JSON writers put null for what is absent. */
const optional = <T extends z.ZodType>(
  schema: T,
): z.ZodOptional<z.ZodType<z.output<T> | undefined, z.input<T> | null>> =>
  schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();

export const eventTime = z
  .union([time, z.number().transform(toMilliseconds)], 'Must be an ISO 8601 time with its offset, or an epoch number')
  .refine((milliseconds) => milliseconds >= 0 && milliseconds < LAST_TIME, 'Must be between 1970 and 9999');

export const namesOne = ({ user, account }: { user?: string; account?: string }): boolean =>
  (user === undefined) !== (account === undefined);

export const NAME_ONE = { error: 'Give either a user or an account', path: ['user'] };

export const eventInput = z
  .strictObject({
    type: z.enum(['tag', 'untag', 'post', 'interact']),
    system: systemName,
    user: optional(newId),
    account: optional(newId).describe('In place of `user`: an id that means something only within the system'),
    resource: optional(newId).describe('Tags without a resource are stated interests'),
    tags: optional(tags),
    text: optional(longText).describe("A post's hashtags are taken from it"),
    value: optional(z.number()).describe('Zero or less means seen but not liked'),
    time: optional(eventTime).describe('ISO 8601, or seconds, milliseconds or microseconds since 1970; now by default'),
  })
  .refine(namesOne, NAME_ONE);

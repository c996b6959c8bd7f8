import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { batchOf } from '../batch-of.ts';
import { eventInput, NAME_ONE, namesOne } from '../event.ts';
import { batchAnswer, id, newId, page, serviceId, shortText, systemName } from '../fields.ts';
import type { Routes } from '../route.ts';

/** A user, or an account with its system. */
const whom = z
  .strictObject({ user: id.optional(), system: systemName.optional(), account: id.optional() })
  .refine(namesOne, NAME_ONE)
  .refine(({ account, system }) => !account || system, { error: 'An account needs its system', path: ['system'] });

const identity = { user: z.string().optional(), system: z.string().optional(), account: z.string().optional() };

const NOT_A_CURSOR = 'Must be the `next` of an earlier answer';
const exportCursor = z.string().regex(/^([\da-f]{24}|resources)\.\d{1,9}\.\w{16}\.\d{1,16}\.\w{16}$/, NOT_A_CURSOR);

const records = {
  records: z.array(z.looseObject({ type: z.string() })).describe('As JSON Lines, `tagprint import` reads these back'),
  next: z.string().optional(),
};

const receipt = z.object({
  id: z.string(),
  system: z.string().optional(),
  found: z.boolean().describe('Whether anything was held under the id'),
  requestedAt: z.iso.datetime(),
  state: z.enum(['erasing', 'done']),
  deleted: z.object({ activity: z.boolean(), models: z.boolean() }).describe('What has been deleted so far'),
});

const system = z.object({ name: z.string(), private: z.boolean() });

export const peopleRoutes = {
  postEvents: {
    method: 'POST',
    path: '/v1/events',
    scope: 'write',
    summary: 'Record what people did; the next call sees what is accepted',
    input: z.strictObject({ events: batchOf(eventInput) }),
    output: batchAnswer,
  },
  getProfile: {
    method: 'GET',
    path: '/v1/profiles',
    scope: 'admin',
    summary: "A person's tags by system, and their fingerprint",
    input: whom.safeExtend({
      limit: z.coerce.number<number>().int().min(1).max(10_000).default(10_000).describe('Tags for each system'),
    }),
    output: z.object({
      ...identity,
      systems: z.record(
        z.string(),
        z.object({
          assignments: z.int(),
          resources: z.int(),
          distinctTags: z.int(),
          entropy: z.number().describe('In bits'),
          tags: z.array(z.object({ tag: z.string(), count: z.int() })),
        }),
      ),
      fingerprint: z.record(z.string(), z.number()).nullable(),
    }),
  },
  listUsers: {
    method: 'GET',
    path: '/v1/users',
    scope: 'admin',
    summary: 'List users and unlinked accounts; a page may be short and still have a next one',
    input: z.strictObject({
      search: shortText.optional().describe('Part of an id or of a linked id, in any case. An exact match comes first'),
      system: systemName.optional().describe('Only people who are active in it'),
      limit: page.limit,
      cursor: z
        .string()
        .regex(/^[\da-f]{24}$/, NOT_A_CURSOR)
        .optional(),
    }),
    output: z.object({
      users: z.array(
        z.object({ ...identity, systems: z.array(z.string()), assignments: z.int(), interactions: z.int() }),
      ),
      next: z.string().optional(),
    }),
  },
  linkAccount: {
    method: 'POST',
    path: '/v1/links',
    scope: 'admin',
    summary: "Make an account's activity, past and future, a user's",
    input: z.strictObject({ user: newId, system: systemName, account: newId }),
    output: z.object({ user: z.string(), system: z.string(), account: z.string() }),
  },
  unlinkAccount: {
    method: 'DELETE',
    path: '/v1/links',
    scope: 'admin',
    summary: 'Undo a link: the account takes its activity back',
    essential: true,
    input: z.strictObject({
      system: systemName,
      account: id,
      user: id.optional().describe('Refuse if the account is linked to somebody else'),
    }),
    output: z.object({ system: z.string(), account: z.string() }),
  },
  mergeUsers: {
    method: 'POST',
    path: '/v1/users/merge',
    scope: 'admin',
    summary: "Make one user's activity, past and future, another's",
    input: z.strictObject({ from: newId, into: newId }),
    output: z.object({ from: z.string(), into: z.string() }),
  },
  exportUser: {
    method: 'GET',
    path: '/v1/users/export',
    scope: 'admin',
    summary: 'Everything held about a person',
    essential: true,
    input: whom.safeExtend({ cursor: exportCursor.optional() }),
    output: z.object({ ...identity, fingerprint: z.record(z.string(), z.number()).nullable(), ...records }),
  },
  exportApp: {
    method: 'GET',
    path: '/v1/export',
    scope: 'admin',
    summary: "All of the app's data, page by page",
    essential: true,
    input: z.strictObject({ cursor: exportCursor.optional() }),
    output: z.object(records),
  },
  eraseUser: {
    method: 'DELETE',
    path: '/v1/users',
    scope: 'admin',
    summary: 'Erase a person by any id, or with `user` and `system` their activity in that one',
    essential: true,
    input: whom,
    output: receipt,
  },
  getErasure: {
    method: 'GET',
    path: '/v1/erasures/{id}',
    scope: 'admin',
    summary: 'How far an erasure has come',
    essential: true,
    input: z.strictObject({ id: serviceId }),
    output: receipt,
  },
  listSystems: {
    method: 'GET',
    path: '/v1/systems',
    scope: 'admin',
    summary: 'List the systems, with their counts at the last build',
    input: z.strictObject({
      limit: page.limit.unwrap().default(LIMITS.systemsPerApp),
      cursor: z
        .string()
        .regex(/^\d{1,3}$/, NOT_A_CURSOR)
        .transform(Number)
        .default(0),
    }),
    output: z.object({
      systems: z.array(
        system.extend({
          users: z.int(),
          resources: z.int(),
          assignments: z.int(),
          interactions: z.int(),
          distinctTags: z.int(),
        }),
      ),
      users: z.int(),
      usersInSeveralSystems: z.int(),
      builtAt: z.iso.datetime().optional(),
      next: z.string().optional(),
    }),
  },
  putSystem: {
    method: 'PUT',
    path: '/v1/systems',
    scope: 'admin',
    summary: 'Declare a system, or change whether it is private',
    essential: true,
    input: z.strictObject({ name: systemName, private: z.boolean() }),
    output: system,
  },
  deleteSystem: {
    method: 'DELETE',
    path: '/v1/systems',
    scope: 'admin',
    summary: "Delete a system's activity, resources and links, which undoes an import",
    essential: true,
    input: z.strictObject({ name: systemName }),
    output: z.object({ name: z.string(), deleted: z.literal(true) }),
  },
} satisfies Routes;

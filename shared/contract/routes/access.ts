import * as z from 'zod';
import { UNITS } from '../prices.ts';
import { page, serviceId, shortText } from '../fields.ts';
import type { Routes } from '../route.ts';

const name = shortText.trim().min(1).max(128);
const app = serviceId.optional().describe("For operators: the app to act on, in place of the key's own");
const day = z.iso.date('Must be a UTC day, as YYYY-MM-DD');
const amount = z.int().describe('In millionths of the currency');
const next = z.string().optional();

const newKey = z.object({ id: z.string(), key: z.string().describe('Shown this once') });
const keyInfo = z.object({
  id: z.string(),
  name: z.string().optional(),
  scopes: z.array(z.enum(['read', 'write', 'admin', 'operator'])),
  created: z.iso.datetime(),
  expires: z.iso.datetime().optional(),
});

const settings = z.strictObject({
  name,
  cap: z.int().min(0).nullable().describe('The most it may spend in a UTC month, in millionths of the currency'),
  rate: z.int().min(1).max(1_000_000).describe("Calls a second; by default a fifth of the deployment's"),
  jobs: z.int().min(1).max(20).describe('Jobs at a time'),
  suspended: z.boolean(),
});
const appInfo = z.object({
  id: z.string(),
  ...settings.shape,
  created: z.iso.datetime(),
  deleted: z.iso.datetime().optional(),
});

const totals = { calls: z.record(z.string(), z.int()), units: z.record(z.enum(UNITS), z.int()), amount };
const line = z.object({ key: z.string().nullable(), kind: z.string(), quantity: z.int(), amount });

export const accessRoutes = {
  getCaller: {
    method: 'GET',
    path: '/v1/me',
    scope: 'any',
    summary: 'Whose key this is, and what it may do',
    input: z.strictObject({}),
    output: z.object({ app: appInfo, key: keyInfo }),
    essential: true,
  },
  listKeys: {
    method: 'GET',
    path: '/v1/keys',
    scope: 'admin',
    summary: "List the app's keys, without their secrets",
    input: z.strictObject({ app, ...page }),
    output: z.object({ keys: z.array(keyInfo), next }),
    essential: true,
  },
  createKey: {
    method: 'POST',
    path: '/v1/keys',
    scope: 'admin',
    summary: 'Make a key',
    input: z.strictObject({ app, scopes: z.array(z.enum(['read', 'write', 'admin'])).min(1), name: name.optional() }),
    output: newKey,
    status: 201,
    essential: true,
  },
  rotateKey: {
    method: 'POST',
    path: '/v1/keys/{id}/rotate',
    scope: 'admin',
    summary: 'Replace a key. The old one works for `graceSeconds` more',
    input: z.strictObject({ app, id: serviceId, graceSeconds: z.int().min(0).max(2_592_000).default(3600) }),
    output: newKey,
    status: 201,
    essential: true,
  },
  revokeKey: {
    method: 'DELETE',
    path: '/v1/keys/{id}',
    scope: 'admin',
    summary: 'Revoke a key, within two seconds',
    input: z.strictObject({ app, id: serviceId }),
    output: z.object({ id: z.string() }),
    essential: true,
  },
  getUsage: {
    method: 'GET',
    path: '/v1/usage',
    scope: 'admin',
    summary: 'What the app used and owes, this month by default',
    input: z.strictObject({ app, from: day.optional(), to: day.optional() }),
    output: z.object({
      app: z.string(),
      from: day,
      to: day,
      ...totals,
      currency: z.string(),
      cap: settings.shape.cap,
      days: z.array(z.object({ day, ...totals, lines: z.array(line) })),
    }),
    essential: true,
  },
  listApps: {
    method: 'GET',
    path: '/v1/apps',
    scope: 'operator',
    summary: 'List the apps',
    input: z.strictObject({ include: z.literal('deleted').optional(), ...page }),
    output: z.object({ apps: z.array(appInfo), next }),
    essential: true,
  },
  createApp: {
    method: 'POST',
    path: '/v1/apps',
    scope: 'operator',
    summary: 'Make an app, and its first admin key',
    input: settings.partial().extend({ name }),
    output: z.object({ ...appInfo.shape, keyId: z.string(), key: newKey.shape.key }),
    status: 201,
    essential: true,
  },
  updateApp: {
    method: 'PATCH',
    path: '/v1/apps',
    scope: 'operator',
    summary: "Change an app's settings, or suspend it, within two seconds",
    input: settings.partial().extend({ id: serviceId }),
    output: appInfo,
    essential: true,
  },
  deleteApp: {
    method: 'DELETE',
    path: '/v1/apps',
    scope: 'operator',
    summary: 'Delete an app, its keys and its data. Its usage stays, for the last bill',
    input: z.strictObject({ id: serviceId }),
    output: z.object({
      id: z.string(),
      state: z.enum(['deleted', 'deleting']).describe('The hourly sweep finishes what one call cannot'),
    }),
    essential: true,
  },
} satisfies Routes;

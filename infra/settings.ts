import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';
import * as z from 'zod';
import { priceList } from '../shared/billing/prices.ts';
import { DEFAULT_STAGE } from './names.ts';

const whole = z.coerce.number().int();

/** The CDK context. `docs/deploying.md` explains each. The defaults fit an account with a Lambda concurrency of 10. */
const Settings = z.object({
  stage: z
    .string()
    .regex(/^[a-z][a-z0-9]{0,15}$/, 'Use up to 16 lower-case letters and digits')
    .default(DEFAULT_STAGE),
  workers: whole.min(2).max(40).default(2),
  jobMegabytes: whole.min(1024).max(10_240).optional(),
  callsPerSecond: whole.min(1).default(1000),
  logDays: whole.pipe(z.enum(RetentionDays)).default(RetentionDays.ONE_MONTH),
  prices: z.preprocess((value) => (typeof value === 'string' ? JSON.parse(value) : (value ?? {})), priceList),
  restoredTable: z.string().optional(),
  alarmEmail: z.email().optional(),
  dashboard: z.union([z.boolean(), z.stringbool()]).default(false),
  uploadOrigins: z.union([z.array(z.url()), z.string().transform((list) => list.split(','))]).default([]),
});

export type Settings = z.infer<typeof Settings>;

export function readSettings({ node }: Construct): Settings {
  const context = Object.keys(Settings.shape).map((name) => [name, node.tryGetContext(name) as unknown]);
  const { data, error } = Settings.safeParse(Object.fromEntries(context));
  if (error) throw new Error(`The CDK context is not valid:\n${z.prettifyError(error)}`);
  return data;
}

import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { Construct } from 'constructs';
import * as z from 'zod';
import { priceList } from '../shared/contract/prices.ts';
import { LEAST_MEGABYTES } from './function-sizes.ts';
import { DEFAULT_STAGE } from './names.ts';

const whole = z.coerce.number().int();

/** Accepts a value as `cdk.json` holds it, or as text from the command line. */
const orText = <Value extends z.ZodType>(read: (text: string) => unknown, value: Value): z.ZodType<z.output<Value>> =>
  z.preprocess((given, context) => {
    try {
      return typeof given === 'string' ? read(given) : given;
    } catch (error) {
      context.addIssue((error as Error).message);
      return z.NEVER;
    }
  }, value);

const origin = z.string().refine((text) => URL.parse(text)?.origin === text, 'Give origins, like https://example.com');

/** The CDK context. `docs/deploying.md` explains each. The defaults fit an account with a Lambda concurrency of 10. */
const Settings = z.strictObject({
  stage: z
    .string()
    .regex(/^[a-z][a-z0-9]{0,15}$/, 'Use up to 16 lower-case letters and digits')
    .default(DEFAULT_STAGE),
  callsPerSecond: whole.min(1).default(100),
  workers: whole.min(2).max(1000).default(2),
  jobTasks: whole.min(1).max(40).default(1),
  jobMegabytes: whole.min(1024).max(10_240).optional(),
  maxMegabytes: whole.min(LEAST_MEGABYTES).max(10_240).default(10_240),
  logDays: whole.pipe(z.enum(RetentionDays)).default(RetentionDays.ONE_MONTH),
  prices: orText(JSON.parse, priceList).prefault({}),
  restoredTable: z.string().optional(),
  alarmEmail: z.email().optional(),
  dashboard: orText(JSON.parse, z.boolean()).default(false),
  uploadOrigins: orText((list) => list.split(','), z.array(origin)).default([]),
});

export type Settings = z.infer<typeof Settings>;

/** The settings in the CDK context, not yet parsed. */
export function readSettings({ node }: Construct): Record<string, unknown> {
  const context = Object.keys(Settings.shape).map((name) => [name, node.tryGetContext(name) as unknown]);
  return Object.fromEntries(context.filter(([, value]) => value !== undefined));
}

/** An empty setting stands for its default. */
export function parseSettings(given: object): Settings {
  const named = Object.entries(given).map(([name, value]) => [name, value === '' ? undefined : value]);
  const { data, error } = Settings.safeParse(Object.fromEntries(named));
  if (error) throw new Error(`The settings are not valid:\n${z.prettifyError(error)}`);
  return data;
}

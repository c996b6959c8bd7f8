/** The functions: each is `functions/NAME.ts`. A new account may not go past 3,008 MB. */
export const FUNCTIONS = {
  api: { megabytes: 1769, seconds: 29 },
  import: { megabytes: 3008, seconds: 900 },
  refresh: { megabytes: 1769, seconds: 120 },
  schedule: { megabytes: 512, seconds: 30 },
  sweep: { megabytes: 1024, seconds: 900 },
  job: { megabytes: 3008, seconds: 900 },
  console: { megabytes: 1024, seconds: 10 },
} as const;

export type FunctionName = keyof typeof FUNCTIONS;
